import { VList } from 'virtua';
import { MAIN, type Place } from '../../core/conversation/places';
import { count, formatTime, listOf } from '../../core/text/words';
import type { LibraryHit, Search, SessionHits } from '../../workspace/library/search';
import { Link, offered } from '../common/actions';
import { dotted, Match } from '../common/lists';
import { librarySearch, useListKeys } from '../common/use-list-keys';
import { useAnswer, useLibraryJob } from '../common/use-worker';
import { useApp } from '../state/app';
import { library, useLibrary, useOpenPath } from '../state/library';
import { chooseFromLibrary } from '../state/open-library';
import type { Listed } from './arrange';
import { WayBack } from './menus';
import { SelectAll, SelectionBar } from './Selection';
import { SessionRow } from './SessionRow';

const TYPING_PAUSE = 60;

const isSameLine = (a: Place | undefined, b: Place | undefined): boolean =>
  a !== undefined && a.line === b?.line && (a.file ?? MAIN) === (b.file ?? MAIN);

const labelOf = ({ place, where, time, spelling }: LibraryHit): string =>
  dotted(spelling && `Near spelling “${spelling}”`, place?.file && 'Subagent', where, time && formatTime(time));

/** When nothing matches, it shows the results of the same search for near spellings. */
export function LibraryResults({ listed, search }: { listed: Listed[]; search: Search }) {
  const { text: query, isNear } = search;
  const live = useLibraryJob<SessionHits>(
    (onBatch, options) => library().search(search, onBatch, options),
    JSON.stringify(search),
    TYPING_PAUSE,
  );
  const copies = useLibrary((state) => state.copies);
  const inCopies = useAnswer(
    ({ signal }) => library().searchCopies(search, { signal }),
    [search, copies.map(({ version }) => version)],
    TYPING_PAUSE,
  );
  const results = [...live.results, ...((inCopies.isCurrent && inCopies.value) || [])];
  const scores = Object.fromEntries(results.map(({ path, hits }) => [path, hits[0]?.score ?? 0]));
  const rank = async () => ({ ...(await library().ranked(query, scores)), query });
  const { value: order, isCurrent } = useAnswer(rank, [query, scores, listed.length]);
  const unread = inCopies.isCurrent && isCurrent ? live.unread : undefined;
  const shown = new Map(listed.map((row) => [row.summary.path, row]));
  const byPath = new Map(results.map((result) => [result.path, result]));
  const found = (order?.query === query ? order.paths : []).flatMap((path) =>
    shown.has(path) ? { ...shown.get(path)!, hits: [], hasMore: false, ...byPath.get(path) } : [],
  );
  const filteredOut = live.results.filter(({ path }) => !shown.has(path)).length;
  const openPath = useOpenPath();
  const target = useApp(({ session }) => session?.view.target?.place);
  const { focus, listProps } = useListKeys('Sessions', found.length, librarySearch.focus);
  const show = (path: string, hit: LibraryHit | undefined): Promise<boolean> =>
    chooseFromLibrary(path, hit?.place && { ...hit.place, mark: hit.spelling ?? query });
  const triesNear = !isNear && unread !== undefined && results.length + found.length === 0 && order?.canBeRespelled;

  // Only when the search is over is the first match the best one.
  librarySearch.useKeys(unread !== undefined && !triesNear, (wish) => {
    if (!found[0]) return;
    if (wish === 'show') void show(found[0].summary.path, found[0].hits[0]);
    else focus(0, Math.min(1, found[0].hits.length));
  });

  async function showAll(path: string, spelling = query): Promise<void> {
    if (await chooseFromLibrary(path)) useApp.setState({ query: spelling, pane: 'left' });
  }

  if (triesNear) return <LibraryResults listed={listed} search={{ ...search, isNear: true }} />;
  const what = isNear ? 'No matches. Near spellings' : 'Found';
  const orphans = found.filter(({ summary }) => summary.hidden === 'subagent').length;
  const places = offered(
    found.length > orphans && count(found.length - orphans, 'session'),
    orphans > 0 && count(orphans, 'subagent’s transcript', 'subagents’ transcripts'),
  );
  const outcome = found.length > 0 ? `${what} in ${listOf(places)}` : 'No matches';
  return (
    <>
      <div className="list-head line">
        <SelectAll rows={found} />
        <p className="push" role="status" aria-label="Search status">
          {unread ? outcome : isNear ? 'No matches. Trying near spellings…' : 'Searching…'}
          {unread && filteredOut > 0 && `; the filters hide ${count(filteredOut, 'session')} with matches`}
          {!!unread?.length && `; ${count(unread.length, 'session')} could not be read`}
        </p>
      </div>
      {found.length > 0 && (
        <VList key={query} data={found} itemSize={160} {...listProps} role="list">
          {({ summary, hits, hasMore }, index) => (
            <div key={summary.path} role="listitem" className="session-hits" data-item={index}>
              <SessionRow row={found[index]!} namesProject />
              <WayBack summary={summary} showsCommand />
              {hits.map((hit, at) => (
                <Match
                  key={at}
                  where={labelOf(hit)}
                  snippet={hit.snippet}
                  isCurrent={summary.path === openPath && isSameLine(hit.place, target)}
                  onClick={() => show(summary.path, hit)}
                />
              ))}
              {hasMore && (
                <Link data-line tabIndex={-1} onClick={() => showAll(summary.path, hits[0]?.spelling)}>
                  Show all matches in this session
                </Link>
              )}
            </div>
          )}
        </VList>
      )}
      <SelectionBar rows={found} />
    </>
  );
}
