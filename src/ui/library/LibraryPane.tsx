import { startTransition, useDeferredValue, useMemo, useState } from 'react';
import { VList } from 'virtua';
import { create } from 'zustand';
import { canUseHandles } from '../../browser/history-folder';
import { hasPickers } from '../../browser/pickers';
import { PASSAGE_KINDS, type PassageKind } from '../../core/conversation/search';
import { count, formatBytes, formatNumber, listOf } from '../../core/text/words';
import { Link, Menu } from '../common/actions';
import { Input, SearchBox, Select } from '../common/fields';
import { Icon } from '../common/Icon';
import { librarySearch, useListKeys } from '../common/use-list-keys';
import { useAnswer } from '../common/use-worker';
import { useApp } from '../state/app';
import { library, useLibrary } from '../state/library';
import { closeSession } from '../state/open';
import { StoredWork } from '../unsaved/StoredWork';
import { useOverrides } from '../usage/Prices';
import {
  ageHeading,
  BETWEEN_DATES,
  CONCERNS,
  datesOf,
  filtered,
  isListable,
  ORDERS,
  PERIODS,
  projectsOf,
  sorted,
  type Concern,
  type Filters,
  type Listed,
  type Order,
  type Project,
} from './arrange';
import { CleanupWarning } from './CleanupDialog';
import { libraryActions } from './library-menu';
import { LibraryResults } from './LibraryResults';
import { projectMenu } from './menus';
import { SelectAll, SelectionBar } from './Selection';
import { SessionRow } from './SessionRow';
import './library.css';

const FRESH: Filters & { order: Order; kind?: PassageKind } = {
  project: '',
  days: 0,
  since: '',
  until: '',
  kind: undefined,
  concern: undefined,
  order: 'By project',
};

const useListView = create(() => FRESH);
useLibrary.subscribe(({ opened }, before) => opened !== before.opened && useListView.setState(FRESH));

const KINDS = [[undefined, 'In all text'] as const, ...PASSAGE_KINDS.map((kind) => [kind, `In ${kind}`] as const)];

function Attention({ projects }: { projects: Project[] }) {
  const chosen = useListView(({ concern }) => concern);
  const sessions = projects.flatMap((project) => project.sessions);
  const concerns = (Object.keys(CONCERNS) as Concern[])
    .map((concern) => ({ concern, amount: sessions.filter(CONCERNS[concern].holds).length }))
    .filter(({ concern, amount }) => amount > 0 || concern === chosen);
  if (concerns.length === 0) return null;
  return (
    <section className="attention line tight" aria-label="Needs attention">
      {concerns.map(({ concern, amount }) => (
        <button
          key={concern}
          className={CONCERNS[concern].tone}
          aria-pressed={concern === chosen}
          onClick={() => useListView.setState({ concern: concern === chosen ? undefined : concern })}
        >
          {formatNumber(amount)} {concern}
        </button>
      ))}
    </section>
  );
}

/** The filters narrow a search too. Its results have an order of their own. */
function ListControls({ projects, isSearching }: { projects: Project[]; isSearching: boolean }) {
  const { project, days, since, until, kind, order } = useListView();
  const set = (name: keyof typeof FRESH) => (value: unknown) => useListView.setState({ [name]: value });
  const named = projects.map(
    ({ label, name, sessions }) => [label, `${name} (${formatNumber(sessions.length)})`] as const,
  );
  return (
    <div className="list-controls line tight">
      {projects.length > 1 && (
        <Select label="Project" options={[['', 'All projects'], ...named]} chosen={project} onChange={set('project')} />
      )}
      <Select label="Last used" options={PERIODS} chosen={days} onChange={set('days')} />
      {isSearching ? (
        <Select label="Search in" options={KINDS} chosen={kind} onChange={set('kind')} />
      ) : (
        <Select label="Order" options={ORDERS} chosen={order} onChange={set('order')} />
      )}
      {days === BETWEEN_DATES && (
        <div className="dates line">
          <label>
            Since <Input type="date" value={since} max={until} onChange={set('since')} />
          </label>
          <label>
            Until <Input type="date" value={until} min={since} onChange={set('until')} />
          </label>
        </div>
      )}
      <Attention projects={projects} />
    </div>
  );
}

function ProjectHeading({ project }: { project: Project }) {
  return (
    <div className="list-heading beside">
      <h2 className="clamp" title={project.label}>
        {project.name}
      </h2>
      <Menu label={`More for ${project.label}`} inList="line" items={() => projectMenu(project)} />
    </div>
  );
}

const ROW_HEIGHT = 44;

function SessionList({ listed, order, now }: { listed: Listed[]; order: Order; now: number }) {
  const rows = useMemo(() => sorted(listed, order), [listed, order]);
  const { focus, listProps } = useListKeys('Sessions', rows.length, librarySearch.focus);
  librarySearch.useKeys(true, () => focus(0));
  const isByProject = order === 'By project';
  // The list draws its first screen in one task, so that holds only blanks. As a transition, the rows follow in slices.
  const [isDrawn, setDrawn] = useState(false);
  const blank = <div ref={() => startTransition(() => setDrawn(true))} style={{ height: ROW_HEIGHT }} />;
  return (
    <>
      <div className="list-head line">
        <SelectAll rows={rows} />
      </div>
      {rows.length > 0 && (
        <VList data={rows} itemSize={ROW_HEIGHT} {...listProps} role="list">
          {(row, index) => {
            if (!isDrawn) return blank;
            const above = rows[index - 1];
            const age = ageHeading(row, order, now);
            return (
              <div
                key={row.summary.path}
                role="listitem"
                data-item={index}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
              >
                {isByProject && row.project !== above?.project && <ProjectHeading project={row.project} />}
                {age !== ageHeading(above, order, now) && <h2 className="list-heading beside">{age}</h2>}
                <SessionRow row={row} namesProject={!isByProject} />
              </div>
            );
          }}
        </VList>
      )}
      <SelectionBar rows={rows} />
    </>
  );
}

