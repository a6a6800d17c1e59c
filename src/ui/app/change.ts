import type { Command } from '../../core/edit/command';
import { isRefusal } from '../../core/text/refusal';
import type { Preview } from '../../engine/features/editing';
import type { Place } from '../../engine/features/reading';
import type { SessionState } from '../../engine/session';
import { notify } from './notices';
import { adopt, engine, useApp } from './store';
import { keepUnsavedWork } from './unsaved-work';

function adoptChange(state: SessionState): void {
  adopt(state);
  void keepUnsavedWork();
}

/** Applies a command as one undo step, and gives what it did. A refusal is shown to the user. */
export async function apply(command: Command): Promise<Preview | undefined> {
  const result = await engine().apply(command);
  if (isRefusal(result)) {
    notify(result.refused, { tone: 'warn' });
    return undefined;
  }
  adoptChange(result.state);
  return result.outcome;
}

export const undo = async (): Promise<void> => adoptChange(await engine().undo());
export const redo = async (): Promise<void> => adoptChange(await engine().redo());

/** Scrolls the conversation to a place, first showing its branch, its file or its kind of row if need be. */
export async function goTo(place: Place): Promise<void> {
  const { state, index } = await engine().reveal(place);
  adopt(state);
  useApp.setState({ jump: { index } });
}
