import type { ReactNode } from 'react';
import styles from './section.module.css';

interface FadingProps {
  /** Whether this is the answer before the one that is on its way. */
  isStale?: boolean;
  isEstimate?: boolean;
  children: ReactNode;
}

/** One section of an answer. */
export function Section(props: FadingProps) {
  return (
    <div className={styles.section}>
      <Fading {...props} />
    </div>
  );
}

export function Fading({ isStale = false, isEstimate, children }: FadingProps) {
  return (
    <div aria-busy={isStale} data-estimate={isEstimate} className={styles.fading}>
      {children}
    </div>
  );
}
