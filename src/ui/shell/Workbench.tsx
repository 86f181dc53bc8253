import type { ReactNode } from 'react';
import { ErrorBoundary } from './ErrorBoundary';
import styles from './workbench.module.css';

interface WorkbenchProps {
  steps: ReactNode;
  answer: ReactNode;
  /** The picture, which fills the middle. */
  children: ReactNode;
}

/** Choices on the left, a picture in the middle and the answer on the right; stacked on a phone. */
export function Workbench({ steps, answer, children }: WorkbenchProps) {
  return (
    <div className={styles.workbench}>
      <div className={styles.steps}>
        <ErrorBoundary>{steps}</ErrorBoundary>
      </div>
      <div className={styles.stage}>
        <ErrorBoundary>{children}</ErrorBoundary>
      </div>
      <section aria-label="Answer" className={styles.answer}>
        <ErrorBoundary>{answer}</ErrorBoundary>
      </section>
    </div>
  );
}
