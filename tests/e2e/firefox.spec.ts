import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findBrowser } from '../support/browser/find-browser';
import { expect, test } from '../support/browser/fixtures';
import { session } from '../support/builders/session';

test('in Firefox, a session is opened, mended, edited and downloaded', async ({ url, folder }) => {
  test.setTimeout(600_000);
  const built = session().turn('One', 'First').turn('Two', 'Second');
  const whole = built.text();
  built.find('"Two"').parentUuid = 'gone';
  const [downloads, project] = [join(folder, 'downloads'), join(folder, 'project')];
  for (const made of [downloads, project]) mkdirSync(made);
  writeFileSync(join(project, built.fileName), built.text());

  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('firefox'),
    extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads },
  });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(url);
    const press = (name, within = '') =>
      page.locator(`::-p-xpath(${within}//button[normalize-space()="${name}"])`).click();
    const textOf = (selector) => () =>
      page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? '', selector);
    const health = textOf('[aria-label="Session health"]');
    await (await page.waitForSelector('input[aria-label="Open session"]')).uploadFile(join(project, built.fileName));
    await expect.poll(health).toBe('1 problem');
    await press('Fix all');
    await expect.poll(health).toBe('Healthy');
    await page.locator('article[data-index="3"]').hover();
    await press('Edit', '//article[@data-index="3"]');
    await page.locator('textarea[aria-label="Text"]').fill('Edited');
    await expect.poll(textOf('ins')).toBe('Edited');
    await press('Apply');
    await expect.poll(textOf('article[data-index="3"]')).toContain('changed');
    await press('Download');
    await press('Download copy');
    const downloaded = () =>
      readdirSync(downloads).flatMap((name) =>
        name.endsWith('.jsonl') ? readFileSync(join(downloads, name), 'utf8') : [],
      );
    await expect.poll(downloaded).toEqual([whole.replace('Second', 'Edited')]);
  } finally {
    await browser.close();
  }
});
