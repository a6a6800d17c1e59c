import { useState, type ReactNode } from 'react';
import { count, formatNumber } from '../../core/text/words';
import type { BackupKind } from '../../workspace/backups/format';
import type { Work } from '../../workspace/jobs/jobs';
import type { Topic } from '../../workspace/library/activity';
import type { Flagged } from '../../workspace/library/scan';
import { BackupsDialog, purgeBackups } from '../backups/BackupsDialog';
import { NotSearched, ScrubDialog } from '../bulk/ScrubDialog';
import { CommandList } from '../commands/CommandList';
import { Headline, offered, opens } from '../common/actions';
import { Dialog } from '../common/Dialog';
import { Alert, dotted, Entries, type Entry } from '../common/lists';
import { formatTime } from '../common/places';
import { useAnswer, useAttempt, useLibraryJob } from '../common/use-worker';
import { PathVisits } from '../files/PathVisits';
import { closeDialog, showDialog, showTab, type Action } from '../state/app';
import { isWritable, library, useLibrary } from '../state/library';
import { closeLibrary, openFromLibrary } from '../state/open-library';
import { LibraryUsage } from '../usage/UsageTab';
import { CleanupDialog } from './CleanupDialog';
import { ImportDialog } from './ImportDialog';

const COPY_NAMES: Record<BackupKind, string> = { backup: 'Backup', trash: 'In the trash' };

function ScanDialog({ sought }: { sought: 'problem' | 'secret' }) {
  const sessions = useLibrary((state) => state.sessions);
  const isForSecrets = sought === 'secret';
  const { results, done, total, unread } = useLibraryJob<Flagged>(
    (onBatch, options) =>
      isForSecrets ? library().scanForSecrets(onBatch, options) : library().scanForProblems(onBatch, options),
    sought,
  );
  const [purges, setPurges] = useState(0);
  const scanOthers = ({ signal }: Work) =>
    isForSecrets && unread ? library().scanOtherFilesForSecrets({ signal }) : undefined;
  // Whatever changes a session may also have backed it up.
  const { value: others, refused, isCurrent } = useAnswer(scanOthers, [unread !== undefined, sessions.size, purges]);

  const { files = [], copies = [] } = others ?? {};
  const inFiles = files.length > 0 ? `, and in ${count(files.length, 'other file')}` : '';
  const inCopies =
    copies.length > 0 ? `, and in ${count(copies.length, 'copy', 'copies')} in backups or the trash` : '';

  async function show(path: string): Promise<void> {
    closeDialog();
    if (await openFromLibrary(path)) showTab(isForSecrets ? 'Secrets' : 'Doctor');
  }

  const { attempt, isBusy, refusal } = useAttempt();
  function purge(): void {
    if (confirm(`Remove ${count(copies.length, 'copy', 'copies')} for good? What is in the trash is then gone.`))
      void attempt(() => purgeBackups(copies.map(({ backup }) => backup)).finally(() => setPurges(purges + 1)));
  }

  const flagged = ({ count: amount, kinds }: Flagged): Entry => ({
    note: kinds,
    badge: [count(amount, sought), 'bad'],
  });
  const ofSession = (found: Flagged): Entry => ({
    ...flagged(found),
    path: found.path,
    onOpen: () => show(found.path),
  });
  const ofFile = (found: Flagged): Entry => ({ ...flagged(found), title: found.path });
  function ofCopy(found: (typeof copies)[number]): Entry {
    const { kind, at, project, sessionId } = found.backup;
    return { ...flagged(found), title: `${COPY_NAMES[kind]}, ${formatTime(at)}`, place: dotted(project, sessionId) };
  }
  const heading = (title: string, label: string, run: () => void) => (
    <Headline action={isWritable() && { label, isDisabled: isBusy, run }}>
      <h3>{title}</h3>
    </Headline>
  );

  return (
    <Dialog title={`Scan for ${sought}s`}>
      <p role="status" aria-label="Scan status">
        {unread && isCurrent
          ? `Found ${sought}s in ${formatNumber(results.length)} of ${count(total - unread.length, 'session')}${inFiles}${inCopies}.`
          : 'Scanning…'}
      </p>
      <Alert>{refused && `The backups and the other files were not scanned. ${refused}`}</Alert>
      {!unread && <progress aria-label="Scanned" value={done} max={total || 1} />}
      <Entries label={`Sessions with ${sought}s`} items={results} step={50} entryOf={ofSession} />
      {files.length > 0 && heading('In Claude Code’s other files', 'Scrub…', () => showDialog(<ScrubDialog />))}
      <Entries label="Other files with secrets" items={files} step={20} entryOf={ofFile} />
      {copies.length > 0 && heading('In backups and the trash', 'Purge these copies', purge)}
      {refusal}
      <Entries label="Copies with secrets" items={copies} step={20} entryOf={ofCopy} />
      {!!unread?.length && <h3>{count(unread.length, 'session')} could not be read in full</h3>}
      <Entries label="Not scanned" items={unread ?? []} entryOf={(path) => ({ title: path })} />
      {others && <NotSearched files={others.notRead} isHomeOpen={others.isHomeOpen} />}
    </Dialog>
  );
}

