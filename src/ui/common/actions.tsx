import { useState, type ComponentProps, type ReactNode } from 'react';
import { showDialog, type Action } from '../state/app';
import { Icon } from './Icon';
import { onKeys } from './use-list-keys';

/** An action that may not be on offer. */
export type Offer = Action | false | undefined;

/** The items that are on offer. */
export const offered = <T,>(...items: (T | T[] | false | undefined)[]): T[] => items.flatMap((item) => item || []);

export const opens = (label: string, dialog: ReactNode, hint?: string): Action => ({
  label,
  hint,
  run: () => showDialog(dialog),
});

export const Buttons = ({ actions }: { actions: readonly Offer[] }) =>
  actions.map(
    (action, at) =>
      action && (
        <button
          key={at}
          className={action.look}
          title={action.hint}
          disabled={action.isDisabled}
          onClick={() => action.run()}
        >
          {action.label}
        </button>
      ),
  );

/** A button that reads as part of a sentence. */
export const Link = ({ className = '', ...rest }: ComponentProps<'button'>) => (
  <button className={`link ${className}`} {...rest} />
);

/** A heading or a sentence, with the button that acts on what it says. */
export const Headline = ({ action, children }: { action: Offer; children: ReactNode }) => (
  <div className="headline line">
    {children}
    <Buttons actions={[action]} />
  </div>
);

export const CloseButton = ({ label, onClick }: { label: string; onClick: () => void }) => (
  <button className="quiet push" aria-label={label} onClick={onClick}>
    <Icon name="close" />
  </button>
);

const MARGIN = 6;

function place(menu: HTMLDivElement | null): void {
  if (!menu) return;
  const button = menu.previousElementSibling!.getBoundingClientRect();
  menu.showPopover();
  const fitsBelow = button.bottom + menu.offsetHeight + MARGIN < innerHeight;
  menu.style.top = `${Math.max(MARGIN, fitsBelow ? button.bottom + MARGIN : button.top - menu.offsetHeight - MARGIN)}px`;
  menu.style.left = `${Math.max(MARGIN, button.right - menu.offsetWidth)}px`;
  menu.querySelector('button')?.focus();
}

function moveFocus(menu: Element, by: number): void {
  const items = [...menu.querySelectorAll('button')];
  items.at((items.indexOf(document.activeElement as HTMLButtonElement) + by) % items.length)?.focus();
}

interface MenuProps {
  label?: string;
  items: () => Action[];
  /** It stands as a line of its own in a list that has `useListKeys`, or as one control of such a line. */
  inList?: 'line' | 'control';
  /** By default, three dots. */
  children?: ReactNode;
}

export function Menu({ label, items, inList, children = <Icon name="more" /> }: MenuProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        className="quiet"
        aria-label={label}
        tabIndex={inList && -1}
        data-line={inList === 'line' || undefined}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {children}
      </button>
      {isOpen && (
        <div
          ref={place}
          className="menu"
          role="menu"
          popover="auto"
          onKeyDown={onKeys({ ArrowDown: (menu) => moveFocus(menu, 1), ArrowUp: (menu) => moveFocus(menu, -1) })}
          onToggle={({ newState }) => setOpen(newState === 'open')}
        >
          {items().map(({ label: name, hint, run }) => (
            <button
              key={name}
              className="list-item"
              role="menuitem"
              onClick={({ currentTarget }) => {
                currentTarget.parentElement!.hidePopover();
                run();
              }}
            >
              {name}
              {hint && <small>{hint}</small>}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