function Status() {
  const { sessions, isCounted, isListed, isChecking } = useLibrary();
  let size = 0;
  let amount = 0;
  for (const summary of sessions.values()) {
    size += summary.size;
    if (isListable(summary)) amount++;
  }
  return (
    <p className="muted" role="status" aria-label="Library status">
      {isCounted ? `${count(amount, 'session')}, ${formatBytes(size)}` : 'Listing…'}
      {isCounted && (isListed ? isChecking && ', checking health…' : ', reading titles…')}
    </p>
  );
}

function ReadOnly() {
  const why = canUseHandles
    ? 'the folder was given as a list of files. To save in place and see new turns, drop the folder here or use Choose a folder.'
    : hasPickers
      ? 'a page opened from a file cannot write to a folder or watch it. Download your changes instead.'
      : 'this browser does not let a page write to a folder or watch it. Download your changes instead.';
  return <p className="footnote muted">Read-only: {why}</p>;
}

function Sessions({ libraryName }: { libraryName: string }) {
  // Thousands of sessions take long to arrange, and that may wait for input.
  const sessions = useDeferredValue(useLibrary((state) => state.sessions));
  const now = useDeferredValue(useLibrary((state) => state.now));
  const query = useLibrary((state) => state.query.trim());
  const view = useListView();
  const copies = useDeferredValue(useLibrary((state) => state.copies));
  const projects = useMemo(
    () => projectsOf([...sessions.values(), ...copies], libraryName),
    [sessions, copies, libraryName],
  );
  const isSearching = query !== '';
  const prices = useOverrides();
  // Each update of the sessions sets the time.
  const costs = useDeferredValue(useAnswer(() => library().costs(prices), [prices, now]).value);
  const listed = useMemo(
    () => filtered(projects, view, now, isSearching).map((row) => ({ ...row, cost: costs?.get(row.summary.path) })),
    [projects, view, now, isSearching, costs],
  );
  if (projects.length === 0) return null;
  return (
    <>
      <ListControls projects={projects} isSearching={isSearching} />
      <CleanupWarning />
      {listed.length === 0 && <p className="empty">No session fits these filters.</p>}
      {query ? (
        <LibraryResults listed={listed} search={{ text: query, kind: view.kind, ...datesOf(view) }} />
      ) : (
        <SessionList key={JSON.stringify(view)} listed={listed} order={view.order} now={now} />
      )}
    </>
  );
}

/** The whole page while no session is open, and a drawer beside an open one. */
export function LibraryPane({ isHidden }: { isHidden: boolean }) {
  const query = useLibrary((state) => state.query);
  const { name, handle } = useLibrary(({ opened }) => opened)!;
  const unread = useLibrary((state) => state.unread);
  const isPage = useApp(({ opened }) => opened === undefined);
  const isEmpty = useLibrary(({ isListed, sessions }) => isListed && sessions.size === 0);
  const hasCopies = useLibrary(({ copies }) => copies.length > 0);
  const warnings = useLibrary((state) => state.warnings);
  return (
    <div className="library column grows" hidden={isHidden}>
      <div className="library-title line">
        {isPage && <h1>Sessions in {name || 'that folder'}</h1>}
        <Status />
        {!isPage && (
          <Link className="push" onClick={closeSession}>
            Back to the list
          </Link>
        )}
      </div>
      {isPage && <StoredWork />}
      <div className="library-search beside tight">
        <SearchBox
          {...librarySearch.boxProps}
          className="grows"
          label="Search all sessions"
          value={query}
          onChange={(text) => useLibrary.setState({ query: text })}
        />
        <Menu label="Library menu" items={libraryActions}>
          {isPage && 'Library menu'}
          <Icon name="more" />
        </Menu>
      </div>
      {isEmpty && !hasCopies && (
        <p className="empty">
          There is no session in this folder. Sessions are the .jsonl files under ~/.claude/projects.
        </p>
      )}
      {isPage && unread.length > 0 && (
        <p className="callout warn">Suture could not read {listOf(unread)}, so the sessions there are not listed.</p>
      )}
      {isPage && warnings.length > 0 && <p className="footnote muted">{warnings.join(' ')}</p>}
      <Sessions libraryName={name} />
      {!handle && !isEmpty && <ReadOnly />}
      {isPage && (
        <p className="footnote muted">
          {query
            ? 'Claude Code’s picker shows only the sessions of the folder that you run it in. A page cannot see whether that folder was renamed. If it was, choose Move or copy in the session’s menu.'
            : 'Is a project missing? Browsers hide a symbolic link, so open the folder that the link points to.'}
        </p>
      )}
    </div>
  );
}
