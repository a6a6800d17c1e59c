// A virtual list is one tab stop. Up and Down go from line to line, and Left and Right along a line's controls.
// Each item has `data-item` with its index. Its lines are the controls with `data-line`, or else its first control.
import { useEffect, useEffectEvent, useRef, useState, type FocusEvent, type KeyboardEvent } from 'react';
import type { VListHandle } from 'virtua';
import { create } from 'zustand';

const ITEMS_PER_PAGE = 10;
const FRAMES_TRIED = 30;

const all = (selector: string, within: ParentNode | null): HTMLElement[] => [
  ...(within?.querySelectorAll<HTMLElement>(selector) ?? []),
];
const controlsIn = (part: Element | null): HTMLElement[] => all(':is(button, input):enabled, a, [tabindex]', part);
const itemOf = (control: Element): HTMLElement => control.closest('[data-item]')!;

function linesIn(item: Element | null): HTMLElement[] {
  const lines = all('[data-line]', item);
  return lines.length > 0 ? lines : controlsIn(item).slice(0, 1);
}

/** A virtual list draws an item late and hides it until it is measured, and a hidden element takes no focus. */
export function focusWhenShown(find: () => HTMLElement | undefined, frames = FRAMES_TRIED): void {
  const element = find();
  element?.focus({ preventScroll: true });
  if (document.activeElement !== element && frames > 0) requestAnimationFrame(() => focusWhenShown(find, frames - 1));
}

// While the browser looks for the next tab stop, the items are out of its reach. Only a row of the conversation that has
// the focus keeps its stops, because it can hold the editor.
addEventListener('keydown', ({ key }) => {
  const focused = document.activeElement;
  if (key !== 'Tab' || !focused) return;
  const kept = focused.closest('article, [role=menu]');
  if (!kept) focused.closest<HTMLElement>('.paged')?.focus({ preventScroll: true });
  const items = all('[data-item]', document).filter((item) => !item.contains(kept));
  const setInert = (isInert: boolean): void => items.forEach((item) => (item.inert = isInert));
  setInert(true);
  addEventListener('focusin', () => setInert(false), { capture: true, once: true });
  setTimeout(setInert, 0, false);
});

type Meanings = Record<string, ((owner: Element) => unknown) | undefined>;

/** A handler that does what each of these keys means, in place of what the browser would do. */
export const onKeys =
  (meanings: Meanings) =>
  (event: KeyboardEvent): void => {
    if (!meanings[event.key] || event.nativeEvent.isComposing) return;
    event.preventDefault();
    meanings[event.key]!(event.currentTarget);
  };

/** Does what a key means in a list, unless the key is for a menu, the editor or a selection of text. */
export function onListKey(event: KeyboardEvent, moves: Meanings): void {
  const target = event.target as HTMLElement;
  if (target.closest('[role=menu], .editor, [type=radio]') || event.altKey || event.metaKey || event.shiftKey) return;
  const controls = controlsIn(target.closest('[data-controls], [data-item]'));
  const along = (by: number) => () => controls[controls.indexOf(target) + by]?.focus();
  onKeys({ ArrowRight: along(1), ArrowLeft: along(-1), ...moves })(event);
}

/** `onLeave` is called for Escape, and for Up on the first line. */
export function useListKeys(label: string, count: number, onLeave?: () => void) {
  const list = useRef<VListHandle>(null);
  const [last, setLast] = useState(0);
  const current = Math.max(0, Math.min(last, count - 1));

  /** A `line` below 0 counts from the item's end. Without one, it is the item's link or else its first line. */
  function focus(index: number, line?: number): void {
    const within = Math.max(0, Math.min(index, count - 1));
    setLast(within);
    list.current?.scrollToIndex(within, { align: 'nearest' });
    focusWhenShown(() => {
      const lines = linesIn(document.querySelector(`.paged[aria-label="${label}"] [data-item="${within}"]`));
      return line === undefined ? (lines.find((one) => one.matches('a')) ?? lines[0]) : lines.at(line);
    });
  }

  function step(from: HTMLElement, by: 1 | -1): void {
    const lines = linesIn(itemOf(from));
    const line = from.closest('[data-controls]') ?? from;
    const next = lines.length > 1 && lines[lines.findIndex((one) => line.contains(one)) + by];
    const index = Number(itemOf(from).dataset.item) + by;
    if (next) next.focus();
    else if (index < 0) onLeave?.();
    else if (index < count) focus(index, by > 0 ? 0 : -1);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const target = event.target as HTMLElement;
    // A command's output scrolls by these keys.
    if (target === event.currentTarget || target.matches('.output')) return;
    onListKey(event, {
      ArrowDown: () => step(target, 1),
      ArrowUp: () => step(target, -1),
      PageDown: () => focus(current + ITEMS_PER_PAGE),
      PageUp: () => focus(current - ITEMS_PER_PAGE),
      Home: () => focus(0, 0),
      End: () => focus(count - 1, -1),
      Escape: onLeave,
    });
  }

  function onFocus({ target, currentTarget, relatedTarget }: FocusEvent<HTMLElement>): void {
    if (target !== currentTarget) setLast(Number(itemOf(target).dataset.item));
    else if (target.matches(':focus-visible') && !currentTarget.contains(relatedTarget)) focus(current);
  }

  const keepMounted = count > 0 ? [current] : [];
  const frame = { className: 'paged', role: 'group', 'aria-label': label, tabIndex: 0 };
  return { list, focus, listProps: { ...frame, ref: list, keepMounted, onKeyDown, onFocus } };
}

/** Down asks for the focus on the first match, and Enter asks to show it. */
type Wish = 'focus' | 'show' | 'next' | 'previous';

/** The keys that lead from a search box into its list. */
function searchBoxKeys(id: string) {
  const useWish = create<{ wish?: Wish }>(() => ({}));
  const ask = (wish: Wish | undefined): void => useWish.setState({ wish });

  const onKeyDown = onKeys({ Enter: () => ask('show'), ArrowDown: () => ask('focus') });

  /** A key waits until the list `isReady`, because the matches may still be on their way. */
  function useKeys(isReady: boolean, grant: (wish: Wish) => void): void {
    const { wish } = useWish();
    const grantNow = useEffectEvent(grant);
    useEffect(() => {
      if (!wish || !isReady) return;
      ask(undefined);
      grantNow(wish);
    }, [wish, isReady]);
  }

  const focus = (): void => document.getElementById(id)?.focus();
  return { ask, focus, useKeys, boxProps: { id, onKeyDown, onInput: () => ask(undefined) } };
}

export const librarySearch = searchBoxKeys('search-all');
export const sessionSearch = searchBoxKeys('search');
