import type { Browser } from '@playwright/test';

function bareWorker() {
  const SLICE = 4 * 2 ** 20;
  onmessage = async ({ data: file }: MessageEvent<Blob>) => {
    const decoder = new TextDecoder();
    let [rest, records] = ['', 0];
    for (let at = 0; at < file.size; at += SLICE) {
      const lines = decoder.decode(await file.slice(at, at + SLICE).arrayBuffer(), { stream: true }).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      for (const line of lines) if (JSON.parse(line)) records++;
    }
    postMessage(records);
  };
}

/** P: the milliseconds that a bare worker takes to read a file, split it and `JSON.parse` every line. */
export async function measureP(browser: Browser, path: string) {
  const page = await browser.newPage();
  await page.setContent('<input type="file">');
  await page.locator('input').setInputFiles(path);
  const time = await page.evaluate(async (source) => {
    const worker = new Worker(URL.createObjectURL(new Blob([`(${source})()`])));
    const ask = (file: Blob) =>
      new Promise((resolve, reject) =>
        Object.assign(worker, { onmessage: resolve, onerror: reject }).postMessage(file),
      );
    // Starting the worker is no part of P.
    await ask(new Blob());
    const start = performance.now();
    await ask(document.querySelector('input')!.files![0]);
    return performance.now() - start;
  }, String(bareWorker));
  await page.close();
  return time;
}
