import { useState } from 'react';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import { count, listOf } from '../../core/text/words';
import { BackupsDialog, backupsTopic, purgeBackups } from '../backups/BackupsDialog';
import { Link, opens } from '../common/actions';
import { CANCEL, Dialog, TabLink } from '../common/Dialog';
import { Check } from '../common/fields';
import { Points } from '../common/lists';
import { useAnswer, useAttempt } from '../common/use-worker';
import { ChangeSummary, RESUMES } from '../download/DownloadDialog';
import { adopt, closeDialog, engine, useApp, useSession } from '../state/app';
import { carryChanges } from '../state/follow';
import { isSubagent, library, openOrigin, tell, titleOf, useLibrary, write } from '../state/library';
import { UnappliedText } from '../unsaved/StoredWork';

async function purgeBackupsOf(path: string): Promise<void> {
  const purged = await write(async () => {
    const backups = (await library().listBackups('backup')).filter(({ session }) => session === path);
    return (await purgeBackups(backups)) ?? backups.length;
  });
  if (purged !== undefined) tell(`Purged this session’s ${count(purged, 'backup')}.`);
}

function announce(path: string, isRedacted: boolean, missed: string[]): void {
  const showBackups = opens('Show backups', <BackupsDialog kind="backup" />);
  if (!isRedacted) return tell('Saved in place. The version before it is in the backups.', { actions: [showBackups] });
  const gap = missed.length > 0 ? ` So may ${listOf(missed)}, which could not be read.` : '';
  tell(`Saved in place. This session’s backups still hold what you took out.${gap}`, {
    topic: backupsTopic(path),
    tone: 'warn',
    actions: [{ label: 'Purge its backups', run: () => purgeBackupsOf(path) }, showBackups],
  });
}

/** Writes the open session's changes over its files. The caller has asked for leave to write. */
export async function saveInPlace(): Promise<Refusal | undefined> {
  const path = openOrigin()?.path;
  const opened = useApp.getState().opened!;
  const session = opened.worker.part('session');
  const result = await session.save();
  const state = isRefusal(result) ? await session.follow() : result.state;
  if (useApp.getState().opened === opened) adopt(state);
  if (useLibrary.getState().opened) await library().refresh(path);
  if (!isRefusal(result)) announce(path!, result.tookTextOut, result.unread);
  // The dialog that would show this may have been closed meanwhile.
  else if (!useApp.getState().dialog) tell(`Not saved. ${result.refused}`, { tone: 'bad' });
  return isRefusal(result) ? result : undefined;
}

const PROBLEMS_LISTED = 5;

function Verdict({ introduced }: { introduced: string[] }) {
  const { problems = 0 } = useSession();
  if (introduced.length + problems === 0) return RESUMES;
  if (introduced.length === 0)
    return <p className="callout warn">Doctor finds {count(problems, 'problem')} that your changes did not cause.</p>;
  return (
    <div className="callout bad">
      Your changes cause {count(introduced.length, 'problem')}, so they cannot be saved in place. Fix or undo them
      first. <TabLink tab="Doctor" />
      <Points points={introduced.slice(0, PROBLEMS_LISTED)} />
    </div>
  );
}

/** The sessions of which the user has said, since the page was loaded, that no client has them open. */
const saidToBeClosed = new Set<string | undefined>();

/** A page cannot set a file's time, and Claude Code continues the session with the newest. */
function ContinueNotice({ path }: { path: string }) {
  const sessions = useLibrary((state) => state.sessions);
  const own = sessions.get(path);
  const newer = [...sessions.values()].filter(
    (other) => own && other.folder === own.folder && !isSubagent(other) && other.modified > own.modified,
  );
  const [newest] = newer.sort((a, b) => b.modified - a.modified);
  if (!newest) return null;
  return (
    <p className="callout warn">
      Saving makes this the newest session of its project, so <code>claude --continue</code> will open it instead of “
      {titleOf(newest)}”. A page cannot keep a file’s time, but the command line does.
    </p>
  );
}

export function SaveDialog() {
  const { revision, changedLines, isRedacted, sideFiles, disk } = useSession();
  const { value: introduced, isCurrent } = useAnswer(() => engine().introducedProblems(), revision);
  const { attempt, isBusy, refusal } = useAttempt();
  const origin = openOrigin();
  const isBehind = !isBusy && disk !== 'same';
  // The clients' files lie beside `projects`, so they can be read only if the folder around it is open.
  const [mustAsk] = useState(origin?.library.handle === origin?.library.root && !saidToBeClosed.has(origin?.path));
  const [isClosed, setClosed] = useState(!mustAsk);
  const canSave = isClosed && isCurrent && introduced?.length === 0 && changedLines > 0 && !isBusy && !isBehind;

  async function save() {
    const { dialog } = useApp.getState();
    if (mustAsk) saidToBeClosed.add(origin?.path);
    const refused = await saveInPlace();
    if (!refused && useApp.getState().dialog === dialog) closeDialog();
    return refused;
  }

  const main = { label: isBusy ? 'Saving…' : 'Back up and save', isDisabled: !canSave, run: () => attempt(save) };
  return (
    <Dialog title="Save in place" buttons={[!isBusy && CANCEL]} main={main}>
      <p>
        This replaces <code>{origin?.path}</code>
        {sideFiles.length > 0 && ', and any side file that you changed,'} after making a backup.
      </p>
      <UnappliedText />
      {introduced && <Verdict introduced={introduced} />}
      {changedLines > 0 ? <ChangeSummary /> : <p>Nothing is changed, so there is nothing to save.</p>}
      {isRedacted && <p>The backup will hold what you took out. You can purge it after saving.</p>}
      {origin && changedLines > 0 && <ContinueNotice path={origin.path} />}
      {mustAsk && (
        <Check
          isOn={isClosed}
          onChange={setClosed}
          hint="If Claude Code has this session open, your changes or the conversation can be lost. Open the folder ~/.claude instead, and Suture can check this for you."
        >
          No Claude Code has this session open
        </Check>
      )}
      {refusal}
      {isBehind && changedLines > 0 && (
        <p className="callout warn">
          The file on disk is newer than the one you changed, and saving would lose what was added.{' '}
          <Link onClick={() => (closeDialog(), carryChanges())}>Carry my changes over</Link>
        </p>
      )}
    </Dialog>
  );
}
