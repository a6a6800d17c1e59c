import type { Place } from '../../conversation/places';
import { promptTokensOf, type Cost, type Overrides, type Request } from '../../conversation/requests';
import { addTo, costOf } from './totals';

/** One request of the main conversation or, in a long session, a run of them. */
export interface Point {
  place: Place;
  turn: number | undefined;
  context: number;
  /** All spent up to here, subagents included. */
  spent: Cost;
  isCompacted: boolean;
  /** Why the cache was missed, as far as can be told. */
  cacheMiss: string | undefined;
}

const MOST_POINTS = 120;
const MINUTE = 60_000;

const contextOf = ({ context, tokens }: Request): number => context ?? promptTokensOf(tokens);

/** Under half of what the request before had in the cache was read back. */
function cacheMissOf(request: Request, previous: Request | undefined): string | undefined {
  if (!previous || previous.isBeforeCompaction) return undefined;
  const cached = contextOf(previous) - previous.tokens.input;
  if (request.tokens.read >= Math.min(cached, contextOf(request)) / 2) return undefined;
  if (request.model !== previous.model) return 'Cache miss after a change of model';
  const idle = Math.floor((request.time - previous.time) / MINUTE);
  return idle >= 5 ? `Cache miss after ${idle} idle minutes` : 'Cache miss';
}

function merged(run: readonly Point[]): Point {
  const marked = run.find(({ cacheMiss }) => cacheMiss) ?? run.find(({ isCompacted }) => isCompacted);
  return {
    ...(marked ?? run.reduce((a, b) => (b.context > a.context ? b : a))),
    spent: run.at(-1)!.spent,
    isCompacted: run.some(({ isCompacted }) => isCompacted),
  };
}

export function chartOf(requests: readonly Request[], overrides: Overrides): Point[] {
  const points: Point[] = [];
  const spent: Cost = { dollars: 0, requests: 0, unpriced: 0 };
  let previous: Request | undefined;
  for (const request of requests) {
    addTo(spent, costOf(request, overrides));
    if (request.agent || request.isAside) continue;
    points.push({
      place: request.place,
      turn: request.turn?.number,
      context: contextOf(request),
      spent: { ...spent },
      isCompacted: request.isBeforeCompaction,
      cacheMiss: cacheMissOf(request, previous),
    });
    previous = request;
  }
  if (points.length > 0) points.at(-1)!.spent = spent;
  const length = Math.min(points.length, MOST_POINTS);
  const edge = (index: number): number => Math.floor((index * points.length) / length);
  return Array.from({ length }, (_, index) => merged(points.slice(edge(index), edge(index + 1))));
}
