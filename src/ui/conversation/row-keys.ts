/** The row that has the focus, or else the one that was jumped to. */
const focusedRow = (): HTMLElement | null =>
  document.activeElement?.closest<HTMLElement>('article') ?? document.querySelector<HTMLElement>('article.target');

/** Moves the focus to the next or previous row, starting from the first one in view. */
export function stepRow(step: 1 | -1): void {
  const list = document.querySelector('main .paged');
  const rows = [...(list?.querySelectorAll<HTMLElement>('article') ?? [])];
  const current = focusedRow();
  const next = current
    ? rows.find(({ dataset }) => Number(dataset.index) === Number(current.dataset.index) + step)
    : rows.find((row) => row.getBoundingClientRect().bottom > list!.getBoundingClientRect().top);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

export const pressInRow = (selector: string): void => focusedRow()?.querySelector<HTMLElement>(selector)?.click();
