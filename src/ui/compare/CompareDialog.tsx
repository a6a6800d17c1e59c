import { useEffect, useState } from 'react';
import type { SessionFiles } from '../../browser/session-files';
import { groupBy } from '../../core/common/collections';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { formatCost } from '../../core/conversation/requests';
import type { RowBody } from '../../core/conversation/row-view';
import type { ComparedRow, SideIndex } from '../../core/reports/compare/comparison';
import type { Segment } from '../../core/text/diff';
import { count, formatNumber, listOf, oneLine } from '../../core/text/words';
import type { Summary } from '../../workspace/library/library';
import type { ComparisonView, Counterpart, SideSummary } from '../../workspace/tools/comparison';
import { offered } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { WordDiff } from '../common/Diff';
import { SessionInput } from '../common/fields';
import { Alert, OutcomeBadge, SomeOf } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { CallPart } from '../markdown/CallPart';
import { Markdown } from '../markdown/Markdown';
import { engine, useSession } from '../state/app';
import { library, openOrigin, titleOf, useLibrary } from '../state/library';
import { useOverrides } from '../usage/Prices';
import './compare.css';

const PAGE = 30;
const LONGEST_TEXT = 4000;

const NAMES: Partial<Record<RowBody['kind'], string>> = {
  thinking: 'Thinking',
  summary: 'Summary',
  compaction: 'Compacted',
  subagent: 'Subagent',
  report: 'Report',
  command: 'Command',
  unreadable: 'Unreadable line',
};

/** One side's text, with the words that only it has marked. Neither side is the earlier, so none is struck out. */
const ownWords = (edit: readonly Segment[], side: SideIndex): Segment[] =>
  edit
    .filter(({ kind }) => kind !== (side === 0 ? 'added' : 'removed'))
    .map(({ kind, text }) => ({ kind: kind === 'same' ? kind : 'added', text }));

function ComparedLine({ row: { body, edit }, side }: { row: ComparedRow; side: SideIndex }) {
  const clip = 'text' in body ? body.text : undefined;
  const name = body.kind === 'tool' ? body.name : 'speaker' in body ? body.speaker : (NAMES[body.kind] ?? 'Note');
  const leftOut = body.kind === 'tool' ? body.output.more + (body.inputLeftOut ?? 0) : clip?.more;
  const rest = !!leftOut && <p className="muted">and {count(leftOut, 'more character')}</p>;
  const gist =
    body.kind === 'tool' ? (body.path ?? body.subject) : 'gist' in body ? body.gist : oneLine(clip?.text ?? '');
  if (edit)
    return (
      <div className={`compare-row ${body.kind}`}>
        <strong>{name}</strong> <span className="muted">differs</span>
        <WordDiff segments={ownWords(edit, side)} />
      </div>
    );
  if (body.kind === 'prompt' || body.kind === 'answer')
    return (
      <div className={`compare-row ${body.kind}`}>
        <strong>{name}</strong>
        {body.kind === 'prompt' ? (
          <p className="typed">{body.text.text}</p>
        ) : (
          <Markdown text={body.text.text} isCut={!!leftOut} />
        )}
        {body.chips.map(({ label }, at) => (
          <span key={at} className="chip">
            {label}
          </span>
        ))}
        {rest}
      </div>
    );
  return (
    <details className="compare-row">
      <summary className="clamp">
        <strong>{name}</strong> {body.kind === 'tool' && <OutcomeBadge outcome={body.status} />}{' '}
        <span className={body.kind === 'tool' ? 'muted mono' : 'muted'}>{gist}</span>
      </summary>
      {body.kind === 'tool' ? (
        body.parts.map((part, at) => <CallPart key={at} part={part} isCut={!!leftOut} />)
      ) : (
        <p className="typed">{clip?.text}</p>
      )}
      {rest}
    </details>
  );
}

