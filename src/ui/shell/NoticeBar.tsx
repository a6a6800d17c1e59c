import { download } from '../../browser/download';
import { sessionIdOf } from '../../core/common/paths';
import { isRefusal } from '../../core/common/sentences';
import { CARRY_CONFLICT } from '../../core/document/conflict';
import type { Box, TypedText } from '../../workspace/tools/typed-text';
import type { WorkOffer } from '../../workspace/unsaved/waiting-work';
import { Buttons, CloseButton, offered } from '../common/actions';
import { CopyButton } from '../common/Copy';
import { Dialog } from '../common/Dialog';
import { formatTime } from '../common/places';
import { showRename } from '../library/RenameDialog';
import {
  adopt,
  closeDialog,
  dismiss,
  engine,
  notify,
  showDialog,
  useApp,
  useNotices,
  type Action,
  type Notice,
} from '../state/app';
import { adoptChange, useConversation } from '../state/change';
import { carryChanges, ownVersion } from '../state/follow';
import { discardTyped, goOnTyping, restoreWork } from '../state/unsaved-work';
import { showBrief, showNote, SummaryDialog } from '../steer/text-dialogs';
import { describeWork, tellDiscarded } from '../unsaved/StoredWork';

/** A line under the header. */
const NoticeLine = ({ text, tone = 'plain', actions = [], topic }: Partial<Notice>) => (
  <div className={`notice line ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
    <span>{text}</span>
    <Buttons actions={actions.map(({ label, run }) => ({ label, run: () => (topic && dismiss(topic), run()) }))} />
    {topic && <CloseButton label="Dismiss" onClick={() => dismiss(topic)} />}
  </div>
);

// These follow from the session's state, so each goes when its cause does.

async function discardWork({ isInUse }: WorkOffer): Promise<void> {
  adopt(await engine().discardWork());
  if (!isInUse) tellDiscarded(async () => adopt(await engine().undoDiscard()));
}

async function discardChanges(revision: number): Promise<void> {
  const rescue = await ownVersion();
  const result = await engine().discardChanges(revision);
  adoptChange(result);
  if (isRefusal(result)) return;
  notify('Your changes were discarded, and you now see the version on disk.', {
    topic: 'discarded',
    actions: [{ label: 'Download your version', run: rescue }],
  });
}

function Waiting({ offer, name }: { offer: WorkOffer; name: string }) {
  const { savedAt, isFileChanged, isInUse, hasConflict } = offer;
  const what = `${describeWork(offer)} from ${isInUse ? 'another tab, ' : ''}${formatTime(savedAt)}`;
  const text = hasConflict
    ? `Your earlier work (${what}) cannot be restored, because the same lines have been changed again. Suture still keeps that work. If you made the newer change, undo it and try again.`
    : `This file has unsaved work: ${what}.${isFileChanged ? ' The file has changed since.' : ''}`;
  const save = async () => download(await engine().exportWork(), `${sessionIdOf(name)}.changes.txt`);
  const actions = offered<Action>(
    { label: hasConflict ? 'Try again' : 'Restore changes', run: () => restoreWork().then(showTypedText) },
    hasConflict && { label: 'Download the changed lines', run: save },
    { label: isInUse ? 'Leave them there' : 'Discard them', run: () => discardWork(offer) },
  );
  return <NoticeLine text={text} tone={hasConflict ? 'warn' : 'plain'} actions={actions} />;
}

function Newer({ hasConflict, revision }: { hasConflict: boolean; revision: number }) {
  const discard = { label: 'Discard my changes', run: () => discardChanges(revision) };
  const rescue = { label: 'Download your version', run: async () => (await ownVersion())() };
  if (hasConflict) return <NoticeLine text={CARRY_CONFLICT.text} tone="bad" actions={[rescue, discard]} />;
  const text = 'This session has changed on disk, and you have changes that are not saved.';
  return (
    <NoticeLine text={text} tone="warn" actions={[{ label: 'Carry my changes over', run: carryChanges }, discard]} />
  );
}

function WorkNotices() {
  const session = useApp((state) => state.session);
  if (!session) return null;
  const { waiting, name, disk, changedLines, revision } = session;
  return (
    <>
      {waiting && <Waiting offer={waiting} name={name} />}
      {changedLines > 0 && (disk === 'newer' || disk === 'conflict') && (
        <Newer hasConflict={disk === 'conflict'} revision={revision} />
      )}
    </>
  );
}

// The way back to text that was typed and not applied, whichever box it was typed into.

function HomelessText({ typed: { key, text } }: { typed: TypedText }) {
  const discard = { label: 'Discard it', run: () => discardTyped(key).then(closeDialog) };
  return (
    <Dialog title="Text that was not applied" buttons={[discard]} footer={<CopyButton text={text} />}>
      <p>The row that you typed this for is no longer in the conversation. You can still copy the text.</p>
      <pre className="code">{text}</pre>
    </Dialog>
  );
}

/** Gives whether the box can still be shown. */
async function showBox(box: Box): Promise<boolean> {
  if (box.kind === 'note') await showNote(box.after);
  else if (box.kind === 'brief') await showBrief();
  else if (box.kind === 'title') await showRename();
  else {
    const selection = [{ line: box.first }, { line: box.last }];
    const turns = await engine().turnsToSummarise(selection);
    if (isRefusal(turns) || turns.first !== box.first || turns.last !== box.last) return false;
    showDialog(<SummaryDialog selection={selection} />);
  }
  return true;
}

/** Shows the text that was begun last. */
async function showTypedText(): Promise<void> {
  const last = (await engine().typedTexts()).at(-1);
  if (!last) return;
  const isShown = last.box ? await showBox(last.box) : last.target && (await goOnTyping(last.target));
  if (!isShown) showDialog(<HomelessText typed={last} />);
}

function TypedTextNotice() {
  const isWaiting = useApp(({ session, dialog }) => !!session?.typedTexts && !dialog);
  const isEditing = useConversation(({ editing }) => editing !== undefined);
  if (!isWaiting || isEditing) return null;
  const actions = [
    { label: 'Show the text', run: showTypedText },
    { label: 'Discard it', run: discardTyped },
  ];
  return <NoticeLine text="You typed text that is not applied yet." actions={actions} />;
}

function Opening() {
  const opening = useApp((state) => state.opening);
  if (!opening) return null;
  return (
    <div className="notice line">
      <span className="clamp">
        {opening.verb} {opening.name}
      </span>
      <progress aria-label={opening.verb} value={opening.fraction} />
      <button onClick={() => opening.controller.abort()}>Cancel</button>
    </div>
  );
}

export function NoticeBar() {
  const notices = useNotices((state) => state.notices);
  return (
    <section aria-label="Notices">
      <Opening />
      <WorkNotices />
      <TypedTextNotice />
      {notices.map((notice) => (
        <NoticeLine key={notice.topic} {...notice} />
      ))}
    </section>
  );
}
