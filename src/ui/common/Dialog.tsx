import { useId, type KeyboardEvent, type ReactNode } from 'react';
import { closeDialog, showTab, type Action, type TabName } from '../state/app';
import { Buttons, CloseButton, Link, type Offer } from './actions';

// Ctrl+Enter, or Cmd+Enter, presses the main button of a dialog or of the editor.

export const isModEnter = ({ key, metaKey, ctrlKey }: KeyboardEvent): boolean =>
  key === 'Enter' && (metaKey || ctrlKey);

/** A button that is `aria-busy` waits for a preview. It is pressed when that comes, unless the user types on. */
export function pressWhenReady(button: HTMLButtonElement | null): void {
  if (button?.getAttribute('aria-busy') !== 'true') return button?.click();
  const observer = new MutationObserver(() => {
    observer.disconnect();
    button.click();
  });
  observer.observe(button, { attributeFilter: ['aria-busy'] });
  addEventListener('input', () => observer.disconnect(), { capture: true, once: true });
}

/** A ref that takes the focus if nothing useful has it, as when the button that was pressed is now disabled. */
export function takeIdleFocus(element: HTMLElement | null): void {
  if (document.activeElement?.matches('body, :disabled, dialog [aria-label=Close]'))
    element?.focus({ preventScroll: true });
}

function showModal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement;
  dialog.showModal();
  dialog.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  return () => {
    dialog.close();
    // The row that opened it may be gone, and then the conversation takes the focus.
    setTimeout(
      () =>
        document.activeElement === document.body &&
        ((opener?.isConnected ? opener : document.querySelector('main .paged')) as HTMLElement | null)?.focus(),
    );
  };
}

function confirmOnModEnter(event: KeyboardEvent<HTMLDialogElement>): void {
  if (!isModEnter(event)) return;
  event.preventDefault();
  pressWhenReady(event.currentTarget.querySelector('.dialog-actions .primary'));
}

interface DialogProps {
  title: string;
  /** The main button, which Ctrl+Enter presses. */
  main?: Offer;
  /** The buttons before it. */
  buttons?: Offer[];
  /** Whatever else stands with the buttons. */
  footer?: ReactNode;
  isWide?: boolean;
  children: ReactNode;
}

export const CANCEL: Action = { label: 'Cancel', run: closeDialog };

/** Stands for a dialog whose content is on its way, or was refused. */
export const WaitingDialog = ({ title, says }: { title: string; says: string }) => (
  <Dialog title={title}>
    <p role="status">{says}</p>
  </Dialog>
);

/** Leaves a dialog for a tab. */
export const TabLink = ({ tab }: { tab: TabName }) => (
  <Link onClick={() => (closeDialog(), showTab(tab))}>Go to {tab}</Link>
);

/** A modal dialog. Show it with `showDialog`. */
export function Dialog({ title, main, buttons = [], footer, isWide, children }: DialogProps) {
  const titleId = useId();
  return (
    <dialog
      ref={showModal}
      className={isWide ? 'wide' : undefined}
      aria-labelledby={titleId}
      onCancel={closeDialog}
      onKeyDown={confirmOnModEnter}
    >
      <div className="dialog-head beside">
        <h2 id={titleId}>{title}</h2>
        <CloseButton label="Close" onClick={closeDialog} />
      </div>
      <div className="dialog-body stack scrolls" tabIndex={0}>
        {children}
      </div>
      {(footer || main || buttons.some(Boolean)) && (
        <div className="dialog-actions line">
          <Buttons actions={buttons} />
          {footer}
          <Buttons actions={[main && { ...main, look: 'primary' }]} />
        </div>
      )}
    </dialog>
  );
}
