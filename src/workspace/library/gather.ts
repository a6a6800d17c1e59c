// One kind of item from each session, and how those of many sessions come together.
import type { Job } from '../../core/common/job';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { MAIN, type Origin } from '../../core/conversation/places';
import { countedOnce, type Request } from '../../core/conversation/requests';
import type { Files } from '../../core/document/files';
import { conversationOf, formatOf, type Digest } from '../../core/formats/format';
import { formatOfHead, OPENING } from '../../core/formats/index';
import { formatAt, idOfFile } from '../../core/library/layout';
import { byPath, bytesOf, type SideSource } from '../files/session-files';
import { LONGEST_LINE, MOST_LINES } from '../files/source';
import { finish, type Work } from '../jobs/jobs';
import type { LibrarySession, Task } from './helpers';
import type { Library } from './library';
import { demandWhole, filesOf, runTask, type TaskOptions } from './tasks';

type SessionSources = Pick<LibrarySession, 'id' | 'source' | 'sides'>;

/** The side files that tell what subagents did. */
const withActivity = (sides: readonly SideSource[]): SideSource[] =>
  sides.filter(({ path }) => /\.(jsonl|meta\.json)$/.test(path));

export const digestTask = <T>(name: string, itemsOf: (files: Files) => Job<T[]>) => ({
  name,
  width: 1,
  cache: 'in memory' as const,
  async run({ id, source, sides }: SessionSources, _?: void, { signal }: Work = {}): Promise<Digest<T>> {
    const { files, unread } = await filesOf(source, withActivity(sides));
    demandWhole(unread);
    const main = files.get(MAIN)!;
    return { items: await finish(itemsOf(files), { signal }), isBranch: formatOf(main).isBranch?.(main, id) ?? false };
  },
});

/** Each request with its turn and its subagent. */
export const requestsTask = digestTask('requests', (files) => conversationOf(files).requests());

/** A session's requests from the lines that hold them. Undefined if it takes the index to tell. */
export async function skimRequests({ id, source, sides }: SessionSources): Promise<Digest<Request> | undefined> {
  const all = [{ path: MAIN, source }, ...byPath(sides).filter(({ path }) => path.endsWith('.jsonl'))];
  if (all.some((file) => file.source.size > LONGEST_LINE)) return undefined;
  if (!formatAt(source.name).skim.requestsIn) return undefined;
  const files = await bytesOf(all);
  return formatOfHead(files[0]!.bytes.subarray(0, OPENING)).skim.requestsIn?.(files, id, MOST_LINES);
}

/** A history has many thousands of requests, and a list is read far sooner than an object. */
type Packed = [id: string | null, time: number | null, model: string, tokens: number[], searches: number, rate: number];

const packed = ({ id, time, model, tokens, webSearches, rateFactor = 1 }: Request): Packed => [
  id ?? null,
  time,
  model,
  [tokens.input, tokens.output, tokens.write5m, tokens.write1h, tokens.read],
  webSearches,
  rateFactor,
];

const NOWHERE = { file: MAIN, line: 0 };

const unpacked = ([id, time, model, counts, webSearches, rateFactor]: Packed): Request => ({
  id: id ?? undefined,
  time: time ?? Number.NaN,
  model,
  tokens: { input: counts[0]!, output: counts[1]!, write5m: counts[2]!, write1h: counts[3]!, read: counts[4]! },
  webSearches,
  rateFactor,
  place: NOWHERE,
  turn: undefined,
  agent: undefined,
  owner: undefined,
  isBeforeCompaction: false,
});

/** Only what it takes to total a history. */
export const countTask: Task<void, Digest<Request>> = {
  name: 'count',
  worth: 80e6,
  width: 1,
  cache: {
    pack: ({ items, isBranch }) => ({ isBranch, requests: items.map(packed) }),
    unpack: ({ isBranch, requests }) => ({ isBranch: isBranch === true, items: (requests as Packed[]).map(unpacked) }),
  },
  run: async (session, _, work) => (await skimRequests(session)) ?? requestsTask.run(session, undefined, work),
};

export interface Gathered<T> {
  /** What several sessions hold goes to the first of these: originals before branches, then the oldest. */
  sessions: T[][];
  /** Why a session could not be read, by its path. */
  unread: Map<string, Refusal>;
}

export async function gather<T extends Origin>(
  library: Library,
  task: Task<void, Digest<T>>,
  options?: TaskOptions,
): Promise<Gathered<T>> {
  const outcomes = await runTask(library, task, undefined, options);
  const projectOf = library.projects();
  const digests: Digest<T>[] = [];
  const unread = new Map<string, Refusal>();
  for (const { path, result } of outcomes.reverse()) {
    if (isRefusal(result)) {
      unread.set(path, result);
      continue;
    }
    const title = library.sessions.get(path)?.facts.title || idOfFile(path);
    const owner = { path, title, project: projectOf(path) ?? 'Unknown project' };
    for (const item of result.items) item.owner = owner;
    digests.push(result);
  }
  return {
    sessions: digests.sort((a, b) => Number(a.isBranch) - Number(b.isBranch)).map(({ items }) => items),
    unread,
  };
}

export const newestFirst = <T extends Origin>(items: T[]): T[] =>
  items.reverse().sort((a, b) => (b.time || 0) - (a.time || 0));

/** Each request once, oldest first. */
export const allRequests = (sessions: Request[][]): Request[] => newestFirst(countedOnce(sessions).flat()).reverse();
