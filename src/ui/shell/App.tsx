import { Fragment, type CSSProperties } from 'react';
import { spaced } from '../common/lists';
import { PagedList } from '../common/PagedList';
import { Tabs } from '../common/Tabs';
import { useAnswer } from '../common/use-worker';
import { Conversation } from '../conversation/Conversation';
import { LibraryPane } from '../library/LibraryPane';
import { SearchResults } from '../search/SearchResults';
import { Start } from '../start/Start';
import { engine, hasUnsavedWork, useApp, useNotices, useSession } from '../state/app';
import { goTo } from '../state/change';
import { followOpenSession } from '../state/follow';
import { useHasLibrary, useLibrary } from '../state/library';
import { rememberLibrary } from '../state/remember';
import { Header } from './Header';
import { NoticeBar } from './NoticeBar';
import { Splitter, useIsOpen, useWidths } from './panes';
import { runShortcut } from './shortcuts';
import { Tools } from './Tools';
import './shell.css';

function Outline({ count }: { count: number }) {
  const { layout, shownFile } = useSession();
  return (
    <>
      <h2 className="pane-title">Prompts</h2>
      <PagedList
        label="Outline"
        count={count}
        version={layout}
        itemSize={44}
        load={(from, to) => engine().outline(from, to)}
      >
        {({ line, gist, isSent, isCompaction }) => (
          <button
            className={spaced('list-item', !isSent && 'muted', isCompaction && 'divider')}
            onClick={() => goTo({ line, file: shownFile })}
          >
            <span className="clamp-2">{gist}</span>
          </button>
        )}
      </PagedList>
    </>
  );
}

const PANES = ['Library', 'Outline'] as const;

function LeftPane({ prompts = 0 }: { prompts: number | undefined }) {
  const openingId = useApp(({ opened }) => opened?.id);
  const query = useApp((state) => state.query.trim());
  const hasLibrary = useHasLibrary();
  const chosen = useLibrary(({ pane }) => pane);
  const isOpen = openingId !== undefined;
  const showsDrawer = hasLibrary && (!isOpen || (chosen === 'Library' && !query));

  function choose(pane: (typeof PANES)[number]): void {
    useLibrary.setState({ pane });
    useApp.setState({ query: '' });
  }

  return (
    <div
      className={isOpen ? 'left column' : 'library-page column grows scrolls'}
      role={isOpen ? 'navigation' : 'main'}
      aria-label={isOpen ? 'Find your way' : undefined}
    >
      {hasLibrary && isOpen && (
        <Tabs label="Left pane" names={PANES} current={showsDrawer ? 'Library' : 'Outline'} onChange={choose} />
      )}
      {/* The library stays drawn whichever session is open, so that a search and the place in its list stay too. */}
      {hasLibrary && <LibraryPane isHidden={!showsDrawer} />}
      {!showsDrawer &&
        (query ? <SearchResults key={openingId} query={query} /> : <Outline key={openingId} count={prompts} />)}
      {isOpen && <Splitter side="left" label="Width of the left pane" />}
    </div>
  );
}

followOpenSession();
rememberLibrary();

addEventListener('beforeunload', (event) => {
  if (hasUnsavedWork() || useNotices.getState().notices.some(({ holdsWork }) => holdsWork)) event.preventDefault();
});
addEventListener('keydown', runShortcut);

/** A closed pane stays drawn, so that what was typed or found in it is there when it opens again. */
function Panes() {
  const openingId = useApp(({ opened }) => opened?.id);
  const layout = useApp(({ session }) => session?.layout);
  const hasLibrary = useHasLibrary();
  const isSearching = useApp(({ query }) => query.trim() !== '');
  const hasSession = layout !== undefined;
  const { value: prompts } = useAnswer(() => (hasSession ? engine().outlineLength() : undefined), layout);
  const isLeftOpen = useIsOpen('left');
  const isRightOpen = useIsOpen('right');
  const { left, right } = useWidths();
  const classes = spaced(
    hasLibrary && 'with-library',
    isLeftOpen && (hasLibrary || isSearching || prompts !== 0) && 'with-left',
    hasSession && isRightOpen && 'with-right',
  );
  const widths = { '--left': left && `${left}px`, '--right': right && `${right}px` } as CSSProperties;
  return (
    <div className={`panes ${classes}`} style={widths}>
      <LeftPane prompts={prompts} />
      {openingId !== undefined && (
        <Fragment key={openingId}>
          <Conversation />
          <Tools />
        </Fragment>
      )}
    </div>
  );
}

export function App() {
  const hasSession = useApp(({ opened }) => opened !== undefined);
  const hasLibrary = useHasLibrary();
  const dialog = useApp((state) => state.dialog);
  return (
    <>
      <Header />
      <NoticeBar />
      {hasSession || hasLibrary ? <Panes /> : <Start />}
      {dialog}
    </>
  );
}
