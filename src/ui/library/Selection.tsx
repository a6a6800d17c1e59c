import { useState } from 'react';
import { download } from '../../browser/download';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { count, formatBytes } from '../../core/text/words';
import { BackupsDialog } from '../backups/BackupsDialog';
import { showExportMany } from '../bulk/ExportManyDialog';
import { Link, opens } from '../common/actions';
import { CANCEL, Dialog } from '../common/Dialog';
import { Check } from '../common/fields';
import { Entries, namesOf } from '../common/lists';
import { useAttempt } from '../common/use-worker';
import { MoveDialog } from '../move/MoveDialog';
import { closeDialog, showDialog } from '../state/app';
import { isWritable, library, select, tell, useLibrary } from '../state/library';
import type { Listed } from './arrange';

export function DeleteDialog({ paths }: { paths: string[] }) {
  const [doomed] = useState(() => paths.flatMap((path) => useLibrary.getState().sessions.get(path) ?? []));
  const { attempt, isBusy, refusal } = useAttempt();

  async function moveToTrash(): Promise<Refusal | void> {
    useLibrary.setState({ isDeleting: true });
    const refusals = await library()
      .moveToTrash(doomed.map(({ path }) => path))
      .finally(() => useLibrary.setState({ isDeleting: false }));
    const moved = doomed.length - refusals.length;
    const actions = [opens('Show the trash', <BackupsDialog kind="trash" />)];
    const stayed = refusals[0] && `${count(refusals.length, 'session')} could not be deleted. ${refusals[0].refused}`;
    if (moved === 0 && stayed) return { ...refusals[0]!, refused: stayed };
    closeDialog();
    const tone = stayed ? 'warn' : 'plain';
    tell(`Moved ${count(moved, 'session')} to the trash. ${stayed ?? ''}`, { tone, actions });
  }

  const main = { label: 'Move to trash', isDisabled: isBusy, run: () => attempt(moveToTrash) };
  return (
    <Dialog title={`Delete ${count(doomed.length, 'session')}`} buttons={[CANCEL]} main={main}>
      <p>
        Each session goes to the trash with its side files, and can be restored from there. Emptying the trash then
        frees {formatBytes(doomed.reduce((sum, { size }) => sum + size, 0))}.
      </p>
      {refusal}
      <Entries
        label="To be deleted"
        items={doomed}
        entryOf={(one) => ({ ...namesOf(one), badge: [formatBytes(one.size), ''] })}
      />
    </Dialog>
  );
}

export async function downloadZip(paths: string[]): Promise<void> {
  tell(`Making a zip of ${count(paths.length, 'session')}…`);
  const result = await library().zip(paths);
  if (isRefusal(result)) return tell(result.refused, { tone: 'bad' });
  download(result.zip, `claude-sessions-${new Date().toISOString().slice(0, 10)}.zip`);
  const { unread } = result;
  const leftOut =
    unread.length > 0
      ? `The zip leaves out ${count(unread.length, 'file')} that could not be read, such as ${unread[0]}. `
      : '';
  tell(`${leftOut}This backup holds the files as they are, and is not checked for secrets.`, {
    tone: leftOut ? 'warn' : 'plain',
    actions: [{ label: 'Make a copy to share', run: () => showExportMany(paths) }],
  });
}

export function SelectAll({ rows }: { rows: readonly Listed[] }) {
  const selection = useLibrary((state) => state.selection);
  const paths = rows.flatMap(({ summary }) => (summary.copy ? [] : summary.path));
  if (paths.length < 2) return null;
  return (
    <Check isOn={paths.every((path) => selection.has(path))} onChange={(isOn) => select(paths, isOn)}>
      Select all
    </Check>
  );
}

/** A selection outlasts a search or a filter, so the bar says how much of it is out of sight. */
export function SelectionBar({ rows }: { rows: readonly Listed[] }) {
  const selection = useLibrary((state) => state.selection);
  if (selection.size === 0) return null;
  const paths = [...selection];
  const unlisted = paths.length - rows.filter(({ summary }) => selection.has(summary.path)).length;
  return (
    <div className="selection-bar line" role="group" aria-label="Selected sessions">
      <span>
        <strong>{count(paths.length, 'session')} selected</strong>
        {unlisted > 0 && `, ${count(unlisted, 'of them is', 'of them are')} not in this list`}{' '}
        <Link onClick={() => select(paths, false)}>Clear</Link>
      </span>
      <button onClick={() => showExportMany(paths)}>Redact and export</button>
      <button onClick={() => downloadZip(paths)}>Back up as zip</button>
      {isWritable() && <button onClick={() => showDialog(<MoveDialog paths={paths} />)}>Move or copy</button>}
      {isWritable() && <button onClick={() => showDialog(<DeleteDialog paths={paths} />)}>Delete sessions</button>}
    </div>
  );
}