/** A dialog that first reads every session. Closing it stops the reading. */
function ReadAllDialog({ title, topic, children }: { title: string; topic: Topic; children: ReactNode }) {
  const total = useLibrary(({ sessions }) => sessions.size);
  const { value, refused, progress } = useAnswer((work) => library().gather(topic, work), topic);
  const unread = value?.unread;
  const done = Math.floor(progress * total);
  return (
    <Dialog title={title} isWide>
      <Alert tone="bad">{refused}</Alert>
      {!value && !refused && (
        <label className="field">
          <span>Reading sessions{total > 0 && `: ${formatNumber(done)} of ${formatNumber(total)}`}</span>
          <progress value={done} max={total || 1} />
        </label>
      )}
      {unread && unread.length > 0 && (
        <details className="callout warn">
          <summary>
            {count(unread.length, 'file could not be read, and is', 'files could not be read, and are')} left out
          </summary>
          <pre>{unread.slice(0, 200).join('\n')}</pre>
        </details>
      )}
      {unread && <div className={topic === 'usage' ? 'stack' : 'survey-list column'}>{children}</div>}
    </Dialog>
  );
}

const readingAll = (label: string, hint: string, topic: Topic, view: ReactNode): Action =>
  opens(
    label,
    <ReadAllDialog key={topic} title={label} topic={topic}>
      {view}
    </ReadAllDialog>,
    hint,
  );

/** What the library's menu and the palette offer. */
export const libraryActions = (): Action[] =>
  offered(
    readingAll('Find a file', 'Find the sessions that read or changed a file.', 'paths', <PathVisits />),
    readingAll(
      'Find a command',
      'Search the shell commands of all sessions.',
      'commands',
      <CommandList takesFocus api={library} />,
    ),
    readingAll('Usage of all sessions', 'Tokens and cost by session, project and day.', 'usage', <LibraryUsage />),
    opens('Scan all for problems', <ScanDialog sought="problem" />, 'Find the sessions that would not resume whole.'),
    opens('Scan all for secrets', <ScanDialog sought="secret" />, 'Find the sessions that hold keys or passwords.'),
    opens('Automatic cleanup', <CleanupDialog />, 'See what Claude Code will soon delete, and archive your sessions.'),
    isWritable() && [
      opens('Scrub a leaked value', <ScrubDialog />, 'Take a key or a password out of all of Claude Code’s files.'),
      opens('Import a session', <ImportDialog />, 'Add a teammate’s file to a project.'),
      opens('Backups', <BackupsDialog kind="backup" />, 'Restore a session to how it was before a save.'),
      opens('Trash', <BackupsDialog kind="trash" />, 'Restore deleted sessions, or empty the trash.'),
    ],
    { label: 'Close the library', hint: 'Stop reading and watching this folder.', run: closeLibrary },
  );