function Page({ stretch, side, from }: { stretch: number; side: SideIndex; from: number }) {
  const window = { stretch, side, from, to: from + PAGE, limit: LONGEST_TEXT };
  const { value: rows } = useAnswer(() => engine().comparedRows(window), window);
  return rows?.map((row) => <ComparedLine key={row.key} row={row} side={side} />);
}

/** One side of a stretch, a page at a time. */
function ComparedRows({ stretch, side, length }: { stretch: number; side: SideIndex; length: number }) {
  const [pages, setPages] = useState(1);
  if (length === 0) return <p className="compare-row muted">Nothing here.</p>;
  return (
    <>
      {Array.from({ length: pages }, (_, page) => (
        <Page key={page} stretch={stretch} side={side} from={page * PAGE} />
      ))}
      {length > pages * PAGE && (
        <button onClick={() => setPages(pages + 1)}>Show more ({formatNumber(length - pages * PAGE)} left)</button>
      )}
    </>
  );
}

/** Something that the open session can be compared with. */
interface Candidate {
  /** A branch's first line, or a path in the library. */
  key: string;
  group: 'Branches' | 'Forks and copies' | 'Backups' | 'Others in this project' | 'File';
  label: string;
  read: () => Promise<Counterpart | Refusal>;
}

async function inLibrary(): Promise<Candidate[]> {
  const { sessions } = useLibrary.getState();
  const own = sessions.get(openOrigin()?.path ?? '');
  if (!own) return [];
  const others = [...sessions.values()].filter((other) => other !== own).sort((a, b) => b.modified - a.modified);
  const isRelated = ({ id, forkedFrom }: Summary): boolean =>
    [id, forkedFrom].some((other) => other && (other === own.id || other === own.forkedFrom));
  const session =
    (group: Candidate['group']) =>
    (summary: Summary): Candidate => ({
      key: summary.path,
      group,
      label: `${titleOf(summary)} (${summary.id === own.id ? (summary.project ?? summary.folder) : summary.id.slice(0, 8)})`,
      read: () => library().filesOf(summary.path),
    });
  const backups = (await library().listBackups('backup')).filter(
    (backup) => backup.session === own.path && backup.manifest,
  );
  return [
    ...others.filter(isRelated).map(session('Forks and copies')),
    ...backups.map((backup): Candidate => ({
      key: backup.path,
      group: 'Backups',
      label: `Backup of ${new Date(backup.at).toLocaleString()}`,
      read: () => library().filesOfBackup(backup),
    })),
    ...others
      .filter((other) => other.folder === own.folder && !isRelated(other))
      .map(session('Others in this project')),
  ];
}

/** The nearest relatives first. */
async function candidates(): Promise<Candidate[]> {
  const branches = (await engine().otherBranches()).map(({ branch, gist, turn }): Candidate => ({
    key: String(branch),
    group: 'Branches',
    label: `After ${count(turn, 'prompt')}: ${gist}`,
    read: async () => ({ branch }),
  }));
  return [...branches, ...(await inLibrary())];
}

function SideFacts({ name, own, other }: { name: string; own: SideSummary; other: SideSummary }) {
  const changedInBoth = new Set(other.changedFiles);
  const kinds = listOf(
    offered(own.prompts > 0 && count(own.prompts, 'prompt'), own.calls > 0 && count(own.calls, 'call')),
  );
  return (
    <section className="compare-summary box stack" aria-label={name}>
      <h3 className="clamp-2">{name}</h3>
      <p>
        Only here: {count(own.rows, 'row')}
        {kinds && `, with ${kinds}`}
      </p>
      <p>
        Cost: <strong>{formatCost(own.ownCost)}</strong>{' '}
        <span className="muted">of {formatCost(own.wholeCost)} in all</span>
      </p>
      <p className="muted">
        {own.changedFiles.length > 0 ? count(own.changedFiles.length, 'file') : 'No file'} changed
      </p>
      <SomeOf label="Files changed" className="mono" items={own.changedFiles} step={5}>
        {(path) => (
          <li key={path}>
            {path} {changedInBoth.has(path) && <span className="badge warn">in both</span>}
          </li>
        )}
      </SomeOf>
    </section>
  );
}

