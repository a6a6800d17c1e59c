import { useEffect, useRef, useState, useSyncExternalStore, type PointerEvent } from 'react';
import { create } from 'zustand';
import { onKeys } from '../common/use-list-keys';
import { useApp } from '../state/app';
import { useConversation } from '../state/change';
import { storedSetting } from '../state/stored-setting';

type Side = 'left' | 'right';

/** The panes that the user closed in a wide window. */
const useClosed = create(() => ({ left: false, right: false }));
const setClosed = (side: Side, isClosed: boolean): void => useClosed.setState({ [side]: isClosed });

/** In pixels, where the user set one. */
export const [useWidths, changeWidths] = storedSetting<Partial<Record<Side, number>>>('panes/v1/', 'widths', {});
const setWidth = (side: Side, width?: number): void => changeWidths((widths) => ({ ...widths, [side]: width }));

// Whatever asks for a pane, as a search or a tab's key does, opens it again.
useApp.subscribe(({ pane }, before) => {
  if (pane !== before.pane && pane !== 'none') setClosed(pane, false);
});

// The same width as in shell.css.
const phone = matchMedia('(width < 720px)');
export const isPhone = (): boolean => phone.matches;

// On a phone, the library or the outline gives way to the row that was chosen in it.
const closePanes = (): void => useApp.setState({ pane: 'none' });
phone.addEventListener('change', () => isPhone() && useApp.getState().pane === 'left' && closePanes());
useApp.subscribe(({ jump, pane, query }, before) => {
  if (jump && jump !== before.jump && pane === 'left' && !query && isPhone()) closePanes();
});

// A phone has no room for the editor and a side pane together.
useConversation.subscribe(({ editing }, before) => {
  if (editing && editing !== before.editing && isPhone()) closePanes();
});

/** Below this width, only one side pane is open at a time. */
const narrow = matchMedia('(width < 1080px)');

function watchWidth(onChange: () => void): () => void {
  narrow.addEventListener('change', onChange);
  return () => narrow.removeEventListener('change', onChange);
}

/** Whether a pane is open. It still takes no room while it is empty. */
export function useIsOpen(side: Side): boolean {
  const isNarrow = useSyncExternalStore(watchWidth, () => narrow.matches);
  const isAsked = useApp(({ pane }) => pane === side);
  const isClosed = useClosed((closed) => closed[side]);
  return isNarrow ? isAsked : !isClosed;
}

export function togglePane(side: Side): void {
  const { pane } = useApp.getState();
  const isOpen = narrow.matches ? pane === side : !useClosed.getState()[side];
  if (!narrow.matches) setClosed(side, isOpen);
  if (!isOpen || pane === side) useApp.setState({ pane: isOpen ? 'none' : side });
}

const NARROWEST = { left: 180, right: 330 };
const STEP = 24;
/** Of the window. The same as in shell.css, and it leaves the conversation a quarter at least. */
const LARGEST_SHARE = { left: 0.3, right: 0.45 };

/** The inner edge of the side pane that it is in. */
export function Splitter({ side, label }: { side: Side; label: string }) {
  const edge = useRef<HTMLDivElement>(null);
  const [width, setMeasured] = useState(NARROWEST[side]);
  useEffect(() => {
    const pane = edge.current!.parentElement!;
    const observer = new ResizeObserver(() => setMeasured(pane.offsetWidth));
    observer.observe(pane);
    return () => observer.disconnect();
  }, []);
  const least = NARROWEST[side];
  const most = Math.max(NARROWEST[side], Math.floor(innerWidth * LARGEST_SHARE[side]));
  const resize = (wanted: number): void => setWidth(side, Math.max(least, Math.min(most, wanted)));

  const widen = (by: number) => (own: Element) => resize(own.parentElement!.offsetWidth + (side === 'left' ? by : -by));
  const keys = { ArrowRight: widen(STEP), ArrowLeft: widen(-STEP), Home: () => resize(least), End: () => resize(most) };
  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId))
      resize(Math.round(side === 'left' ? clientX : innerWidth - clientX));
  }

  return (
    <div
      ref={edge}
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={least}
      aria-valuemax={most}
      onKeyDown={onKeys(keys)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onDoubleClick={() => setWidth(side)}
    />
  );
}
