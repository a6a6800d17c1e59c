import { expect, onTestFinished, test, vi } from 'vitest';
import { reasonFor } from '../../../src/workspace/files/failure';
import { newestFirst, overtaking } from '../../../src/workspace/jobs/jobs';

/** Jobs whose every step takes a second of a made-up clock, and so a slice of its own. */
function slowJobs() {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const log: string[] = [];
  function* steps(name: string, fails = false) {
    for (let step = 0; step < 3; step++) {
      now += 1000;
      log.push(name);
      yield step / 3;
    }
    if (fails) throw new Error(name);
    return name;
  }
  return { run: newestFirst(), steps, log };
}

test('the job that was started last runs first, and the earlier ones then finish', async () => {
  const { run, steps, log } = slowJobs();
  expect(await Promise.all(['a', 'b', 'c'].map((name) => run(steps(name))))).toEqual(['a', 'b', 'c']);
  expect(log.join('')).toBe('abcccbbaa');
});

test('a job that fails, is cancelled or is replaced holds up no other', async () => {
  const { run, steps } = slowJobs();
  const next = overtaking();
  const codeOf = (error) => reasonFor(error).code;
  const controller = new AbortController();
  const runs = [
    run(steps('first'), next('other kind')),
    run(steps('replaced'), next('kind')).catch(codeOf),
    run(steps('failed', true)).catch(({ message }) => message),
    run(steps('replacing'), next('kind')),
    run(steps('cancelled'), { signal: controller.signal }).catch(codeOf),
  ];
  controller.abort();
  expect(await Promise.all(runs)).toEqual(['first', 'cancelled', 'failed', 'replacing', 'cancelled']);
});
