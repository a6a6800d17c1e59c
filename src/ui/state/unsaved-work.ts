import { proxy } from 'comlink';
import { useRef, useState } from 'react';
import { tabTexts } from '../../browser/storage';
import { canKeepWork, holdWork, workStore } from '../../browser/unsaved-work';
import { kept } from '../../core/common/collections';
import type { Target } from '../../core/conversation/places';
import type { Box, TypedPlace } from '../../workspace/tools/typed-text';
import type { ListedWork } from '../../workspace/unsaved/work-store';
import { adopt, engine, hasUnsavedWork, notify, useApp, type Opened } from './app';
import { adoptChange, goTo, useConversation } from './change';
import { useLibrary } from './library';

/** The session that was closed last has stored its work, and its worker is gone. */
let closing: Promise<unknown> = Promise.resolve();

/** Settles when an opening's work is stored. Gives whether all of it will outlast the tab. */
const keepWorkOf = async ({ worker }: Opened): Promise<boolean> =>
  (await Promise.race([worker.part('session').keep(), worker.ended])) ?? false;

/** Where changes are kept for next time, leaving loses nothing and needs no question. */
export const mayLeave = async (): Promise<boolean> =>
  !hasUnsavedWork() ||
  (await keepWorkOf(useApp.getState().opened!)) ||
  confirm('This session has changes that you have not downloaded. Leave them?');

export function storeAndStop(opened: Opened): void {
  closing = keepWorkOf(opened).finally(() => opened.worker.stop());
}

/** Lets a new opening keep its work, and find what earlier ones left. */
export async function startKeeping(opened: Opened): Promise<void> {
  if (!canKeepWork) return;
  void holdWork(opened.workId, opened.worker.ended);
  await closing;
  const state = await Promise.race([
    opened.worker.part('session').keepIn(proxy(workStore), opened.workId),
    opened.worker.ended,
  ]);
  if (state && useApp.getState().opened === opened) adopt(state);
}

/** The stored work of every session but the open one, newest first. */
export async function storedWork(): Promise<ListedWork[]> {
  await closing;
  return (await workStore.list()).filter(({ isInUse }) => !isInUse).reverse();
}

/** Opens the editor on a row, or else on the first typed text whose row is still there. Gives whether there is one. */
export async function goOnTyping(wanted?: Target): Promise<boolean> {
  const target = wanted ?? (await engine().typedTexts()).find((typed) => typed.target)?.target;
  if (!target) return false;
  await goTo(target);
  const { index } = useApp.getState().jump!;
  const row = await engine().wholeRow(index);
  useConversation.setState({ editing: row && { key: row.key, index } });
  return true;
}

/** Without an `id`, the work that is offered. */
export async function restoreWork(id?: string): Promise<void> {
  const { state, notes } = await engine().restoreWork(id);
  adoptChange(state);
  for (const { text } of notes) notify(text, { tone: 'warn' });
}

// What is typed into a box outlasts the box. `useTyped` is for text that is meant for the session, and stores it with
// the unsaved work. `useDraft` is for text that may be a secret, or is only a question, and keeps it in memory.

/** Undefined lets the text go. */
async function keepTyped(key: string, text: string | undefined): Promise<void> {
  const { opened } = useApp.getState();
  const state = await engine().setTyped(key, text);
  const now = useApp.getState();
  if (now.opened === opened && state.typedTexts !== now.session?.typedTexts) adoptChange(state);
}

export function useTyped(place: TypedPlace) {
  const [typed, setTyped] = useState(place.typed);
  // The user may type on while `moveTo` waits for the worker.
  const latest = useRef(place);
  return {
    typed,
    type: (text: string | undefined): void => {
      latest.current = { key: latest.current.key, typed: text };
      setTyped(text);
      void keepTyped(latest.current.key, text);
    },
    /** For when the text has been applied or downloaded. The box goes on showing it. */
    release: (): Promise<void> => keepTyped(latest.current.key, undefined),
    /** Takes the text along to another box, unless that has a text of its own. */
    moveTo: async (box: Box): Promise<void> => {
      const other = await engine().typedIn(box);
      const { key, typed: text } = latest.current;
      if (other.typed !== undefined) return;
      latest.current = { key: other.key, typed: text };
      await Promise.all([keepTyped(other.key, text), keepTyped(key, undefined)]);
    },
  };
}

/** Lets go of the text at `key`, or else of all, and offers to undo that. */
export async function discardTyped(key?: string): Promise<void> {
  const texts = (await engine().typedTexts()).filter((typed) => key === undefined || typed.key === key);
  for (const typed of texts) await keepTyped(typed.key, undefined);
  async function bringBack(): Promise<void> {
    const newer = new Set((await engine().typedTexts()).map((typed) => typed.key));
    for (const typed of texts) if (!newer.has(typed.key)) await keepTyped(typed.key, typed.text);
  }
  if (texts.length > 0)
    notify('The text that you typed was discarded.', {
      topic: 'discarded text',
      actions: [{ label: 'Bring it back', run: bringBack }],
    });
}

const drafts = new WeakMap<object, Map<string, unknown>>();

/** As `useState`, but the value lasts for as long as the session or the library is open. */
export function useDraft<T>(scope: 'session' | 'library', name: string, initial: T): [T, (value: T) => void] {
  const [own] = useState(() => {
    const owner = (scope === 'session' ? useApp : useLibrary).getState().opened!;
    return kept(drafts, owner, () => new Map());
  });
  const [value, setValue] = useState(own.has(name) ? (own.get(name) as T) : initial);
  function change(next: T): void {
    own.set(name, next);
    setValue(next);
  }
  return [value, change];
}

/** For text that cannot be a secret. It stays with the tab, and so outlasts a reload. */
export function useTabDraft(name: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => tabTexts.get(name));
  return [text, (next) => (tabTexts.set(name, next), setText(next))];
}
