import type { MouseEvent } from 'react';
import { formatCost } from '../../core/conversation/requests';
import { ago, count, formatBytes } from '../../core/text/words';
import type { Summary } from '../../workspace/library/library';
import { Menu } from '../common/actions';
import { Icon } from '../common/Icon';
import { formatTime } from '../common/places';
import { onKeys } from '../common/use-list-keys';
import { useAnswer } from '../common/use-worker';
import { hashOf } from '../state/address';
import { daysLeftOf, isSubagent, library, select, titleOf, useLibrary, useOpenPath } from '../state/library';
import { chooseFromLibrary } from '../state/open-library';
import { useOverrides } from '../usage/Prices';
import type { Listed } from './arrange';
import { sessionMenu, StatusBadges } from './menus';

/** A healthy session has no badge. */
function Health({ summary: { unreadable, problems, isEmpty, hasConversation } }: { summary: Summary }) {
  const isSettled = useLibrary(({ isListed, isChecking }) => isListed && !isChecking);
  if (isEmpty) return <span className="badge">Empty</span>;
  if (unreadable)
    return (
      <span className="badge warn" title={unreadable}>
        Unreadable
      </span>
    );
  if (problems === undefined) return isSettled && <span className="badge">Unchecked</span>;
  if (hasConversation === false) return <span className="badge">No conversation</span>;
  return problems > 0 && <span className="badge bad">{count(problems, 'problem')}</span>;
}

function Badges({ summary }: { summary: Summary }) {
  const left = useLibrary(({ expiring }) => daysLeftOf(summary, expiring));
  return (
    <>
      {summary.agent && <span>{summary.agent}</span>}
      {!summary.copy && <Health summary={summary} />}
      <StatusBadges summary={summary} />
      {isSubagent(summary) && <span className="badge">Subagent</span>}
      {left !== undefined && (
        <span className="badge warn">{left > 0 ? `${count(left, 'day')} left` : 'Due for deletion'}</span>
      )}
    </>
  );
}

function Lineage({ parentId }: { parentId: string }) {
  const parent = useLibrary(({ sessions }) => [...sessions.values()].find(({ id }) => id === parentId));
  return (
    <small className="clamp">
      <Icon name="branch" /> branch of {parent ? titleOf(parent) : 'a session that is not here'}
    </small>
  );
}

/** An archived copy is read only once its row is drawn. */
function FiguresOfCopy({ summary, project }: Listed) {
  const { path, version } = summary;
  const prices = useOverrides();
  const { value } = useAnswer(async () => {
    const figures = await library().figuresOfCopy(path);
    return { figures, cost: figures && (await library().costIn(figures, prices)) };
  }, [path, version, prices]);
  return <Figures summary={{ ...summary, figures: value?.figures }} project={project} cost={value?.cost} />;
}

function Figures({ summary: { modified, size, figures }, cost }: Listed) {
  const now = useLibrary((state) => state.now);
  const isAtLeast = figures?.isPartial && cost !== undefined && cost.dollars > 0;
  return (
    <>
      <span className="age" title={modified > 0 ? `Last changed ${formatTime(modified)}` : undefined}>
        {modified > 0 && ago(now - modified)}
      </span>{' '}
      <span className="turns">{figures && count(figures.turns, 'turn')}</span>{' '}
      <span
        className="cost"
        title={`The cost at API prices${isAtLeast ? ', without a subagent whose transcript is missing' : ''}`}
      >
        {cost && `${isAtLeast ? '≥ ' : ''}${formatCost(cost)}`}
      </span>{' '}
      <span className="size">{modified > 0 && formatBytes(size)}</span>
    </>
  );
}

/** `namesProject` is for where no heading does. */
export function SessionRow({ row, namesProject }: { row: Listed; namesProject: boolean }) {
  const { summary, project } = row;
  const { path, forkedFrom } = summary;
  const isSelected = useLibrary(({ selection }) => selection.has(path));
  const isOpen = useOpenPath() === path;
  const title = titleOf(summary);
  const toggle = (): void => (summary.copy ? undefined : select([path], !isSelected));

  function open(event: MouseEvent): void {
    // With one of these keys, the browser opens the address in another tab.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void chooseFromLibrary(path);
  }
  const onKeyDown = onKeys({ ' ': toggle });

  return (
    <div className="session-row" data-controls>
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={`Select ${title}`}
        checked={isSelected}
        disabled={!!summary.copy}
        onChange={toggle}
      />
      <a
        className="grows"
        href={hashOf({ path })}
        data-line
        tabIndex={-1}
        aria-current={isOpen}
        onClick={open}
        onKeyDown={onKeyDown}
      >
        <span className="session-title column grows">
          <span className="clamp-2">{title}</span>
          {forkedFrom && <Lineage parentId={forkedFrom} />}
        </span>{' '}
        <small className="session-facts line">
          <Badges summary={summary} />{' '}
          {namesProject && (
            <span className="project clamp" title={project.label}>
              {project.name}
            </span>
          )}{' '}
          {summary.copy === 'archive' ? <FiguresOfCopy {...row} /> : <Figures {...row} />}
        </small>
      </a>
      <Menu label={`More for ${title}`} inList="control" items={() => sessionMenu(summary)} />
    </div>
  );
}
