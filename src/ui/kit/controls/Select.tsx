import { ChevronDown } from 'lucide-react';
import styles from './controls.module.css';
import type { ChoiceProps } from './Segmented';

interface SelectProps<Value extends string> extends ChoiceProps<Value> {
  id?: string;
  /** Shown while the value is null. */
  placeholder?: string;
}

export function Select<Value extends string>({
  id,
  label,
  value,
  options,
  placeholder,
  onChange,
}: SelectProps<Value>) {
  return (
    <span className={styles.select}>
      <select
        id={id}
        aria-label={label}
        aria-describedby={id && `${id}-help`}
        className={styles.input}
        value={value ?? ''}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {value === null && (
          <option value="" disabled hidden>
            {placeholder}
          </option>
        )}
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}
