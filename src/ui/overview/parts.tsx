import type { ReactNode } from 'react';
import type { Place } from '../../core/conversation/places';
import { count } from '../../core/text/words';
import { SomeOf } from '../common/lists';
import { goTo } from '../state/change';

interface ListProps<T> {
  items: readonly T[];
  /** A list starts short, so that every part is within reach. */
  first?: number;
  children: (item: T, index: number) => ReactNode;
}

export const ShortList = <T,>({ items, first = 5, children }: ListProps<T>) => (
  <SomeOf className="" items={items} step={first}>
    {(item, index) => <li key={index}>{children(item, index)}</li>}
  </SomeOf>
);

export const Part = ({ title, note, children }: { title: string; note?: ReactNode; children: ReactNode }) => (
  <section className="overview-part" aria-label={title}>
    <header className="headline line">
      <h2 tabIndex={-1}>{title}</h2>
      {note && <small>{note}</small>}
    </header>
    {children}
  </section>
);

export const ListPart = <T,>({ title, note, ...list }: ListProps<T> & { title: string; note: ReactNode }) => (
  <Part title={title} note={note}>
    <ShortList {...list} />
  </Part>
);

interface ItemProps {
  place: Place;
  title?: string;
  /** What stands under its first line. */
  below?: ReactNode;
  children: ReactNode;
}

/** Leads to a row. */
export const Item = ({ place, title, below, children }: ItemProps) => (
  <button className="list-item" title={title} onClick={() => goTo(place)}>
    <span className="overview-line beside">{children}</span>
    {below}
  </button>
);

/** A table's head, its rule and its rows. */
const TABLE = /^(.*\|.*)\n[ |:]*-[-: ]*\|[-|: ]*$(?:\n.*\|.*)*/gm;

/** Markdown as it reads, for a few lines of it. Code and tables have no room there, so they are only named. */
export const withoutMarkup = (text: string): string =>
  text
    .replace(/^```[^]*?(^```|$(?![^]))/gm, '[code]')
    .replace(TABLE, (_, head: string) => `[table: ${head.match(/[^|\s]+(?: +[^|\s]+)*/g)?.join(', ') ?? ''}]`)
    .replace(/(^|\s)(#{1,6} |-{3,}(?=\s|$))|\*\*|`+/g, '$1')
    .replace(/\n\s*\n/g, '\n')
    .trim();

/** The amounts that are not zero, in a line. */
export const tally = (...amounts: [amount: number, one: string][]): string =>
  amounts.flatMap(([amount, one]) => (amount > 0 ? count(amount, one) : [])).join(', ');
