import { decode } from '../../core/bytes/bytes';
import { escapedTextFilter } from '../../core/bytes/escaped-text-filter';
import { nameOf } from '../../core/common/paths';
import { NearQuery } from '../../core/conversation/near-query';
import type { Place } from '../../core/conversation/places';
import {
  CLOSENESS,
  Query,
  withoutCopies,
  type Match,
  type Passage,
  type PassageKind,
} from '../../core/conversation/search';
import type { Format } from '../../core/formats/format';
import { formatOfHead, OPENING } from '../../core/formats/index';
import { isWithin, type Period } from '../../core/library/filters';
import { formatAt } from '../../core/library/layout';
import { LONGEST_LINE, readAhead, readRange, siftLines, type Source } from '../files/source';
import type { SideSource } from '../files/session-files';
import { latestOnly } from '../jobs/jobs';
import type { LibrarySession, Task } from './helpers';
import type { Library } from './library';
import { visitSessions, type OnBatch, type TaskOptions, type Visited } from './tasks';

/** The period is about when a text was written. A text without a time of its own goes by the session's last change. */
export interface Search extends Period {
  text: string;
  kind?: PassageKind;
  /** Look for near spellings of the text. */
  isNear?: boolean;
}

export interface LibraryHit extends Match {
  /** Undefined for the title. */
  place: Place | undefined;
  time?: number;
}

export interface SessionHits {
  path: string;
  /** The closest few, closest first. */
  hits: LibraryHit[];
  hasMore: boolean;
}

const SHOWN = 3;
/** After this many matches in a session, only a closer one is worth parsing a line for. */
const ENOUGH = 12;
const SESSIONS_AT_ONCE = 24;

const queryFor = latestOnly((isNear: boolean | undefined, text: string) => new (isNear ? NearQuery : Query)(text));

/** The session's own file, which has no path, or a subagent's. */
type Holder = { path?: string; source: Source };

/** The row whose output was stored in a side file. */
async function placeNaming(
  format: Format,
  holders: readonly Holder[],
  side: SideSource,
): Promise<{ place?: Place; time?: number }> {
  const mayHold = escapedTextFilter(nameOf(side.path));
  let found: { place: Place; time?: number } | undefined;
  for (const holder of holders) {
    await siftLines(holder.source, {
      mayHold,
      take(line, bytes) {
        if (format.sideFiles?.namedBy(format.readEntry(line, bytes)) === nameOf(side.path))
          found = { place: { line, file: holder.path }, time: format.skim.passagesOn(line, bytes)[0]?.time };
      },
      isDone: () => found !== undefined,
    });
  }
  return found ?? {};
}

async function searchSession(
  search: Search,
  session: LibrarySession,
  signal?: AbortSignal,
): Promise<SessionHits | undefined> {
  const query = queryFor(search.isNear, search.text);
  const isWanted = ({ kind, time }: Partial<Passage>): boolean =>
    (!search.kind || kind === search.kind) && isWithin(time || session.source.lastModified, search);
  const hits: LibraryHit[] = [];
  let closest = 0;
  function add(match: Match, place: Place | undefined, time?: number): void {
    hits.push({ ...match, place, time: time || undefined });
    closest = Math.max(closest, match.closeness);
  }
  const isDone = (): boolean => signal?.aborted || (hits.length >= ENOUGH && closest >= CLOSENESS.wholeWords);

  const own = await readAhead(session.source);
  const subagents = session.sides.filter(({ path }) => formatAt(session.path).sideFiles?.holdsMessages(path));
  const holders: Holder[] = [{ source: own }, ...subagents];
  const head = await readRange(own, 0, OPENING);
  // Most sessions have no line that is worth parsing.
  let known: Format | undefined;
  const format = (): Format => (known ??= formatOfHead(head));
  // A title has no date.
  const isNarrowed = search.kind !== undefined || search.since !== undefined || search.until !== undefined;
  const inTitle = isNarrowed ? undefined : query.inText(session.title, { where: 'Title', isTitle: true });
  for (const { path: file, source } of holders) {
    if (isDone()) break;
    await siftLines(source, {
      mayHold: (bytes) => query.mayBeIn(bytes),
      take(line, bytes) {
        const least = hits.length < ENOUGH ? 0 : closest + 1;
        for (const match of query.inPassages(format().skim.passagesOn(line, bytes).filter(isWanted)))
          if (match.closeness >= least) add(match, { line, block: match.block, file }, match.time);
      },
      isDone,
    });
  }
  for (const side of search.kind ? [] : session.sides) {
    if (isDone() || !/^tool-results\/.*\.(txt|json)$/.test(side.path) || side.source.size > LONGEST_LINE) continue;
    const bytes = await readRange(side.source, 0, side.source.size);
    const match = query.mayBeIn(bytes) && query.inText(decode(bytes), { where: 'Tool output', isOutput: true });
    if (!match) continue;
    const { place, time } = await placeNaming(format(), holders, side);
    if (isWanted({ time })) add(match, place, time);
  }
  // A title is often the first prompt, and then the prompt's row is the better place to land.
  const sameWords =
    inTitle &&
    hits.find(({ snippet, isCopy }) => !isCopy && JSON.stringify(snippet) === JSON.stringify(inTitle.snippet));
  if (sameWords) sameWords.score = inTitle.score;
  else if (inTitle) add(inTitle, undefined);

  const best = withoutCopies(hits).sort((a, b) => b.score - a.score);
  return best.length > 0 ? { path: session.path, hits: best.slice(0, SHOWN), hasMore: best.length > SHOWN } : undefined;
}

export const searchTask: Task<Search, SessionHits | undefined> = {
  name: 'search',
  worth: 100e6,
  width: SESSIONS_AT_ONCE,
  run: (session, search, { signal }) => searchSession(search, session, signal),
};

export const searching = (library: Library) => ({
  search: (search: string | Search, onBatch: OnBatch<SessionHits>, options?: TaskOptions): Promise<Visited> =>
    visitSessions(library, searchTask, typeof search === 'string' ? { text: search } : search, onBatch, options),
});
