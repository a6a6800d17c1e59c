import { useMemo, type ReactNode } from 'react';
import type { ToolBody } from '../../core/conversation/row-view';
import { changedLines } from '../../core/text/diff';
import { count, formatBytes, oneLine, shortNumber } from '../../core/text/words';
import type { ShownRow } from '../../workspace/tools/shown-rows';
import { toggled } from '../common/fields';
import { Icon } from '../common/Icon';
import { dotted, LineCounts, linesOf, OutcomeBadge } from '../common/lists';
import { Marked } from '../markdown/Code';
import { adopt, engine, useApp } from '../state/app';

/** A row of this many bytes weighs on the context enough to say so. */
const LARGE_ROW = 50_000;
const clock = new Intl.DateTimeFormat([], { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

export function Fold({ isOpen, onToggle, children }: { isOpen: boolean; onToggle?: () => void; children: ReactNode }) {
  return (
    <div className={onToggle ? 'fold beside' : 'fold beside fixed'} onClick={onToggle}>
      {onToggle && (
        <button className="quiet" aria-label="Details" aria-expanded={isOpen} data-shortcut="o">
          <Icon name="fold" />
        </button>
      )}
      {children}
    </div>
  );
}

/** Opens or closes a run of calls, or the turn of a prompt. */
export const toggleGroup = async (index: number): Promise<void> => adopt(await engine().toggleFold(index));

async function toggleSubagent(line: number): Promise<void> {
  adopt(await engine().setView({ subagents: toggled(useApp.getState().session!.view.subagents, line) }));
}

function LinesChanged({ tool: { parts, changedLines: recorded } }: { tool: ToolBody }) {
  const changes = useMemo(
    () =>
      recorded
        ? [recorded]
        : parts.flatMap((part) => (part.shape === 'diff' ? changedLines(part.before, part.after) : [])),
    [parts, recorded],
  );
  const lines = linesOf(changes);
  return lines.added + lines.removed > 0 && <LineCounts {...lines} />;
}

function CallHeading({ tool, size }: { tool: ToolBody; size: number }) {
  const { name, action, purpose, path, subject, status, inputLeftOut } = tool;
  return (
    <>
      <strong className="clamp">{name}</strong>
      {purpose && <span className="clamp">{purpose}</span>}
      <span
        className={`subject clamp ${path ? 'path' : ''} ${action === 'agent' || action === 'plan' ? '' : 'mono'}`}
        title={path && subject}
      >
        <bdi>{path ?? (action === 'question' ? '' : subject)}</bdi>
      </span>
      {action === 'edit' && status === 'done' && !inputLeftOut && <LinesChanged tool={tool} />}
      {size > LARGE_ROW && <span className="size">{formatBytes(size)}</span>}
      <OutcomeBadge outcome={status} />
    </>
  );
}

interface Props {
  row: ShownRow;
  index: number;
  isOpen: boolean;
  onToggle: (() => void) | undefined;
}

export function RowHeading({ row: { body, time, size, target, isTurnFolded }, index, isOpen, onToggle }: Props) {
  const folded = (name: string, gist: string, rest?: ReactNode): ReactNode => (
    <Fold isOpen={isOpen} onToggle={onToggle}>
      <strong className="clamp">{name}</strong>
      <span className="subject clamp">{gist}</span>
      {rest}
    </Fold>
  );
  const turnFold = isTurnFolded !== undefined && (
    <button
      className="quiet turn-fold"
      aria-label="Steps of this turn"
      title={isTurnFolded ? 'Unfold this turn' : 'Fold this turn'}
      aria-expanded={!isTurnFolded}
      data-shortcut="o"
      onClick={() => toggleGroup(index)}
    >
      <Icon name="fold" />
    </button>
  );
  const named = (name: ReactNode, rest?: ReactNode): ReactNode => (
    <span className="heading clamp">
      <strong>{name}</strong> {rest}
    </span>
  );
  switch (body.kind) {
    case 'prompt':
    case 'answer':
      return (
        <>
          {turnFold}
          {named(
            body.speaker,
            body.kind === 'prompt' && !body.isNote && !Number.isNaN(time) && (
              <time className="small muted">{clock.format(time)}</time>
            ),
          )}
        </>
      );
    case 'tool':
      return (
        <Fold isOpen={isOpen} onToggle={onToggle}>
          <CallHeading tool={body} size={size} />
        </Fold>
      );
    case 'thinking':
      return folded('Thinking', isOpen && body.text.text ? '' : oneLine(body.text.text) || 'the text was not recorded');
    case 'report':
      return folded('Report', body.summary, body.hasFailed && <span className="badge bad">failed</span>);
    case 'summary':
      return folded('Summary', 'what the model gets instead of the earlier turns');
    case 'bookkeeping':
      return folded(body.label, oneLine(body.text.text));
    case 'subagent':
      return (
        <Fold isOpen={body.isOpen} onToggle={() => toggleSubagent(target.line)}>
          <strong>Subagent</strong>
          <span className="subject clamp">{body.gist}</span>
          <span className="size">{count(body.messages, 'record')}</span>
        </Fold>
      );
    case 'compaction': {
      const size = body.tokensBefore && `from ${shortNumber(body.tokensBefore)} tokens`;
      return named('Compacted', <span className="muted">{dotted(body.trigger, size)}</span>);
    }
    case 'branches':
      return named('The conversation branches here', <Icon name="branch" />);
    case 'unreadable':
      return named('Unreadable line');
    default:
      if (onToggle) return folded('Output', oneLine(body.text.text));
      return (
        <>
          {turnFold}
          <Marked as="pre" className="heading" text={body.text.text.trim() || 'No output'} />
        </>
      );
  }
}
