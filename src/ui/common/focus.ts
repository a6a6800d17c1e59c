/** A ref that takes the focus if nothing useful has it, as when the button that was pressed is now disabled. */
export function takeIdleFocus(element: HTMLElement | null): void {
  if (document.activeElement?.matches('body, :disabled, dialog [aria-label=Close]'))
    element?.focus({ preventScroll: true });
}
