import type { ReactNode } from 'react';
import { onKeys } from './use-list-keys';

interface Props<Name extends string> {
  label: string;
  names: readonly Name[];
  /** Sets the names out in groups, each with its title. */
  groups?: readonly [title: string, names: readonly Name[]][];
  current: Name;
  /** The current tab's panel is not shown. */
  isClosed?: boolean;
  onChange: (name: Name) => void;
  /** Drawn with a name. It has no words. */
  picture?: (name: Name) => ReactNode;
}

export function Tabs<Name extends string>({ label, names, groups, current, isClosed, onChange, picture }: Props<Name>) {
  const move = (by: number) => (list: Element) => {
    const index = (names.indexOf(current) + by + names.length) % names.length;
    onChange(names[index]!);
    list.querySelectorAll('button')[index]?.focus();
  };
  const tab = (name: Name) => (
    <button
      key={name}
      role="tab"
      aria-selected={name === current && !isClosed}
      tabIndex={name === current ? 0 : -1}
      onClick={() => onChange(name)}
    >
      {picture?.(name)}
      {name}
    </button>
  );
  return (
    <div
      className="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={onKeys({ ArrowRight: move(1), ArrowLeft: move(-1) })}
    >
      {groups?.map(([title, members]) => (
        <div key={title} className="tab-group">
          <small aria-hidden="true">{title}</small>
          {members.map(tab)}
        </div>
      )) ?? names.map(tab)}
    </div>
  );
}
