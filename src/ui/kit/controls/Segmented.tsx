import { useId } from 'react';
import styles from './controls.module.css';

export interface ChoiceProps<Value extends string> {
  /** The accessible name. Wrap the control in a Field to show one. */
  label: string;
  /** Null when none of the options holds. */
  value: Value | null;
  /** Each value with its label, in order. */
  options: readonly { value: Value; label: string }[];
  onChange(value: NoInfer<Value>): void;
}

/** Turns a table of labels by value into options. */
export function optionsOf<Value extends string>(labels: Record<Value, string>) {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}

export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={styles.segmented}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            className="over-label"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
