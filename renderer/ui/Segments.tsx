import { type ReactNode, useId } from 'react';
import styles from './Segments.module.css';

interface Props<Value extends string> {
  label: string;
  value: Value;
  options: Partial<Record<Value, ReactNode>>;
  onChange: (value: Value) => void;
}

/** A choice of one among a few, all in view. */
export function Segments<Value extends string>({ label, value, options, onChange }: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={styles.segments}>
      {(Object.entries(options) as [Value, ReactNode][]).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}
