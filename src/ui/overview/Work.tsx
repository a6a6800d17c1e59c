import { nameOf } from '../../core/common/paths';
import { describeReason } from '../../core/conversation/calls';
import { formatCost, type Cost } from '../../core/conversation/requests';
import type { MapRow } from '../../core/reports/overview/overview';
import type { Subagent } from '../../core/reports/overview/subagents';
import type { Quote } from '../../core/reports/overview/turns';
import type { ChangedFile, Failure } from '../../core/reports/overview/work';
import { count, formatDuration, formatNumber, oneLine } from '../../core/text/words';
import type { ShownOverview } from '../../workspace/tools/activity';
import { Link } from '../common/actions';
import { dotted, LineCounts, OutcomeBadge } from '../common/lists';
import { formatTime } from '../common/places';
import { useApp } from '../state/app';
import { goTo } from '../state/change';
import { Item, ListPart, Part, ShortList, tally, withoutMarkup } from './parts';

export function ChangedFiles({ files }: { files: ChangedFile[] }) {
  const outside = files.filter(({ isInProject }) => !isInProject).length;
  const note =
    files.length === 0
      ? 'No file was edited or written'
      : outside > 0 && `${formatNumber(outside)} of ${formatNumber(files.length)} outside the project`;
  return (
    <ListPart title="Files changed" note={note} items={files}>
      {({ path, isNew, isDeleted, changes, place, added, removed }) => (
        <Item place={place} title={`${path}, ${count(changes, 'change')}`}>
          <span className="clamp">
            {nameOf(path)} <small>{path.slice(0, -nameOf(path).length - 1)}</small>
          </span>
          {(isDeleted || isNew) && <span className="badge">{isDeleted ? 'deleted' : 'new'}</span>}
          <LineCounts added={added} removed={removed} />
        </Item>
      )}
    </ListPart>
  );
}

function Failed({ failure }: { failure: Failure }) {
  const { place, subject, purpose, reason, exitCode, isCommand, hasPassedSince } = failure;
  const below = (
    <>
      {purpose && <small className="clamp mono">{subject}</small>}
      <small className="clamp-2">{describeReason(reason)}</small>
    </>
  );
  return (
    <Item place={place} title={`${subject}\n${describeReason(reason)}`} below={below}>
      <span className={`clamp ${isCommand && !purpose ? 'mono' : ''}`}>{purpose || subject}</span>
      {hasPassedSince && <span className="badge">passed later</span>}
      {!hasPassedSince && exitCode !== undefined && <span className="badge bad">exit {exitCode}</span>}
    </Item>
  );
}

export function Failures({ overview: { failures, errors, commands } }: { overview: ShownOverview }) {
  const failed = failures.filter(({ isCommand }) => isCommand);
  const others = failures.filter(({ isCommand }) => !isCommand);
  const note = [
    (failed.length > 0 || (commands > 0 && others.length + errors.length === 0)) &&
      `${formatNumber(failed.length)} of ${count(commands, 'command')}`,
    tally([others.length, failed.length > 0 ? 'other call' : 'call'], [errors.length, 'request']),
  ].filter(Boolean);
  return (
    <ListPart title="Failed" note={note.join(', ') || 'Nothing'} items={[...failed, ...others, ...errors]} first={3}>
      {(failure) => <Failed failure={failure} />}
    </ListPart>
  );
}

export function Commits({ overview: { commits, pullRequests } }: { overview: ShownOverview }) {
  if (commits.length + pullRequests.length === 0) return null;
  const items = [
    ...pullRequests.map(({ url, place }) => ({ place, text: url.replace('https://', ''), id: 'pull request' })),
    ...commits.map(({ subject, hash, place }) => ({
      place,
      text: subject || 'A commit',
      id: hash?.slice(0, 7) ?? 'no hash shown',
    })),
  ];
  return (
    <ListPart
      title="Commits"
      note={tally([commits.length, 'commit'], [pullRequests.length, 'pull request'])}
      items={items}
      first={4}
    >
      {({ place, text, id }) => (
        <Item place={place} title={text}>
          <span className="clamp">{text}</span>
          <small className="mono">{id}</small>
        </Item>
      )}
    </ListPart>
  );
}

const TODO_MARKS = { open: ['○', 'Open'], active: ['◐', 'Under way'], done: ['✓', 'Done'] };

export function Plan({ overview: { plan, todos } }: { overview: ShownOverview }) {
  const done = todos.filter(({ state }) => state === 'done').length;
  return (
    <>
      {plan && (
        <Part title="Last plan" note={!plan.isAccepted && 'Not accepted'}>
          <Item place={plan.place}>
            <span className="clamp-2 overview-answer">{withoutMarkup(plan.text.slice(0, 600))}</span>
          </Item>
        </Part>
      )}
      {todos.length > 0 && (
        <ListPart
          title="To-do list"
          note={`${formatNumber(done)} of ${formatNumber(todos.length)} done`}
          items={todos}
          first={8}
        >
          {({ text, state, place }) => (
            <Item place={place}>
              <span role="img" aria-label={TODO_MARKS[state][1]}>
                {TODO_MARKS[state][0]}
              </span>
              <span className={`clamp-2 ${state === 'done' ? 'muted' : ''}`}>{oneLine(text, 300)}</span>
            </Item>
          )}
        </ListPart>
      )}
    </>
  );
}

type Costs = ReadonlyMap<string, Cost>;

