import { useState, type ReactNode } from 'react';
import { formatNumber } from '../../core/text/words';

/** A list that draws its first items, and more on request. */
export function SomeOf<T>({
  label,
  items,
  step,
  className,
  children,
}: {
  label: string;
  items: readonly T[];
  step: number;
  className: string;
  children: (item: T) => ReactNode;
}) {
  const [shown, setShown] = useState(step);
  if (items.length === 0) return null;
  return (
    <>
      <ul className={className} aria-label={label}>
        {items.slice(0, shown).map(children)}
      </ul>
      {items.length > shown && (
        <button onClick={() => setShown(shown + step * 2)}>
          Show more ({formatNumber(items.length - shown)} left)
        </button>
      )}
    </>
  );
}
