import { useId, type ComponentProps, type ReactNode } from 'react';
import { loose, sortOut, type SessionFiles } from '../../browser/session-files';

interface CheckProps {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  hint?: ReactNode;
  children: ReactNode;
}

export const Check = ({ isOn, onChange, hint, children }: CheckProps) => (
  <label className="check beside">
    <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
    <span>
      {children}
      {hint && <small>{hint}</small>}
    </span>
  </label>
);

interface Choosing<Name extends string, Chosen = Name> {
  /** The words for each option. */
  options: Partial<Record<Name, string>>;
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}

export const toggled = <T,>(items: readonly T[], item: T): T[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

/** Any number of a few options. */
export const Checks = <Name extends string>({ options, chosen, onChange }: Choosing<Name, Name[]>) =>
  (Object.keys(options) as Name[]).map((name) => (
    <Check key={name} isOn={chosen.includes(name)} onChange={() => onChange(toggled(chosen, name))}>
      {options[name]}
    </Check>
  ));

/** One of a few options, as radio buttons in a row. */
export function Choice<Name extends string>({ label, options, chosen, onChange }: Choosing<Name> & { label: string }) {
  const group = useId();
  return (
    <div className="choice line" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Name[]).map((name) => (
        <label key={name} className="beside box">
          <input type="radio" name={group} checked={name === chosen} onChange={() => onChange(name)} />
          {options[name]}
        </label>
      ))}
    </div>
  );
}

/** A `title` is shown above its control. A `label` is only for a screen reader. */
interface Named {
  title?: string;
  label?: string;
}

const titled = (title: string | undefined, control: ReactNode): ReactNode =>
  title ? (
    <label className="field">
      {title}
      {control}
    </label>
  ) : (
    control
  );

interface SelectProps<Value> extends Named {
  options: readonly (readonly [value: Value, words: string])[];
  chosen: Value;
  onChange: (value: Value) => void;
}

export const Select = <Value,>({ title, label, options, chosen, onChange }: SelectProps<Value>) =>
  titled(
    title,
    <select
      aria-label={label}
      value={String(chosen ?? '')}
      onChange={({ target }) => onChange(options[target.selectedIndex]![0])}
    >
      {options.map(([value, words]) => (
        <option key={String(value)} value={String(value ?? '')}>
          {words}
        </option>
      ))}
    </select>,
  );

export const optionsOf = <Name extends string>(words: Record<Name, string>) =>
  Object.entries(words) as [Name, string][];

type TextProps<Tag extends 'input' | 'textarea'> = Omit<ComponentProps<Tag>, 'onChange'> &
  Named & { onChange: (text: string) => void };

/** What is typed may be a secret, so the browser may neither remember it nor send it to a spelling service. */
const PRIVATE = { autoComplete: 'off', spellCheck: false };

export const Input = ({ title, label, onChange, ...rest }: TextProps<'input'>) =>
  titled(title, <input {...PRIVATE} {...rest} aria-label={label} onChange={({ target }) => onChange(target.value)} />);

export const TextArea = ({ title, label, onChange, ...rest }: TextProps<'textarea'>) =>
  titled(
    title,
    <textarea {...PRIVATE} {...rest} aria-label={label} onChange={({ target }) => onChange(target.value)} />,
  );

export const SearchBox = (props: TextProps<'input'>) => <Input type="search" placeholder={props.label} {...props} />;

/** What an `Input` offers, if its `list` has this id. */
export const Suggestions = ({ id, texts }: { id: string; texts: readonly string[] }) => (
  <datalist id={id}>
    {texts.map((text) => (
      <option key={text} value={text} />
    ))}
  </datalist>
);

/** Takes the files of one session. */
export const SessionInput = ({ title, onChange }: { title: string; onChange: (given?: SessionFiles) => void }) =>
  titled(title, <input type="file" multiple onChange={({ target }) => onChange(sortOut(loose(target.files ?? [])))} />);