function Result({ view: { sides, stretches }, names }: { view: ComparisonView; names: [string, string] }) {
  return (
    <>
      {stretches.every(({ isShared }) => isShared) ? (
        <p className="callout" role="status">
          The two conversations are the same. Bookkeeping, side files and other branches are not compared.
        </p>
      ) : (
        <div className="pair">
          <SideFacts name={names[0]} own={sides[0]} other={sides[1]} />
          <SideFacts name={names[1]} own={sides[1]} other={sides[0]} />
        </div>
      )}
      <SomeOf label="Comparison" className="stack" items={stretches} step={20}>
        {({ isShared, ranges }, stretch) => (
          <li key={stretch} className={isShared ? undefined : 'pair'}>
            {isShared ? (
              <Shared stretch={stretch} length={ranges[0][1] - ranges[0][0]} />
            ) : (
              ranges.map(([from, to], side) => (
                <section key={side} className="compare-side box" aria-label={`Only in: ${names[side]}`}>
                  <h4 className="muted clamp">{names[side]}</h4>
                  <ComparedRows stretch={stretch} side={side as SideIndex} length={to - from} />
                </section>
              ))
            )}
          </li>
        )}
      </SomeOf>
    </>
  );
}

function Shared({ stretch, length }: { stretch: number; length: number }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="compare-shared" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{count(length, 'row')} in both</summary>
      {isOpen && <ComparedRows stretch={stretch} side={0} length={length} />}
    </details>
  );
}

/** The open session beside something else. `first` is the key of the candidate to begin with. */
export function CompareDialog({ first }: { first?: string }) {
  const { revision } = useSession();
  const overrides = useOverrides();
  const { value: found } = useAnswer(candidates, undefined);
  const [given, setGiven] = useState<Candidate[]>([]);
  const [key, setKey] = useState(first);
  const all = [...(found ?? []), ...given];
  const chosen = all.find((one) => (key === undefined ? one.group !== 'Others in this project' : one.key === key));
  const { value, refused, isCurrent } = useAnswer(async () => {
    const other = await chosen?.read();
    return !other || isRefusal(other) ? other : engine().compare(other, overrides);
  }, [chosen?.key, overrides, revision]);
  useEffect(() => {
    const session = engine();
    return () => void session.endComparison();
  }, []);

  function take(files?: SessionFiles): void {
    if (!files) return;
    const { file, sides } = files;
    const read = async () => ({ file, sideSources: sides });
    setGiven([...given, { key: `file ${given.length}`, group: 'File', label: file.name, read }]);
    setKey(`file ${given.length}`);
  }

  const ownName = chosen?.group === 'Branches' ? 'The branch shown' : 'This session';
  return (
    <Dialog title="Compare" isWide>
      <div className="pair">
        {all.length > 0 && (
          <label className="field">
            Compare with
            <select value={chosen?.key ?? ''} onChange={({ target }) => setKey(target.value)}>
              {!chosen && <option value="">Choose one</option>}
              {[...groupBy(all, ({ group }) => group)].map(([group, members]) => (
                <optgroup key={group} label={group}>
                  {members.map((one) => (
                    <option key={one.key} value={one.key}>
                      {one.label}
                    </option>
                  ))}
                </optgroup>
              ))}
            </select>
          </label>
        )}
        <SessionInput title={all.length > 0 ? 'Or with a file' : 'Compare with a file'} onChange={take} />
      </div>
      {found && !chosen && <p className="muted">This session has no other branch, and no fork or backup is known.</p>}
      {chosen && !isCurrent && <progress aria-label="Comparing" />}
      <Alert tone="bad">{isCurrent && refused}</Alert>
      {isCurrent && chosen && value && <Result view={value} names={[ownName, chosen.label]} />}
    </Dialog>
  );
}
