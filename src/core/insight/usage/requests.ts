import { priceName, TOKEN_KINDS, type Tokens } from '../../text/prices';
import { isBoundary, KEPT_USAGE, type Entry } from '../../transcript/entry';
import type { Files } from '../../transcript/files';
import { numberOf, objectOf, stringOf, type Json, type JsonObject } from '../../transcript/json';
import { interleave, threadsOf, type Agent, type Origin, type Thread } from '../origins';

/** One request to the API, which the client spreads over several records. */
export interface Request extends Origin {
  /** Its `message.id`. */
  id: string | undefined;
  /** The name under which it is priced. */
  model: string;
  tokens: Tokens;
  webSearches: number;
  isUsOnly: boolean;
  isBeforeCompaction: boolean;
}

export const contextOf = ({ input, write5m, write1h, read }: Tokens): number => input + write5m + write1h + read;
export const sumOf = (tokens: Tokens): number => TOKEN_KINDS.reduce((sum, kind) => sum + tokens[kind], 0);

const holdsUsage = (type: Json | undefined): boolean => type === 'assistant' || type === KEPT_USAGE;

function amount(value: Json | undefined): number {
  const number = numberOf(value) ?? 0;
  return Number.isSafeInteger(number) && number > 0 ? number : 0;
}

function requestIn(record: JsonObject, origin: Origin): Request | undefined {
  const message = objectOf(record.message);
  const usage = objectOf(message.usage);
  const split = objectOf(usage.cache_creation);
  const long = amount(split.ephemeral_1h_input_tokens);
  // The split can be missing or all zeros. Five minutes is the API's default.
  const written = amount(usage.cache_creation_input_tokens) || long + amount(split.ephemeral_5m_input_tokens);
  const tokens: Tokens = {
    input: amount(usage.input_tokens),
    output: amount(usage.output_tokens),
    write5m: Math.max(0, written - long),
    write1h: Math.min(written, long),
    read: amount(usage.cache_read_input_tokens),
  };
  if (!holdsUsage(record.type) || sumOf(tokens) === 0) return undefined;
  return {
    ...origin,
    id: stringOf(message.id) || stringOf(record.uuid),
    model: priceName(
      stringOf(message.model)?.slice(0, 200) || 'unknown model',
      usage.speed === 'fast',
      contextOf(tokens),
    ),
    tokens,
    webSearches: amount(objectOf(usage.server_tool_use).web_search_requests),
    isUsOnly: usage.inference_geo === 'us',
    isBeforeCompaction: false,
  };
}

function* requestsIn(thread: Thread): Generator<number, Request[]> {
  const { transcript } = thread;
  const requests = new Map<string | Entry, Request>();
  const latest = new Map<Agent | undefined, Request>();
  for (const [position, entry] of transcript.entries.entries()) {
    if (position % 32 === 0) yield position / transcript.entries.length;
    const compacted = isBoundary(entry) && latest.get(thread.originOf(entry).agent);
    if (compacted) compacted.isBeforeCompaction = true;
    const source = holdsUsage(entry.type)
      ? { record: transcript.record(entry), origin: thread.originOf(entry) }
      : thread.relayedBy(entry);
    const request = source && requestIn(source.record, source.origin);
    if (!request) continue;
    const first = requests.get(request.id ?? entry);
    const { model, tokens, webSearches } = request;
    // Earlier records hold the output so far. The place stays that of the first.
    if (first) Object.assign(first, { model, tokens, webSearches });
    else {
      requests.set(request.id ?? entry, request);
      latest.set(request.agent, request);
    }
  }
  return [...requests.values()];
}

/** Keeps each id where it first occurs, with the tokens of its fullest copy: a copy can stop short of the last record. */
export function countedOnce<T extends Request>(files: readonly (readonly T[])[]): T[][] {
  const fullest = new Map<string | T, Tokens>();
  for (const request of files.flat()) {
    const rival = fullest.get(request.id ?? request);
    if (!rival || sumOf(request.tokens) > sumOf(rival)) fullest.set(request.id ?? request, request.tokens);
  }
  return files.map((requests) =>
    requests.flatMap((request) => {
      const tokens = fullest.get(request.id ?? request);
      fullest.delete(request.id ?? request);
      return !tokens ? [] : tokens === request.tokens ? request : { ...request, tokens };
    }),
  );
}

/** Every request of a session and its subagents, once, in the order in which they were made. */
export function* requestsOf(files: Files): Generator<number, Request[]> {
  const threads: Request[][] = [];
  for (const thread of threadsOf(files)) threads.push(yield* requestsIn(thread));
  return interleave(countedOnce(threads));
}
