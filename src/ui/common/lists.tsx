import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Snippet } from '../../core/conversation/search';
import { formatNumber } from '../../core/text/words';
import type { Summary } from '../../workspace/library/library';
import { titleOf, useLibrary } from '../state/library';
import { Buttons, Link, type Offer } from './actions';

const MORE = 50;

interface SomeOfProps<T> {
  label?: string;
  items: readonly T[];
  /** How many it draws at first. */
  step?: number;
  className?: string;
  children: (item: T, index: number) => ReactNode;
}

/** A list that draws its first items, and more on request. */
export function SomeOf<T>({ label, items, step = 10, className = 'entries', children }: SomeOfProps<T>) {
  const [wanted, setWanted] = useState(step);
  // A button for one more item would take that item's room.
  const shown = items.length === wanted + 1 ? items.length : wanted;
  const left = items.length - shown;
  if (items.length === 0) return null;
  return (
    <>
      <ul className={className} aria-label={label}>
        {items.slice(0, shown).map(children)}
      </ul>
      {(left > 0 || wanted > step) && (
        <Link className="more" onClick={() => setWanted(left > 0 ? wanted + Math.max(MORE, step) : step)}>
          {left > 0 ? `Show more (${formatNumber(left)} left)` : 'Show fewer'}
        </Link>
      )}
    </>
  );
}

type Point = string | false | undefined | { text: string };

/** Sentences, one to a line. */
export function Points({ label, points }: { label?: string; points: readonly Point[] }) {
  const items = points.map((point, at) => point && <li key={at}>{typeof point === 'string' ? point : point.text}</li>);
  return (
    items.some(Boolean) && (
      <ul className="consequences" aria-label={label}>
        {items}
      </ul>
    )
  );
}

/** Why something cannot be done, or went wrong. Without words it is not drawn. */
export const Alert = ({ tone = 'warn', children }: { tone?: 'warn' | 'bad'; children: ReactNode }) =>
  children && (
    <p className={`callout ${tone}`} role="alert">
      {children}
    </p>
  );

/** The sentences or class names that there are, in one text. */
export const spaced = (...parts: unknown[]): string => parts.filter(Boolean).join(' ');

/** The facts that there are, in one line. */
export const dotted = (...facts: unknown[]): string => facts.filter(Boolean).join(' · ');

/** A session or a file in a list. */
export interface Entry {
  /** A session of the library is named by its title, and anything else by this path. */
  path?: string;
  title?: string;
  /** What tells it from its namesakes. */
  place?: string;
  note?: ReactNode;
  onOpen?: () => unknown;
  badge?: [words: string, tone: string] | false;
  warning?: string | false;
  actions?: Offer[];
}

export const namesOf = (summary: Summary) => ({
  title: titleOf(summary),
  place: dotted(summary.project ?? summary.folder, summary.id),
});

function EntryRow({ path = '', note, onOpen, badge, warning, actions = [], ...names }: Entry) {
  const summary = useLibrary(({ sessions }) => sessions.get(path));
  const { title = path, place } = summary ? namesOf(summary) : names;
  const Name = onOpen ? 'button' : 'span';
  return (
    <li className="beside">
      <Name className={onOpen ? 'grows list-item' : 'grows column'} title={`${title}\n${place ?? ''}`} onClick={onOpen}>
        <span className="clamp">{title}</span>
        {place && <small className="clamp">{place}</small>}
        {note && <small>{note}</small>}
      </Name>
      {badge && <span className={`badge ${badge[1]}`}>{badge[0]}</span>}
      <Buttons actions={actions} />
      {warning && <p className="callout warn">{warning}</p>}
    </li>
  );
}

export const Entries = <T,>({
  entryOf,
  ...list
}: Omit<SomeOfProps<T>, 'children'> & { entryOf: (item: T) => Entry }) => (
  <SomeOf {...list}>{(item, at) => <EntryRow key={at} {...entryOf(item)} />}</SomeOf>
);

export function Excerpt({ snippet: { before, match, after } }: { snippet: Snippet }) {
  return (
    <span className="excerpt">
      {before}
      <mark>{match}</mark>
      {after}
    </span>
  );
}

export const LineCounts = ({ added, removed }: { added: number; removed: number }) => (
  <span className="line-counts">
    <span className="good">+{formatNumber(added)}</span>{' '}
    <span className={removed > 0 ? 'bad' : ''}>−{formatNumber(removed)}</span>
  </span>
);

export const linesOf = (changes: readonly { added: number; removed: number }[]) => ({
  added: changes.reduce((sum, { added }) => sum + added, 0),
  removed: changes.reduce((sum, { removed }) => sum + removed, 0),
});

interface MatchProps {
  where: string;
  snippet: Snippet;
  isCurrent: boolean;
  onClick: () => void;
}

export const Match = ({ where, snippet, isCurrent, onClick }: MatchProps) => (
  <button className="list-item" data-line tabIndex={-1} aria-current={isCurrent} onClick={onClick}>
    <small className="clamp">{where}</small>
    <Excerpt snippet={snippet} />
  </button>
);

/** A table of figures. Its children are its rows. */
export const Table = ({
  label,
  head,
  className = '',
  children,
}: { label?: string; head?: string[] } & ComponentProps<'table'>) => (
  <table className={`figures ${className}`} aria-label={label}>
    {head && (
      <thead>
        <tr>{head.map((name) => (name ? <th key={name}>{name}</th> : <td key="" />))}</tr>
      </thead>
    )}
    <tbody>{children}</tbody>
  </table>
);

export const Row = ({ name, cells, className }: { name: ReactNode; cells: ReactNode[]; className?: string }) => (
  <tr className={className}>
    <th scope="row">{name}</th>
    {cells.map((cell, at) => (
      <td key={at}>{cell}</td>
    ))}
  </tr>
);

const OUTCOME_TONES: Record<string, string> = {
  failed: 'bad',
  rejected: 'warn',
  interrupted: 'warn',
  stopped: 'warn',
  running: 'warn',
  'no result': 'warn',
};
const OUTCOME_WORDS: Record<string, string> = {
  background: 'no end recorded',
  running: 'no report',
  typed: 'typed by you',
};

/** How a call, a command or a subagent ended. A plain success is told only to a screen reader. */
export const OutcomeBadge = ({ outcome, children }: { outcome: string; children?: ReactNode }) => (
  <span className={outcome === 'done' ? 'unseen' : `badge clamp ${OUTCOME_TONES[outcome] ?? ''}`}>
    {OUTCOME_WORDS[outcome] ?? outcome}
    {children}
  </span>
);
