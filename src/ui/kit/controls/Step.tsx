import { type ReactNode, useId } from 'react';
import styles from './controls.module.css';

interface StepProps {
  number?: number;
  title: string;
  /** Beside the title, on the right. */
  aside?: ReactNode;
  children: ReactNode;
}

/** One section of a side panel. */
export function Step({ number, title, aside, children }: StepProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className={styles.step}>
      <header>
        {number !== undefined && (
          <span className={styles.stepNumber} aria-hidden>
            {number}
          </span>
        )}
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** A quiet line of explanation, or a fault shown in place. */
export function Note({ tone, children }: { tone?: 'warning' | 'error'; children: ReactNode }) {
  return (
    <p className={styles.note} data-tone={tone} role={tone === 'error' ? 'alert' : undefined}>
      {children}
    </p>
  );
}
