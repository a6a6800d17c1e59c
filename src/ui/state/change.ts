import { create } from 'zustand';
import { canStore } from '../../browser/storage';
import type { Command } from '../../core/commands';
import { isRefusal, type Refusal } from '../../core/common/sentences';
import type { Place, Target } from '../../core/conversation/places';
import type { SessionState } from '../../workspace/session/session';
import type { Preview } from '../../workspace/tools/edits';
import { adopt, dismiss, engine, notify, useApp } from './app';

/** Takes on the state after a change, and warns if the browser would not store it. */
export function adoptChange(result: SessionState | Refusal): void {
  if (isRefusal(result)) return notify(result.refused, { tone: 'warn' });
  dismiss('general');
  dismiss('library');
  adopt(result);
  if (canStore) void engine().whenKept().then(warnUnlessKept);
}

function warnUnlessKept(isKept: boolean): void {
  if (isKept) return dismiss('storage');
  notify(
    'The browser would not store your changes, so they will not survive a reload. Download a copy before you leave.',
    { topic: 'storage', tone: 'warn' },
  );
}

/**
 * Applies a command as one undo step, and gives what it did. A refusal is shown to the user. `revision` is the one that
 * it was planned on; by default, the one that is shown.
 */
export async function apply(
  command: Command,
  revision = useApp.getState().session!.revision,
): Promise<Preview | undefined> {
  const result = await engine().apply(command, revision);
  adoptChange(isRefusal(result) ? result : result.state);
  return isRefusal(result) ? undefined : result.outcome;
}

export const undo = async (): Promise<void> => adoptChange(await engine().undo());

export const redo = async (): Promise<void> => adoptChange(await engine().redo());

/** Scrolls the conversation to a place, first showing its branch, its file or its kind of row if need be. */
export async function goTo(place: Place): Promise<void> {
  const { state, index } = await engine().reveal(place);
  adopt(state);
  useApp.setState({ jump: { index } });
}

/** What has to outlive a row when it scrolls out of view. */
interface ConversationState {
  unfolded: ReadonlySet<string>;
  selection: ReadonlyMap<string, { target: Target; index: number }>;
  editing: { key: string; index: number } | undefined;
}

const FRESH: ConversationState = { unfolded: new Set(), selection: new Map(), editing: undefined };

export const useConversation = create<ConversationState>(() => FRESH);

useApp.subscribe((now, before) => {
  if (
    now.opened !== before.opened ||
    now.session?.reading !== before.session?.reading ||
    now.session?.shownFile !== before.session?.shownFile
  )
    useConversation.setState(FRESH);
  // A change can renumber a record's blocks, so what was selected might now be something else.
  else if (now.session?.revision !== before.session?.revision) clearSelection();
});

export const clearSelection = (): void => useConversation.setState({ selection: new Map() });

export function stopEditing(): void {
  document.querySelector<HTMLElement>('article.editing')?.focus({ preventScroll: true });
  useConversation.setState({ editing: undefined });
}

export function toggleFold(key: string): void {
  const unfolded = new Set(useConversation.getState().unfolded);
  if (!unfolded.delete(key)) unfolded.add(key);
  useConversation.setState({ unfolded });
}
