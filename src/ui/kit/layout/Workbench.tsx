import { type ReactNode, useState } from 'react';
import { optionsOf, Segmented } from '../controls';
import { ErrorBoundary } from './ErrorBoundary';
import styles from './workbench.module.css';

interface WorkbenchProps {
  steps: ReactNode;
  answer: ReactNode;
  /** The picture, which fills the middle. */
  children: ReactNode;
}

type Panel = 'answer' | 'steps';
const PANELS = optionsOf<Panel>({ answer: 'Answer', steps: 'Set up' });

/** Choices on the left, a picture in the middle, the answer on the right. A phone has room for one panel. */
export function Workbench({ steps, answer, children }: WorkbenchProps) {
  const [panel, setPanel] = useState<Panel>('answer');
  return (
    <div className={styles.workbench} data-panel={panel}>
      <div className={styles.switch} data-controls>
        <Segmented label="Panel" value={panel} options={PANELS} onChange={setPanel} />
      </div>
      <div className={styles.steps} data-controls>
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
