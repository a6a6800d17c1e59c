// What the whole of a session, and Doctor, add to the facts from its ends.
import type { Job } from '../../core/common/job';
import { isRefusal } from '../../core/common/sentences';
import { MAIN } from '../../core/conversation/places';
import type { Files } from '../../core/document/files';
import { conversationOf, doctorOf, formatOf, wholeOf } from '../../core/formats/format';
import { USUAL_FORMAT } from '../../core/formats/index';
import { figuresOf } from '../../core/reports/usage/totals';
import { unlessRefused } from '../files/failure';
import { readFiles, sizeOnDisk, type SideSource } from '../files/session-files';
import { finish, pause } from '../jobs/jobs';
import { factsFromEnds, HEALTH, type Facts } from './facts';
import type { Task } from './helpers';
import type { Library, ListedSession } from './library';
import { startTask } from './tasks';
import { maskedTitle } from './titles';

/** Larger files are checked when they are opened, or by a scan for problems. */
const LARGEST_CHECKED_UNASKED = 200e6;
/** A file that keeps growing is checked again after a millisecond for so many of its bytes: about a tenth of the time. */
const BYTES_PER_MILLISECOND = 5000;
const WAIT = 100;
const LARGEST_SCANNED = 30e6;

type Health = Omit<Facts, 'stamp'>;

/** The side files that a session's figures come from. */
export const withUsage = (sides: readonly SideSource[]): SideSource[] =>
  sides.filter(({ path }) => path.endsWith('.jsonl'));

export function* healthOf(files: Files): Job<Health> {
  const conversation = conversationOf(files);
  const { title, cwd, isInterrupted } = conversation.about();
  const main = files.get(MAIN)!;
  const format = formatOf(main);
  const { problems, verdict } = doctorOf(wholeOf(files)).health();
  return {
    title,
    cwd,
    isChecked: true,
    problems: format.doctor ? problems.length : undefined,
    agent: format === USUAL_FORMAT ? undefined : format.agent,
    hasConversation: verdict !== 'no-conversation',
    figures: yield* figuresOf(conversation),
    isInterrupted,
    unreadable: undefined,
  };
}

interface Checked {
  facts: Facts;
  /** The file's ends give the same title, so an empty one can be stored in its place. */
  isTitleInEnds?: boolean;
}

export const healthTask: Task<void, Checked> = {
  name: HEALTH,
  worth: 30e6,
  width: 3,
  async run({ source, sides }) {
    const { files } = unlessRefused(await readFiles(source, withUsage(sides)));
    const health = await finish(healthOf(files));
    const ends = await factsFromEnds(source, undefined, sides);
    return { facts: { ...ends, ...health }, isTitleInEnds: ends.title === health.title };
  },
  cache: {
    // A title is stored only once its whole session has been scanned, which waits until all are checked.
    pack: ({ facts, isTitleInEnds }) => ({ ...facts, title: '', isTitleInEnds, isScanned: false }),
    unpack: ({ identity: _identity, size: _size, checkedBy: _checkedBy, isScanned, isTitleInEnds, ...facts }) =>
      isScanned || isTitleInEnds ? { facts: facts as unknown as Facts } : undefined,
  },
};

/** Scans the sessions whose titles are not stored yet, on one core, so that the next visit shows those titles at once. */
async function storeTitles(library: Library): Promise<void> {
  const table = await library.cache.table(HEALTH, true);
  let hasChanged = false;
  for (const listed of library.newestFirst()) {
    const { main, file: source, sideSources: sides, facts, unread } = listed;
    const entry = table.get(main);
    if (!entry || entry.isScanned || entry.size !== sizeOnDisk(listed) || entry.stamp !== facts.stamp) continue;
    if (!source || unread.length > 0 || entry.size > LARGEST_SCANNED) continue;
    await library.idle();
    const masked = await maskedTitle(facts.title, source, sides).catch(() => undefined);
    if (masked === undefined) continue;
    // The last few letters of a title that was cut short are too little of a secret to be known.
    const clean = masked.replace(/(?<![!-~])[!-~]{1,3}…$/, '…');
    Object.assign(entry, { title: clean !== facts.title && entry.isTitleInEnds ? '' : clean, isScanned: true });
    hasChanged = true;
  }
  await library.cache.save(HEALTH, hasChanged);
}

async function check(library: Library, only: string[], isBackground = false): Promise<void> {
  const stamps = new Map(only.map((path) => [path, library.sessions.get(path)?.facts.stamp]));
  const outcomes = startTask(library, healthTask, () => undefined, { only, isBackground });
  await Promise.all(
    [...outcomes.values()].map(async (outcome) => {
      const { path, version, result } = await outcome;
      const listed = library.sessions.get(path);
      // Side files change all the time while a subagent runs, and the verdict is about the session's own file.
      if (!listed || (listed.version !== version && listed.facts.stamp !== stamps.get(path))) return;
      const found = isRefusal(result)
        ? { isChecked: true, problems: undefined, isEmpty: result.code === 'empty', unreadable: result.refused }
        : { ...result.facts, title: result.facts.title || listed.facts.title };
      library.learn(path, { ...listed.facts, ...found });
    }),
  );
}

/** Fills in health and exact titles after each refresh, newest first, while the user waits for nothing else. */
export function checkInBackground(library: Library): void {
  const notBefore = new Map<string, number>();
  let storing: Promise<void> | undefined;
  const isDue = ({ facts, file }: ListedSession): boolean => !facts.isChecked && file!.size <= LARGEST_CHECKED_UNASKED;

  async function run(): Promise<void> {
    if (![...library.sessions.values()].some(isDue)) return;
    library.isChecking = true;
    for (let due; (due = library.newestFirst().filter(isDue)).length > 0;) {
      const next = due.filter(({ main }) => (notBefore.get(main) ?? 0) <= Date.now());
      for (const { main, file } of next) notBefore.set(main, Date.now() + file!.size / BYTES_PER_MILLISECOND);
      const paths = next.map(({ main }) => main);
      await (paths.length > 0 ? check(library, paths, true) : pause(WAIT));
    }
    library.isChecking = false;
    library.publish.now();
    if (library.options.cache) storing ??= storeTitles(library);
  }
  library.onRefreshed = () => void (library.isChecking || run());
}

/** Checks a session as it is on disk now, if that has not been done. */
export async function checkNow(library: Library, path: string): Promise<Facts | undefined> {
  if ((await library.current(path))?.facts.isChecked === false) await check(library, [path]);
  return library.sessions.get(path)?.facts;
}
