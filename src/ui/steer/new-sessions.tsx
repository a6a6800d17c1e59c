import { useState } from 'react';
import { newId } from '../../browser/new-id';
import type { Refusal } from '../../core/common/sentences';
import { describeTally } from '../../core/conversation/about';
import type { Target } from '../../core/conversation/places';
import { importCommand, resumeCommand } from '../../core/text/shell-commands';
import { count, formatBytes } from '../../core/text/words';
import type { Branch } from '../../workspace/tools/branches';
import { opens } from '../common/actions';
import { ShellCommands } from '../common/Copy';
import { Dialog, WaitingDialog } from '../common/Dialog';
import { Points } from '../common/lists';
import { useAnswer } from '../common/use-worker';
import { RESUMES } from '../download/DownloadDialog';
import { downloadAndWarn } from '../download/unredacted';
import { engine, useSession } from '../state/app';
import { canSaveBeside, library, openOrigin, useProjectPath, write } from '../state/library';

interface Props {
  title: string;
  make: (request: { sessionId: string; project: string | undefined }) => Promise<Branch | Refusal>;
  /** What the new session is called in buttons, and where it ends. */
  noun: string;
  ending?: string;
  regenerates?: boolean;
}

function NewSessionDialog({ title, make, noun, ending = '', regenerates }: Props) {
  const project = useProjectPath();
  const [sessionId] = useState(newId);
  const [isSaved, setSaved] = useState(false);
  const { value: branch, refused } = useAnswer(() => make({ sessionId, project }), sessionId);
  if (!branch) return <WaitingDialog title={title} says={refused ?? `Working out the ${noun}…`} />;

  const { file, command, notes } = branch;
  const name = `${sessionId}.jsonl`;
  const add = { title: `After downloading, add the ${noun} to your history`, command: importCommand(name, project) };
  const resume = { title: regenerates ? 'Send the prompt again' : 'Resume it', command };
  const saveBeside = () => library().addBeside(openOrigin()!.path, name, file!.content, file!.sides);
  const save = async () => setSaved((await write(saveBeside)) !== undefined);
  const zip = async () => downloadAndWarn(await engine().zipOfNewSession(sessionId, file!), `${sessionId}.zip`);
  const buttons = file && [
    canSaveBeside() && { label: isSaved ? 'Saved' : 'Save beside the source', isDisabled: isSaved, run: save },
    file.sides.length > 0 && { label: 'Download zip', run: zip },
  ];
  const points = [
    file
      ? `A new session of ${formatBytes(file.content.size)}${ending}. ${describeTally(file.tally)}`
      : 'This is the first prompt, so you only need to start a new session.',
    `This session${ending ? ' and its later turns stay as they are' : ' stays as it is'}.`,
    !!file?.sides.length && `The new session needs ${count(file.sides.length, 'side file')}, which the zip holds too.`,
    regenerates && 'Suture calls no model. The command below sends the prompt again.',
  ];
  const main = file && { label: `Download ${noun}`, run: () => downloadAndWarn(file.content, name) };
  return (
    <Dialog title={title} buttons={buttons} main={main}>
      <Points points={[...points, ...notes]} />
      {file && file.problems > 0 && (
        <p className="callout bad">
          Doctor finds {count(file.problems, 'problem')} in the new {noun}. Fix this session first.
        </p>
      )}
      <ShellCommands steps={file && !isSaved ? [add, resume] : [resume]} />
    </Dialog>
  );
}

export const BranchDialog = ({ turn, regenerates = false }: { turn: number; regenerates?: boolean }) => (
  <NewSessionDialog
    title={regenerates ? 'Regenerate this answer' : 'Branch from this turn'}
    make={async (request) => await engine().branch({ ...request, turn, regenerates })}
    noun="branch"
    ending={regenerates ? ' that ends just before this prompt' : ' that ends with this turn'}
    regenerates={regenerates}
  />
);

export const ExcerptDialog = ({ selection }: { selection: Target[] }) => (
  <NewSessionDialog
    title="New session from selection"
    make={async (request) => await engine().excerpt({ ...request, selection })}
    noun="session"
  />
);

function ConvertDialog() {
  const { realCwd } = useSession().about;
  const [sessionId] = useState(newId);
  const { value: made, refused } = useAnswer(async () => await engine().convert(sessionId), sessionId);
  if (!made) return <WaitingDialog title={CONTINUE.label} says={refused ?? 'Making the session…'} />;

  const { content, tally, problems, notCarried } = made;
  const name = `${sessionId}.jsonl`;

  return (
    <Dialog title={CONTINUE.label} main={{ label: 'Download session', run: () => downloadAndWarn(content, name) }}>
      <p>
        A new Claude Code session of {formatBytes(content.size)}, with the conversation as Codex would send it.{' '}
        {describeTally(tally)} The rollout stays as it is.
      </p>
      {problems[0] && <p className="callout bad">{problems[0]} To repair the new session, open it in Suture.</p>}
      {!problems[0] && RESUMES}
      {notCarried.length > 0 && <h3>Not carried over</h3>}
      <Points label="Not carried over" points={notCarried} />
      <ShellCommands
        steps={[
          { title: 'After downloading, add the session to your history', command: importCommand(name) },
          { title: 'Resume it', command: resumeCommand(realCwd, sessionId) },
        ]}
      />
    </Dialog>
  );
}

export const CONTINUE = opens('Continue in Claude Code', <ConvertDialog />);
