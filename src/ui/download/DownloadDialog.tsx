import { useState } from 'react';
import { download } from '../../browser/download';
import { downloadPath, resumeDownloadCommand } from '../../core/text/shell-commands';
import { count, formatBytes, listOf } from '../../core/text/words';
import type { ExportFormat, ExportOptions } from '../../workspace/export/make-export';
import { Link } from '../common/actions';
import { ShellCommands } from '../common/Copy';
import { Dialog, TabLink } from '../common/Dialog';
import { ChangedLines } from '../common/Diff';
import { Choice } from '../common/fields';
import { useAnswer } from '../common/use-worker';
import { MissingSideFiles } from '../secrets/findings';
import { engine, useApp, useSession } from '../state/app';
import { useProjectPath } from '../state/library';
import { UnappliedText } from '../unsaved/StoredWork';

/** Downloads the export, or for GitHub puts it on the clipboard. */
async function giveAway(options: ExportOptions): Promise<void> {
  const file = engine().exportFile(options);
  if (options.format !== 'github') return download((await file).content, (await file).name);
  // Safari takes only a write that starts during the click, so it is handed the promise.
  const text = file.then(({ content }) => new Blob([content], { type: 'text/plain' }));
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
}

interface Props {
  options: ExportOptions;
  label: string;
  isPrimary?: boolean;
  isDisabled?: boolean;
  onDone?: () => void;
}

/** Gives an export away, and says that it did. */
export function ExportButton({ options, label, isPrimary = true, isDisabled, onDone }: Props) {
  const key = JSON.stringify([options, useSession().revision]);
  const [outcome, setOutcome] = useState<{ key: string; text: string }>();
  async function give(): Promise<void> {
    try {
      await giveAway(options);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      return setOutcome({ key, text: 'The browser did not allow copying. Download the Markdown instead.' });
    }
    setOutcome({ key, text: options.format === 'github' ? 'Copied. Paste it into a comment.' : '' });
    onDone?.();
  }
  return (
    <>
      <small aria-live="polite">{outcome?.key === key && outcome.text}</small>
      <button className={isPrimary ? 'primary' : undefined} disabled={isDisabled} data-autofocus onClick={give}>
        {label}
      </button>
    </>
  );
}

const LISTED_CHANGES = 10;

export const RESUMES = <p className="callout good">Doctor finds nothing that would keep this session from resuming.</p>;

export function DoctorVerdict() {
  const { problems, hasConversation, about } = useSession();
  if (!about.abilities.canCheck) return null;
  if (!hasConversation)
    return <p className="callout warn">This file holds no conversation, so there is nothing to resume.</p>;
  if (!problems) return RESUMES;
  return (
    <p className="callout bad">
      Doctor finds {count(problems, 'problem')}, so this copy may not resume as shown. <TabLink tab="Doctor" />
    </p>
  );
}

export function ChangeSummary() {
  const { size, changedLines, revision } = useSession();
  const { value: changes = [] } = useAnswer(() => engine().changes(0, LISTED_CHANGES), revision);
  if (changedLines === 0) return <p>Nothing is changed: the copy is the same file, byte for byte.</p>;
  const summary = `${count(changedLines, 'line')} changed. Every other byte of the ${formatBytes(size)} is as it was.`;
  return <ChangedLines summary={summary} first={changes} total={changedLines} />;
}

/** For an agent whose files are never replaced. A repaired copy has an id of its own, by which the agent resumes it. */
function ResumeBesideOriginal() {
  const { name, about, revision } = useSession();
  const { value: command } = useAnswer(() => engine().resumeCopyCommand(downloadPath(name)), revision);
  const { agent, whyNot } = about.abilities;
  if (!command) return <p className="muted">{whyNot.saveInPlace.text}</p>;
  const note = `This puts the copy among ${agent}’s sessions, beside the original. If your browser saved the copy under another name or in another folder, change the path.`;
  return <ShellCommands steps={[{ title: 'After downloading, resume the copy', command, note }]} />;
}

function ResumeSteps() {
  const { name, about } = useSession();
  const command = resumeDownloadCommand(useProjectPath(), name);
  if (!about.abilities.canSaveInPlace) return <ResumeBesideOriginal />;
  const note =
    'Claude Code continues the copy as a new session. If your browser saved the copy under another name or in another folder, change the path.';
  return (
    <>
      <ShellCommands steps={[{ title: 'After downloading, resume the copy', command, note }]} />
      <p className="muted">
        To replace the original session instead, open its folder in Suture and press <strong>Save in place</strong>, or
        run <code>session-suture import FILE</code> on the copy. Both make a backup first.
      </p>
    </>
  );
}

/** The side files that a session file or a zip does not hold. */
export function SideFilesLeftOut({ options: { format, withoutFiles = [] } }: { options: ExportOptions }) {
  const { sideFiles } = useSession();
  return (
    <>
      <MissingSideFiles />
      {format === 'jsonl' && sideFiles.length > 0 && (
        <p className="muted">
          This leaves out {count(sideFiles.length, 'side file')}. The zip has them, with your changes.
        </p>
      )}
      {format === 'zip' && withoutFiles.length > 0 && <p className="muted">Left out: {listOf(withoutFiles)}.</p>}
    </>
  );
}

export function useSessionFormats(): Partial<Record<ExportFormat, string>> {
  return { jsonl: 'Session file', ...(useSession().sideFiles.length > 0 && { zip: 'Zip with side files' }) };
}

/** The session with the user's changes, for the user. What is meant for others comes from Share. */
export function DownloadDialog({ onShare }: { onShare: () => void }) {
  const { problems = 0, revision } = useSession();
  const [format, setFormat] = useState<ExportFormat>('jsonl');
  const formats = useSessionFormats();
  const footer = (
    <ExportButton
      options={{ format }}
      label={problems > 0 ? 'Download anyway' : 'Download copy'}
      onDone={() => useApp.setState({ savedRevision: revision })}
    />
  );
  return (
    <Dialog title="Download this session" footer={footer}>
      <UnappliedText />
      <p>
        This copy is for yourself, and it may hold secrets and names. For other people, or for a document,{' '}
        <Link onClick={onShare}>make a redacted copy</Link>.
      </p>
      {formats.zip && <Choice label="Format" options={formats} chosen={format} onChange={setFormat} />}
      <DoctorVerdict />
      <SideFilesLeftOut options={{ format }} />
      <ChangeSummary />
      {format === 'jsonl' && <ResumeSteps />}
    </Dialog>
  );
}
