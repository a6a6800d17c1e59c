import { useState } from 'react';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { count, formatBytes } from '../../core/text/words';
import type { Backup } from '../../workspace/backups/backups';
import type { BackupKind } from '../../workspace/backups/format';
import type { ListedBackup } from '../../workspace/library/folder-changes';
import { Link } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { dotted, Entries, type Entry } from '../common/lists';
import { useAnswer, useAttempt } from '../common/use-worker';
import { CompareDialog } from '../compare/CompareDialog';
import { dismiss, showDialog } from '../state/app';
import { library, refreshCopies, useLibrary } from '../state/library';
import { openFromLibrary } from '../state/open-library';

/** The topic of the notice that a session's backups hold what was taken out of it. */
export const backupsTopic = (session: string): string => `backups of ${session}`;

export async function purgeBackups(copies: Backup[]): Promise<Refusal | undefined> {
  const refusal = await library().purge(copies);
  const left = new Set((await library().listBackups('backup')).map(({ session }) => session));
  for (const { session } of copies) if (!left.has(session)) dismiss(backupsTopic(session));
  dismiss('library');
  void refreshCopies();
  return refusal;
}

const WORDS = {
  backup: {
    title: 'Backups',
    about:
      'Each save first copies the whole session. Suture keeps a session’s first backup and its last 10, up to 2 GB for a project.',
    none: 'There are no backups.',
    noun: 'backup',
    purgeAll: 'Purge all',
  },
  trash: {
    title: 'Trash',
    about:
      'Deleted sessions stay here until you empty the trash, and so does the original of each moved session. Backups from their saves stay until you purge them under Backups.',
    none: 'The trash is empty.',
    noun: 'session',
    purgeAll: 'Empty the trash',
  },
};

const sizeOf = (copies: readonly ListedBackup[]): string =>
  formatBytes(copies.reduce((sum, { size }) => sum + size, 0));
const nameOf = ({ manifest, sessionId }: ListedBackup): string => manifest?.title || sessionId;

const factsOf = ({ at, size, manifest }: ListedBackup): string =>
  dotted(
    new Date(at).toLocaleString(),
    formatBytes(size),
    manifest ? count(manifest.files.length, 'file') : 'unfinished, or from a later release',
    manifest?.movedTo && `moved to ${manifest.movedTo.project}`,
  );

async function compareWith({ session, path }: ListedBackup): Promise<void> {
  if (await openFromLibrary(session)) showDialog(<CompareDialog first={path} />);
}

export function BackupsDialog({ kind }: { kind: BackupKind }) {
  const words = WORDS[kind];
  const sessions = useLibrary((state) => state.sessions);
  const [changes, setChanges] = useState(0);
  const [said, setSaid] = useState('');
  const [doomed, setDoomed] = useState<ListedBackup[]>();
  const [asked, setAsked] = useState<{ backup: ListedBackup; question: string }>();
  const { value: copies } = useAnswer(() => library().listBackups(kind), [kind, changes]);
  const { attempt, isBusy, refusal } = useAttempt();

  const change = (work: () => Promise<Refusal | string>): Promise<void> =>
    attempt(async () => {
      const result = await work();
      setSaid(isRefusal(result) ? '' : result);
      setDoomed(undefined);
      setChanges(changes + 1);
      return isRefusal(result) ? result : undefined;
    });

  async function restore(backup: ListedBackup, overLaterWork = false): Promise<Refusal | string> {
    dismiss('library');
    setAsked(undefined);
    const result = await library().restore(backup, overLaterWork);
    if (!isRefusal(result)) return [`Restored “${nameOf(backup)}”.`, ...result.notes.map(({ text }) => text)].join(' ');
    if (!['changed-since-backup', 'holds-removed-text'].includes(result.code)) return result;
    setAsked({ backup, question: result.refused });
    return '';
  }

  const question = doomed && (
    <>
      <p className="question">
        Remove {count(doomed.length, words.noun)} for good, and free {sizeOf(doomed)}?
      </p>
      <button autoFocus onClick={() => setDoomed(undefined)}>
        Cancel
      </button>
    </>
  );
  const purgeAll = !doomed &&
    !!copies?.length && { label: `${words.purgeAll} and free ${sizeOf(copies)}`, run: () => setDoomed(copies) };
  const canCompare = ({ manifest, session }: ListedBackup) => kind === 'backup' && manifest && sessions.has(session);
  const entryOf = (backup: ListedBackup): Entry => ({
    title: nameOf(backup),
    place: dotted(backup.project, backup.sessionId),
    note: factsOf(backup),
    actions: [
      canCompare(backup) && { label: 'Compare', isDisabled: isBusy, run: () => compareWith(backup) },
      { label: 'Restore', isDisabled: isBusy || !backup.manifest, run: () => change(() => restore(backup)) },
      { label: 'Purge', isDisabled: isBusy, run: () => setDoomed([backup]) },
    ],
  });
  const purge = () => change(async () => (await purgeBackups(doomed!)) ?? `Freed ${sizeOf(doomed!)}.`);
  const main = doomed && { label: 'Remove for good', isDisabled: isBusy, run: purge };
  return (
    <Dialog title={words.title} buttons={[purgeAll]} footer={question} main={main}>
      <p className="muted">
        {words.about} All of these are in each project’s <code>.suture-backups</code> folder.
      </p>
      {refusal}
      {asked && (
        <p className="callout warn" role="alert">
          {asked.question} Suture keeps a copy of whatever a restore replaces.{' '}
          <Link disabled={isBusy} onClick={() => change(() => restore(asked.backup, true))}>
            Restore anyway
          </Link>
        </p>
      )}
      <p role="status">
        {said} {copies?.length === 0 && words.none}
      </p>
      <Entries label={words.title} items={copies ?? []} step={30} entryOf={entryOf} />
    </Dialog>
  );
}
