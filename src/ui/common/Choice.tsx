import { useId } from 'react';
import './choice.css';

interface Props<Value extends string> {
  label: string;
  options: Partial<Record<Value, string>>;
  chosen: Value;
  onChange: (value: Value) => void;
}

/** One of a few options, as radio buttons in a row. */
export function Choice<Value extends string>({ label, options, chosen, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div className="choice" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((value) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === chosen} onChange={() => onChange(value)} />
          {options[value]}
        </label>
      ))}
    </div>
  );
}
