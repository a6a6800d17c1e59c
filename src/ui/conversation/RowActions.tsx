import { useState, type MouseEvent } from 'react';
import { indent } from '../../core/common/json';
import type { Clip, RowBody, RowView } from '../../core/conversation/row-view';
import { formatNumber } from '../../core/text/words';
import type { ShownRow } from '../../workspace/tools/shown-rows';
import { Menu, offered, opens } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { Choice } from '../common/fields';
import { useAnswer } from '../common/use-worker';
import { Code, copyText, CopyText } from '../markdown/Code';
import { PreviewDialog, propose } from '../preview/PreviewDialog';
import { engine, useApp, type Action } from '../state/app';
import { useConversation } from '../state/change';
import { BranchDialog } from '../steer/new-sessions';
import { showNote, SummaryDialog } from '../steer/text-dialogs';

/** What Copy takes from a row: a message's own text, a command, or any other call's input. */
function textOf(body: RowBody): string | undefined {
  if (body.kind === 'report') return body.text.text || body.summary;
  if (body.kind !== 'tool') return 'text' in body ? body.text.text : undefined;
  const command = body.parts.find((part) => part.shape === 'command');
  return command?.text ?? JSON.stringify(body.input, null, 2);
}

async function wholeTextOf(index: number): Promise<string | undefined> {
  const body = (await engine().wholeRow(index, Infinity))?.body;
  return body && body.kind !== 'group' ? textOf(body) : undefined;
}

const FATES = { keep: 'Keep later turns in the file', remove: 'Remove them' };

function RewindDialog({ turn }: { turn: number }) {
  const [fate, setFate] = useState<keyof typeof FATES>('keep');
  return (
    <PreviewDialog title="Rewind to this turn" command={{ kind: 'rewind', turn, keepsLater: fate === 'keep' }}>
      <Choice label="Later turns" options={FATES} chosen={fate} onChange={setFate} />
    </PreviewDialog>
  );
}

function RawDialog({ row: { lines, lineNumber, body } }: { row: RowView }) {
  const { value: raw = [] } = useAnswer(() => engine().rawLines(lines), lines);
  const shown = ({ text, more }: Clip): string =>
    (body.kind === 'unreadable' ? text : indent(text)) +
    (more > 0 ? `… and ${formatNumber(more)} more characters` : '');
  return (
    <Dialog title={`Raw JSON, line ${formatNumber(lineNumber)}`} isWide>
      {raw.map((clip, index) => (
        <Code key={index} language="json" text={shown(clip)} />
      ))}
    </Dialog>
  );
}

export const proposeBranch = (line: number, revision: number): void =>
  propose('Make this branch resume', { kind: 'activate', line }, revision);

async function copyAsMarkdown(index: number): Promise<void> {
  const text = await wholeTextOf(index);
  if (text !== undefined) await copyText(text, 'answer');
}

const turnItems = (turn: number, revision: number): Action[] => [
  opens('Rewind to this turn', <RewindDialog turn={turn} />, 'Continue this session from here, without later turns.'),
  opens('Branch from this turn', <BranchDialog turn={turn} />, 'Continue from here in a new session.'),
  opens('Regenerate the answer', <BranchDialog turn={turn} regenerates />, 'Ask this prompt again in a new session.'),
  opens(
    'Replace turns with a summary',
    <SummaryDialog selection={[{ line: turn }]} />,
    'The model gets your summary instead of this turn, or of several.',
  ),
  {
    label: 'Delete this turn',
    hint: 'The prompt and all its answers are deleted. Later turns stay.',
    run: () => propose('Delete this turn', { kind: 'delete', targets: [], turns: [turn] }, revision),
  },
];

function rowMenu(row: ShownRow, index: number, canChange: boolean): Action[] {
  const { body, turn, target, isOffBranch, revision } = row;
  const isCompaction = body.kind === 'compaction' || body.kind === 'summary';
  const changes = offered<Action>(
    !row.isNested && { label: 'Add a note', run: () => showNote(target.line, revision) },
    isOffBranch && {
      label: 'Make this branch resume',
      hint: 'Resume follows this branch to its end. The other branches stay in the file.',
      run: () => proposeBranch(target.line, revision),
    },
    isCompaction && {
      label: 'Undo this compaction',
      hint: 'The history comes back instead of the summary. Later turns stay.',
      run: () => propose('Undo this compaction', { kind: 'uncompact', line: target.line }, revision),
    },
    !isCompaction && turn !== undefined && turnItems(turn, revision),
  );
  return offered(
    canChange && changes,
    body.kind === 'answer' && { label: 'Copy as Markdown', run: () => copyAsMarkdown(index) },
    opens('Raw JSON', <RawDialog row={row} />),
  );
}

/** Selects a row, or with Shift every row from the last one selected. */
async function select({ shiftKey }: MouseEvent, { key, target }: ShownRow, index: number): Promise<void> {
  const selection = new Map(useConversation.getState().selection);
  const from = [...selection.values()].at(-1)?.index;
  if (shiftKey && from !== undefined) {
    for (const row of await engine().rowTargets(Math.min(from, index), Math.max(from, index) + 1))
      selection.set(row.key, row);
  } else if (!selection.delete(key)) selection.set(key, { target, index });
  useConversation.setState({ selection });
}

const RowButton = ({ label, shortcut, run }: Action & { shortcut: string }) => (
  <button className="quiet" data-shortcut={shortcut} onClick={run}>
    {label}
  </button>
);

export function RowActions({ row, index }: { row: ShownRow; index: number }) {
  const isOwn = useApp(({ session }) => session?.problems !== undefined && session.shownFile === undefined);
  const canChange = useApp(({ session }) => session?.about.abilities.canEdit === true) && isOwn;
  const reading = useApp(({ session }) => session?.reading);
  const isSelected = useConversation(({ selection }) => selection.has(row.key));
  const canSelect = isOwn && row.body.kind !== 'compaction' && row.body.kind !== 'summary';

  const what =
    row.body.kind === 'tool' ? (row.body.action === 'command' ? 'command' : 'call') : textOf(row.body) && row.body.kind;
  const edit = (): void => useConversation.setState({ editing: { key: row.key, index } });
  const remove = (): void => propose('Delete this row', { kind: 'delete', targets: [row.target] }, row.revision);
  return (
    <div className="row-actions beside">
      {canChange && row.canEdit && <RowButton label="Edit" shortcut="e" run={edit} />}
      {canChange && canSelect && <RowButton label="Delete" shortcut="d" run={remove} />}
      {what && <CopyText what={what} label="Copy" shortcut="c" text={() => wholeTextOf(index)} />}
      {/* An open menu closes when the file is read anew, since its row may be another by then. */}
      <Menu key={reading} label="More" items={() => rowMenu(row, index, canChange)} />
      {canSelect && (
        <label className="select">
          <input
            type="checkbox"
            aria-label="Select"
            data-shortcut="x"
            checked={isSelected}
            readOnly
            onClick={(event) => select(event, row, index)}
          />
        </label>
      )}
    </div>
  );
}
