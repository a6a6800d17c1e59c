import { groupBy } from '../../common/collections';
import type { Job } from '../../common/job';
import { DEFAULT_VIEW, type Conversation } from '../../conversation/conversation';
import { MAIN, type Owner, type Place } from '../../conversation/places';
import {
  priceOf,
  sumOf,
  TOKEN_KINDS,
  WEB_SEARCH_PRICE,
  type Cost,
  type Overrides,
  type Request,
  type Tokens,
} from '../../conversation/requests';

export type Grouping = 'turn' | 'model' | 'subagent' | 'session' | 'project' | 'day';

export interface Totals extends Cost {
  tokens: Tokens;
  webSearches: number;
}

interface Heading {
  name: string;
  owner?: Owner;
  place?: Place;
}

export type UsageRow = Heading & Totals;

export function costOf(
  { model, tokens, webSearches, rateFactor = 1 }: Pick<Request, 'model' | 'tokens' | 'webSearches' | 'rateFactor'>,
  overrides: Overrides,
): number | undefined {
  const price = priceOf(model, overrides);
  if (!price) return undefined;
  const { input, output, write5m, write1h, read } = tokens;
  const inMillionths =
    input * price.input + output * price.output + write5m * price.write5m + write1h * price.write1h + read * price.read;
  return (inMillionths / 1e6) * rateFactor + webSearches * WEB_SEARCH_PRICE;
}

/** Adds some requests to a cost. They have no `dollars` if their model has no price. */
export function addTo(cost: Cost, dollars: number | undefined, requests = 1): void {
  cost.dollars += dollars ?? 0;
  cost.requests += requests;
  if (dollars === undefined) cost.unpriced += requests;
}

export function totalsOf(requests: readonly Request[], overrides: Overrides): Totals {
  const tokens: Tokens = { input: 0, output: 0, write5m: 0, write1h: 0, read: 0 };
  const totals: Totals = { tokens, dollars: 0, requests: 0, unpriced: 0, webSearches: 0 };
  for (const request of requests) {
    // A loop over the kinds takes several times as long, and a history has many thousands of requests.
    tokens.input += request.tokens.input;
    tokens.output += request.tokens.output;
    tokens.write5m += request.tokens.write5m;
    tokens.write1h += request.tokens.write1h;
    tokens.read += request.tokens.read;
    addTo(totals, costOf(request, overrides));
    totals.webSearches += request.webSearches;
  }
  return totals;
}

/** In the time zone of this computer. */
function dayOf(time: number): string {
  const date = new Date(time);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return Number.isNaN(time) ? 'No date' : parts.map((part) => String(part).padStart(2, '0')).join('-');
}

const plain = (keyOf: (request: Request) => string) => ({
  keyOf,
  headingOf: (request: Request) => ({ name: keyOf(request) }),
});

const GROUPINGS: Record<Grouping, { keyOf: (request: Request) => unknown; headingOf: (request: Request) => Heading }> =
  {
    turn: {
      keyOf: ({ turn, owner }) => turn ?? owner,
      headingOf: ({ turn, owner, place }) => ({
        name: turn ? `Turn ${turn.number}: ${turn.gist || 'Image or attachment'}` : 'Before the first prompt',
        owner,
        place: turn?.place ?? place,
      }),
    },
    subagent: {
      keyOf: ({ agent }) => agent,
      headingOf: ({ agent, owner }) => (agent ? { ...agent, owner } : { name: 'Main conversation' }),
    },
    session: { keyOf: ({ owner }) => owner, headingOf: ({ owner }) => ({ name: owner?.title ?? '', owner }) },
    project: plain(({ owner }) => owner?.project ?? ''),
    model: plain(({ model }) => model),
    day: {
      keyOf: ({ time }) => new Date(time).setHours(0, 0, 0, 0),
      headingOf: ({ time }) => ({ name: dayOf(time) }),
    },
  };

/** The dearest first, or with `isRanked` off in order of time. */
export function usageRows(
  requests: readonly Request[],
  by: Grouping,
  isRanked: boolean,
  overrides: Overrides,
): UsageRow[] {
  const { keyOf, headingOf } = GROUPINGS[by];
  const groups = groupBy(requests, keyOf);
  const rows = [...groups.values()].map((group) => ({ ...headingOf(group[0]!), ...totalsOf(group, overrides) }));
  if (isRanked) return rows.sort((a, b) => b.dollars - a.dollars || sumOf(b.tokens) - sumOf(a.tokens));
  return by === 'day' ? rows.sort((a, b) => (a.name < b.name ? -1 : 1)) : rows;
}

/** A session's turns and usage. It is cached, so it holds tokens and not dollars: prices can change meanwhile. */
export interface Figures {
  turns: number;
  /** One for each model and rate. */
  usage: (Pick<Request, 'model' | 'tokens' | 'webSearches' | 'rateFactor'> & { requests: number })[];
  /** A subagent's transcript is missing, and its cost with it. */
  isPartial: boolean;
}

export function* figuresOf(conversation: Conversation): Job<Figures> {
  const rows = conversation.thread(MAIN).rows(DEFAULT_VIEW);
  let turns = 0;
  for (let index = 0; index < rows.length; index++) if (rows.head(index).startsTurn) turns++;
  const groups = groupBy(yield* conversation.requests(), ({ model, rateFactor }) => `${rateFactor} ${model}`);
  const usage = [...groups.values()].map((group) => {
    const { model, rateFactor } = group[0]!;
    const { tokens, webSearches, requests } = totalsOf(group, {});
    return { model, rateFactor, tokens, webSearches, requests };
  });
  return { turns, usage, isPartial: conversation.recorded().missingSubagents > 0 };
}

export function costIn({ usage }: Figures, overrides: Overrides): Cost {
  const cost = { dollars: 0, requests: 0, unpriced: 0 };
  for (const used of usage) addTo(cost, costOf(used, overrides), used.requests);
  return cost;
}

/**
 * A spreadsheet runs a cell that starts like a formula, even a quoted one. Where the list separator is a semicolon it
 * also starts a cell after each of those, so the same goes for what follows one.
 */
const textCell = (text: string): string =>
  `"${text
    .replace(/[\x00-\x1f\x7f]/g, ' ')
    .replace(/(^|;)(?=[\s"]{0,200}[=+\-@＝＋－＠])/g, "$1'")
    .replaceAll('"', '""')}"`;

const FIGURES =
  'requests,input_tokens,output_tokens,cache_write_5m_tokens,cache_write_1h_tokens,cache_read_tokens,web_searches,list_cost_usd,requests_without_price';

/** It starts with a byte-order mark, without which Excel misreads UTF-8. */
export function usageCsv(by: Grouping, rows: readonly UsageRow[]): string {
  const hasOwners = rows.some(({ owner }) => owner);
  const lines = rows.map(({ name, owner, requests, tokens, webSearches, dollars, unpriced }) => [
    ...[name, ...(hasOwners ? [owner?.path.split('/').at(-1) ?? '', owner?.project ?? ''] : [])].map(textCell),
    requests,
    ...TOKEN_KINDS.map((kind) => tokens[kind]),
    webSearches,
    unpriced === requests ? 'no price' : dollars.toFixed(6),
    unpriced,
  ]);
  const heading = [by, ...(hasOwners ? ['session_file', 'project'] : []), FIGURES];
  return `\ufeff${[heading, ...lines].map((cells) => `${cells.join(',')}\r\n`).join('')}`;
}
