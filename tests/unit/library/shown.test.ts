import { expect, test } from 'vitest';
import { session } from '../../support/builders/session';
import { Desk } from '../../support/workspace';

const said = (seed, cwd) => session({ seed, cwd }).turn('Ask', 'Reply');

test('both sessions with one id are told of the other, until one of them goes', async () => {
  const built = said(1, '/work/shop');
  const own = `-work-shop/${built.id}.jsonl`;
  const copied = `-work-blog/${built.id}.jsonl`;
  const desk = new Desk({ [own]: built.text(), [copied]: built.text() });
  const twins = new Map();
  const library = desk.library({ onUpdate: ({ changed }) => changed.forEach((one) => twins.set(one.path, one.twins)) });
  await library.refresh();
  expect(twins.get(own)).toContain(
    `${copied} has the same id. Resume takes this file only when claude runs in /work/shop,`,
  );
  expect(twins.get(copied)).toContain(`${own} has the same id.`);
  desk.files.delete(copied);
  await library.refresh();
  expect(twins.get(own)).toBeUndefined();
});

test('a session whose id was typed ranks first, and then the best score and the newest', async () => {
  const sessions = [1, 2, 3, 4, 5].map((seed) => said(seed, '/work/shop'));
  const paths = sessions.map(({ id }) => `-work-shop/${id}.jsonl`);
  const library = new Desk(Object.fromEntries(paths.map((path, at) => [path, sessions[at].text()]))).library();
  await library.refresh();
  const [named, best, older, newer] = paths;
  const scores = { [older]: 1, [newer]: 1, [best]: 2 };
  expect(library.ranked(sessions[0].id.slice(0, 8), scores).paths).toEqual([named, best, newer, older]);
  expect(library.ranked('?', {})).toEqual({ paths: [], canBeRespelled: false });
});
