import { limitsOf } from '../../core/conversation/about';
import { NOT_CONTINUED, whereaboutsOf, type Status } from '../../core/library/whereabouts';
import { newSessionCommand, resumeCommand } from '../../core/text/shell-commands';
import type { Summary } from '../../workspace/library/library';
import { Headline, offered, opens } from '../common/actions';
import { ShellCommands } from '../common/Copy';
import { Dialog } from '../common/Dialog';
import { spaced } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { MoveDialog } from '../move/MoveDialog';
import { SaveDialog } from '../save/SaveDialog';
import { closeDialog, showDialog, type Action } from '../state/app';
import { apply } from '../state/change';
import { bringBack, isSubagent, isWritable, library, select } from '../state/library';
import { chooseFromLibrary, openFromLibrary } from '../state/open-library';
import { CONTINUE } from '../steer/new-sessions';
import type { Project } from './arrange';
import { ImportDialog } from './ImportDialog';
import { showRename } from './RenameDialog';
import { DeleteDialog, downloadZip } from './Selection';

const BADGES: Record<Status, string> = {
  listed: '',
  hidden: 'Hidden',
  archived: 'Archived',
  trashed: 'In the trash',
  'prompts-only': 'Prompts only',
};

export function StatusBadges({ summary }: { summary: Summary }) {
  const { status, reason, explanation } = whereaboutsOf(summary);

  return (
    <>
      {status !== 'listed' && reason !== 'subagent' && (
        <span className="badge" title={explanation}>
          {reason === 'set-aside' ? 'Set aside' : BADGES[status]}
        </span>
      )}
      {summary.twins && <span className="badge warn">Id used twice</span>}
    </>
  );
}

async function showInPicker({ path }: Summary): Promise<void> {
  closeDialog();
  if ((await chooseFromLibrary(path)) && (await apply({ kind: 'fix-error', error: NOT_CONTINUED })))
    showDialog(<SaveDialog />);
}

function wayBackOf(summary: Summary): Action | undefined {
  const { path, copy, hidden } = summary;
  if (copy === 'prompts') return { label: 'Read the prompts', run: () => chooseFromLibrary(path) };
  if (!isWritable()) return undefined;
  if (copy || hidden === 'set-aside') return { label: 'Restore', run: () => bringBack(summary) };
  if (summary.canBeShown) return { label: 'Show it in the picker', run: () => showInPicker(summary) };
  if (hidden !== 'file-name') return undefined;
  return opens('Copy it under a new id', <MoveDialog paths={[path]} />);
}

/** Why Claude Code's picker does not show a session, with the way back. `showsCommand` adds its resume command. */
export function WayBack({ summary, showsCommand }: { summary: Summary; showsCommand?: boolean }) {
  const { id, project, hidden, canBeShown, twins } = summary;
  const words = spaced(whereaboutsOf(summary).explanation, twins);
  if (!words) return null;

  const resumesById = canBeShown || hidden === 'loop' || hidden === 'relocated';
  return (
    <div className="way-back callout stack">
      <Headline action={wayBackOf(summary)}>
        <p>{words}</p>
      </Headline>
      {showsCommand && resumesById && <ShellCommands steps={[{ command: resumeCommand(project, id) }]} />}
    </div>
  );
}

function OwnCommandsDialog({ summary: { agent, path } }: { summary: Summary }) {
  const { value: steps } = useAnswer(() => library().ownCommands(path), path);
  return (
    <Dialog title={`${agent}’s own commands`}>
      <p className="muted">{limitsOf({ agent: agent! }).saveInPlace.text}</p>
      {steps && <ShellCommands steps={steps} />}
    </Dialog>
  );
}

const CONTINUATION = 'You were interrupted. Check what state the last step left things in, then carry on.';

const UnknownFolder = () => (
  <p className="muted">No session records this project’s path. Run the command in the project’s folder.</p>
);

function ResumeDialog({ summary }: { summary: Summary }) {
  const { path, id, project } = summary;
  const { value: facts, isCurrent } = useAnswer(() => library().checked(path), path);
  return (
    <Dialog title="Resume this session">
      <WayBack summary={summary} />
      {facts?.isInterrupted && (
        <p>This session stopped in the middle of a turn, so the command also asks the model to carry on.</p>
      )}
      {isCurrent ? (
        <ShellCommands
          steps={[{ command: resumeCommand(project, id, facts?.isInterrupted ? CONTINUATION : undefined) }]}
        />
      ) : (
        <p className="muted">Checking how the session ended…</p>
      )}
      {!project && <UnknownFolder />}
    </Dialog>
  );
}

function NewSessionDialog({ project }: { project: string | undefined }) {
  return (
    <Dialog title="Start a new session">
      <ShellCommands steps={[{ command: newSessionCommand(project) }]} />
      {!project && <UnknownFolder />}
    </Dialog>
  );
}

export function sessionMenu(summary: Summary): Action[] {
  const { path, copy, isReadOnly } = summary;
  const afterOpening = (run: () => unknown) => async () => (await openFromLibrary(path)) && run();
  if (copy)
    return offered(wayBackOf(summary), copy !== 'prompts' && { label: 'Read it', run: () => openFromLibrary(path) });
  const canChange = isWritable() && !isReadOnly;
  return offered(
    wayBackOf(summary),
    isReadOnly && opens('Resume, fork, archive or delete', <OwnCommandsDialog summary={summary} />),
    isReadOnly && { ...CONTINUE, run: afterOpening(CONTINUE.run) },
    !isReadOnly && !isSubagent(summary) && opens('Resume command', <ResumeDialog summary={summary} />),
    !isReadOnly && { label: 'Rename', run: afterOpening(showRename) },
    { label: 'Back up as zip', run: () => downloadZip([path]) },
    canChange && !isSubagent(summary) && opens('Move or copy', <MoveDialog paths={[path]} />),
    canChange && opens('Delete', <DeleteDialog paths={[path]} />),
  );
}

export function projectMenu({ label, sessions }: Project): Action[] {
  const live = sessions.filter(({ copy }) => !copy);
  const pathsOf = (some: Summary[]): string[] => some.map(({ path }) => path);
  const movable = pathsOf(live.filter((one) => !isSubagent(one) && !one.isReadOnly));
  return offered(
    opens('New session command', <NewSessionDialog project={sessions[0]!.project} />),
    { label: 'Select its sessions', run: () => select(pathsOf(live), true) },
    isWritable() &&
      live.some(({ isReadOnly }) => !isReadOnly) && [
        opens('Import a session', <ImportDialog into={label} />),
        opens('Move or copy its sessions', <MoveDialog paths={movable} />),
      ],
  );
}
