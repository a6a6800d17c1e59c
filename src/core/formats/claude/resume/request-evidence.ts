// A rewind and a wrong link leave the same fork. What was recorded of the next request tells the two apart.
import { numberOf, valueAt } from '../../../common/json';
import { graphOf, nearest, predecessor } from '../transcript/graph';
import { cacheOf } from '../transcript/replies';
import { loggedAsCarryingOn } from '../transcript/request-log';
import { isBoundary, startsTurn, type Entry, type Transcript } from '../transcript/transcript';
import { isRequest, tokenRateOf } from './calibration';
import { isRecent } from './models';
import { tokensOf } from './tokens';

/** What proves that the conversation went straight on. */
export type Proof = 'turn-number' | 'request-log' | 'token-counts';
/** `doubtful` means that what is recorded fits neither going on nor going back. */
export type Course = Proof | 'went-back' | 'doubtful';

export const wentOn = (course: Course | undefined): course is Proof =>
  course !== undefined && course !== 'went-back' && course !== 'doubtful';

/** The size of a request must fit going on this many times better than it fits going back. */
const BETTER_FIT = 5;
/** Two requests with the same history can differ by this many tokens, beyond a quarter of their prompts. */
const SLACK = 40;
/** Going on can make a request this much smaller, as a model's earlier thinking is dropped. */
const SMALLER = 0.9;
/** Only a compaction makes a request this much smaller. */
const COMPACTED = 0.5;

function bySize(transcript: Transcript, stretch: readonly Entry[], onward: readonly Entry[], atFork?: Entry): Course {
  const rate = tokenRateOf(transcript);
  // Some models are not sent their earlier thinking, so it is left out of every estimate.
  const tokensIn = (records: readonly Entry[]): number =>
    records
      .flatMap((entry) => [entry, ...entry.blocks.filter(({ kind }) => kind !== 'thinking')])
      .reduce((tokens, item) => tokens + tokensOf(item, rate), 0);
  const sizeAfter = (reply: Entry): number =>
    reply.contextTokens + (numberOf(valueAt(transcript.record(reply), ['message', 'usage', 'output_tokens'])) ?? 0);
  const [oldPrompt, newPrompt] = [stretch, onward].map((all) => tokensIn(all.slice(0, all.findIndex(isRequest))));
  // The history as the next request had it, and as it was at each end of the stretch.
  const history = onward.find(isRequest)!.contextTokens - newPrompt!;
  const atStart = stretch.find(isRequest)!.contextTokens - oldPrompt!;
  const before = atFork ? sizeAfter(atFork) : atStart;
  const last = stretch.findLastIndex(isRequest);
  const atEnd = Math.max(sizeAfter(stretch[last]!), stretch[last]!.contextTokens + tokensIn(stretch.slice(last)));
  const fromEnd = Math.abs(history - atEnd);
  const fromStart = Math.min(Math.abs(history - atStart), Math.abs(history - before));
  const least = Math.min(Math.abs(atEnd - atStart), tokensIn(stretch));
  const fitsStart = fromStart <= Math.max(least / 3, SLACK + (oldPrompt! + newPrompt!) / 4);
  const fitsEnd = history - before > BETTER_FIT * Math.max(fromEnd, newPrompt! / 4);
  if (fitsEnd && (!fitsStart || fromEnd < fromStart)) return 'token-counts';
  return fitsStart ? 'went-back' : 'doubtful';
}

/**
 * Whether the model still had `stretch` when it next replied, in `onward`. Both are oldest first. Undefined if the
 * file records nothing that could tell.
 */
export function courseAfter(
  transcript: Transcript,
  stretch: readonly Entry[],
  onward: readonly Entry[],
): Course | undefined {
  const turnOf = (prompt: Entry | undefined): number =>
    (prompt && numberOf(valueAt(transcript.record(prompt), ['turnPosition', 'turnIndex']))) ?? NaN;
  const turn = turnOf(onward.find((entry) => startsTurn(entry) || entry.type === 'assistant'));
  const turns = stretch.filter(startsTurn).map(turnOf);
  if (turn === turns[0]) return 'went-back';
  if (turn === turns.at(-1)! + 1) return 'turn-number';
  if (turns.some((one) => one === turn)) return 'doubtful';

  const answer = stretch.findLast(({ type }) => type === 'assistant');
  const next = onward.find(({ type }) => type === 'assistant');
  const logged = answer && next && loggedAsCarryingOn(transcript, answer, next);
  if (logged) return 'request-log';

  const requests = stretch.filter(isRequest);
  const reply = onward.find(isRequest);
  const [first] = requests;
  const graph = graphOf(transcript);
  const own = new Set(stretch);
  const fork = nearest(graph, stretch[0] && predecessor(transcript, stretch[0]), (entry) => !own.has(entry));
  const atFork = nearest(graph, fork, isRequest);
  const hasShrunk = reply && atFork && reply.contextTokens < atFork.contextTokens * COMPACTED;
  if (!first && hasShrunk && stretch.some(isBoundary)) return 'token-counts';
  if (!first || !reply) return logged === false ? 'went-back' : undefined;
  // A request reads from the cache what an earlier one on its branch left there. Any branch reads what is older.
  const { read } = cacheOf(transcript, reply);
  const hasLeft = (one: Entry): boolean =>
    one.contextTokens < reply.contextTokens && cacheOf(transcript, one).left === read;
  if (read > (atFork?.contextTokens ?? cacheOf(transcript, first).read) && requests.some(hasLeft))
    return 'token-counts';
  // Going back reads what the fork left, as the first request of the stretch did. The same prompt reads its own too.
  const { read: firstRead, left: firstLeft } = cacheOf(transcript, first);
  const hasHistory = nearest(graph, fork, ({ voice }) => voice === 'prompt') !== undefined;
  const forkLeft = atFork ? cacheOf(transcript, atFork).left : hasHistory ? 0 : Infinity;
  const isSamePrompt = read === firstLeft && reply.contextTokens <= first.contextTokens;
  if (logged === false || (read > 0 && (read === forkLeft || (read > forkLeft && read === firstRead) || isSamePrompt)))
    return 'went-back';

  // A gateway can give every request the same count, and recent models count differently from earlier ones.
  if (requests.every(({ contextTokens }) => contextTokens === reply.contextTokens)) return undefined;
  if (isRecent(first.model) !== isRecent(reply.model)) return undefined;
  // Nor can sizes be compared across a compaction, or across Doctor's notice in the place of a cut-off request.
  const isGap = (entry: Entry): boolean => isBoundary(entry) || entry.subtype === 'informational';
  if (onward.slice(0, onward.indexOf(reply)).some(isGap)) return undefined;
  // If the cache held what no request in the file left, a request may be lost, and sizes prove less.
  if (read <= Math.max(forkLeft, firstRead)) return bySize(transcript, stretch, onward, atFork);
  return reply.contextTokens < requests.at(-1)!.contextTokens * SMALLER ? 'went-back' : 'doubtful';
}
