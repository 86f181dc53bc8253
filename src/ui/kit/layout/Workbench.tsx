import { type ReactNode, useEffect, useRef, useState } from 'react';
import { optionsOf, Segmented } from '../controls';
import { ErrorBoundary } from './ErrorBoundary';
import { SheetContext } from './Sheet';
import styles from './workbench.module.css';

interface WorkbenchProps {
  steps: ReactNode;
  answer: ReactNode;
  /** The picture, which fills the middle. */
  children: ReactNode;
  /** Under the picture; on a phone, a panel of its own, which comes forward when `isAsked`. */
  dock?: { label: string; content: ReactNode; isAsked: boolean };
  /** What the picture singles out. A phone scrolls back to the picture when this changes. */
  subject?: string | null;
}

type Panel = 'answer' | 'steps' | 'dock';
const PANELS = optionsOf({ answer: 'Answer', steps: 'Set up' });

/** Choices on the left, a picture in the middle, the answer on the right. A phone has room for one panel. */
export function Workbench({ steps, answer, dock, subject, children }: WorkbenchProps) {
  const [chosen, setPanel] = useState<Panel>('answer');
  const [sheet, setSheet] = useState<HTMLElement | null>(null);
  const panel = chosen === 'dock' && !dock ? 'answer' : chosen;
  const panels = [...PANELS, ...(dock ? optionsOf({ dock: dock.label }) : [])];
  useEffect(() => {
    if (dock?.isAsked) setPanel('dock');
  }, [dock?.isAsked]);
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (subject) stage.current?.scrollIntoView({ block: 'nearest' });
  }, [subject]);
  return (
    <div className={styles.workbench} data-panel={panel}>
      <div className={styles.switch} data-controls>
        <Segmented label="Panel" value={panel} options={panels} onChange={setPanel} />
      </div>
      <div className={styles.steps} data-controls>
        <ErrorBoundary>{steps}</ErrorBoundary>
      </div>
      <div ref={stage} className={styles.stage}>
        <SheetContext value={sheet}>
          <ErrorBoundary>{children}</ErrorBoundary>
        </SheetContext>
      </div>
      {dock && (
        <section aria-label={dock.label} className={styles.dock}>
          <ErrorBoundary>{dock.content}</ErrorBoundary>
        </section>
      )}
      <div className={styles.side}>
        <section aria-label="Answer" className={styles.answer}>
          <ErrorBoundary>{answer}</ErrorBoundary>
        </section>
        <div ref={setSheet} className={styles.sheet} />
      </div>
    </div>
  );
}