function Branch({ subagent, costs }: { subagent: Subagent; costs: Costs }) {
  const { title, task, role, result, outcome, milliseconds, call, own, children } = subagent;
  const isShown = useApp(({ session }) => session?.shownFile !== undefined && session.shownFile === own?.place.file);
  const cost = own && costs.get(own.key);
  // An agent that is known only from its progress reports has no rows of its own.
  const start = own?.place.file ? own.place : (call ?? own!.place);
  const below = (
    <>
      {task && task !== title && <small className="clamp">Task: {withoutMarkup(task)}</small>}
      {result && outcome !== 'rejected' && <small className="clamp-2">Result: {withoutMarkup(result)}</small>}
    </>
  );
  return (
    <>
      <div aria-current={isShown || undefined}>
        <Item place={start} title={role} below={below}>
          <strong className="clamp">{title || 'Subagent'}</strong>
          {outcome !== 'done' && outcome !== 'unknown' && <OutcomeBadge outcome={outcome} />}
          <small>{dotted(milliseconds !== undefined && formatDuration(milliseconds), cost && formatCost(cost))}</small>
        </Item>
        {isShown && call && (
          <Link className="more" onClick={() => goTo(call)}>
            Back to the call that began it
          </Link>
        )}
      </div>
      <ShortList items={children} first={4}>
        {(child) => <Branch subagent={child} costs={costs} />}
      </ShortList>
    </>
  );
}

export function Subagents({ overview: { subagents, subagentCount, spending } }: { overview: ShownOverview }) {
  if (subagentCount === 0) return null;
  return (
    <ListPart title="Subagents" note={count(subagentCount, 'task')} items={subagents} first={4}>
      {(subagent) => <Branch subagent={subagent} costs={spending.subagents} />}
    </ListPart>
  );
}

const BEGINNINGS: Record<MapRow['begins'], string> = {
  start: 'Start',
  compaction: 'Compacted',
  branch: 'First try',
  rewind: 'Rewound',
  retry: 'Answered again',
};

const LANE = 14;
const LAST_LANE = 5;
const HEIGHT = 44;
const DOT = 13;
const xOf = (lane: number): number => 7 + Math.min(lane, LAST_LANE) * LANE;

/** `isTrunkResumed` is whether the first lane leads on to where resume lands. */
function Rails({ row, isTrunkResumed }: { row: MapRow; isTrunkResumed: boolean }) {
  const { lane, joins, goesOn, begins, isResumed } = row;
  const x = xOf(lane);
  const from = xOf(lane - 1);
  const joint = joins === 'above' ? `M${x} 0V${DOT}` : `M${from} 0Q${from} ${DOT} ${x} ${DOT}`;
  const rounding = begins === 'compaction' ? 0 : 4;
  const tone = (isOn: boolean): string | undefined => (isOn ? 'resumed' : undefined);
  return (
    <svg className="rails" width={x + 9} height={HEIGHT} aria-hidden="true">
      {Array.from({ length: Math.min(lane, LAST_LANE) }, (_, outer) => (
        <path key={outer} className={tone(outer === 0 && isTrunkResumed)} d={`M${xOf(outer)} 0V${HEIGHT}`} />
      ))}
      {joins && <path className={tone(isResumed)} d={joint} />}
      {goesOn && <path className={tone(lane === 0 && isTrunkResumed)} d={`M${x} ${DOT}V${HEIGHT}`} />}
      <rect className={tone(isResumed)} x={x - 4} y={DOT - 4} width="8" height="8" rx={rounding} />
    </svg>
  );
}

export function BranchMap({ rows }: { rows: MapRow[] }) {
  const amount = (begins: MapRow['begins']): number => rows.filter((row) => row.begins === begins).length;
  const landing = rows.findLastIndex(({ isResumed }) => isResumed);
  const trunkStart = rows.findIndex(({ isResumed }) => isResumed);
  const note = tally(
    [amount('rewind'), 'rewind'],
    [amount('retry'), 'second answer'],
    [amount('compaction'), 'compaction'],
  );
  if (rows.length < 2) return null;
  return (
    <ListPart title="Branches" note={note} items={rows} first={8}>
      {(row, index) => (
        <Item place={row.place} title={formatTime(row.time)}>
          <span className={`map-row ${row.isResumed ? '' : 'muted'}`}>
            <Rails row={row} isTrunkResumed={index >= trunkStart && index < landing} />
            <span className="overview-line beside">
              <span className="clamp">
                {row.begins === 'start' && index > 0 ? 'Not linked to the above' : BEGINNINGS[row.begins]}{' '}
                <small>{tally([row.prompts, 'turn']) || count(row.replies, 'reply', 'replies')}</small>
              </span>
              {index === landing && <span className="badge good">resumes here</span>}
              {!row.isResumed && <small>left behind</small>}
            </span>
            <small className="clamp">{row.gist}</small>
          </span>
        </Item>
      )}
    </ListPart>
  );
}

export const Interruptions = ({ quotes }: { quotes: Quote[] }) =>
  quotes.length > 0 && (
    <ListPart title="Interrupted" note={quotes.length > 1 && count(quotes.length, 'time')} items={quotes} first={3}>
      {({ place, time, text }) => (
        <Item place={place} title={formatTime(time)}>
          <span className="clamp">
            <small>During</small> {text}
          </span>
        </Item>
      )}
    </ListPart>
  );
