import type { ReactNode } from 'react';
import styles from './controls.module.css';

interface FieldProps {
  label: string;
  /** The id of the control. */
  htmlFor?: string;
  /** Shown on pointing at the label, and while the control has the keyboard's focus. */
  help?: string;
  error?: string | null;
  children: ReactNode;
  /** Spans the row under the label and control, as a slider does. */
  below?: ReactNode;
}

/** A label with its control beside it. */
export function Field({ label, htmlFor, help, error, children, below }: FieldProps) {
  return (
    <div className={styles.field}>
      <label className={styles.fieldLabel} htmlFor={htmlFor}>
        {label}
      </label>
      {children}
      {below}
      {help && (
        <span id={htmlFor && `${htmlFor}-help`} role="tooltip" className={styles.help}>
          {help}
        </span>
      )}
      {error && (
        <p role="alert" className={styles.fieldError}>
          {error}
        </p>
      )}
    </div>
  );
}
