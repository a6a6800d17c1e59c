// Tells the open session when the library has seen its files change, and shows what came of that.
import { download } from '../../browser/download';
import { sessionIdOf } from '../../core/common/paths';
import { isRefusal } from '../../core/common/sentences';
import { adopt, dismiss, engine, hasUnsavedWork, notify, useApp, type Opened } from './app';
import { adoptChange, useConversation } from './change';
import { hasHandle, library, openOrigin, useLibrary } from './library';
import { closeSession } from './open';
import { openFromLibrary } from './open-library';
import { goOnTyping } from './unsaved-work';

const NEAR_THE_END = 40;

function isAtTheEnd(): boolean {
  const list = document.querySelector('main .paged');
  return list !== null && list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
}

/** The session with its changes, taken now, as a function that downloads it later. */
export async function ownVersion(): Promise<() => void> {
  const { name, sideFiles } = useApp.getState().session!;
  const format = sideFiles.length > 0 ? 'zip' : 'jsonl';
  const content = await engine().exportSession({ format });
  return () => download(content, `${sessionIdOf(name)}.${format}`);
}

async function leaveDeleted(path: string): Promise<void> {
  const { about, name } = useApp.getState().session!;
  const rescue = hasUnsavedWork() ? await ownVersion() : undefined;
  notify(`“${about.title || name}” was deleted${rescue ? ', with changes that you have not saved' : ''}.`, {
    topic: rescue ? `rescued ${path}` : 'deleted',
    tone: 'warn',
    actions: rescue ? [{ label: 'Download your version', run: rescue }] : [],
    isLasting: true,
    holdsWork: rescue !== undefined,
  });
  const [newest] = [...useLibrary.getState().sessions.values()]
    .filter((summary) => !summary.unreadable && summary.path !== path)
    .sort((a, b) => b.modified - a.modified);
  if (!newest || !(await openFromLibrary(newest.path))) await closeSession();
}

async function catchUp(opened: Opened, path: string): Promise<void> {
  const group = await library().groupOf(path);
  const wasAtTheEnd = isAtTheEnd();
  const state = await opened.worker.part('session').follow(group);
  const { opened: now, session: before } = useApp.getState();
  if (now !== opened || !before) return;
  adopt(state);
  if (state.disk === 'deleted' && before.disk !== 'deleted') return leaveDeleted(path);
  if (state.disk === 'same') dismiss('deleted');
  if (
    state.reading === before.reading &&
    state.rowCount > before.rowCount &&
    wasAtTheEnd &&
    !useConversation.getState().editing
  )
    useApp.setState({ jump: { index: state.rowCount - 1 } });
}

export function followOpenSession(): void {
  let seen = '';
  function check(): void {
    const origin = openOrigin();
    const { sessions, isListed, isDeleting } = useLibrary.getState();
    const { opened, session, opening } = useApp.getState();
    if (!origin || !hasHandle(origin) || !opened || !isListed || isDeleting || opening) return;
    // Without its changes, a session can take a version that was waiting.
    const situation = JSON.stringify([
      opened.id,
      sessions.get(origin.path)?.version,
      // Deleting a session with the same id mends a problem of this one.
      session?.problems && sessions.size,
      session?.disk !== 'same' && session?.changedLines === 0,
    ]);
    if (situation !== seen) void catchUp(opened, origin.path);
    seen = situation;
  }
  useLibrary.subscribe(check);
  useApp.subscribe(check);
  useApp.subscribe(({ opened, session }, before) => {
    // The editor's row has another id now.
    if (opened === before.opened && session?.typedTexts && session.reading !== before.session?.reading)
      void goOnTyping();
  });
}

export async function carryChanges(): Promise<void> {
  const result = await engine().carryChanges();
  // A conflict has a notice of its own, which stays for as long as it does.
  if (isRefusal(result) && result.code === 'carry-conflict') return adopt(await engine().follow());
  adoptChange(result);
  if (isRefusal(result)) return;
  const warning = result.isRedacted ? ' The new lines have not been redacted. Check the Secrets tab again.' : '';
  notify(`Your changes are now on the new version, as one undo step.${warning}`, { tone: warning ? 'warn' : 'plain' });
}
