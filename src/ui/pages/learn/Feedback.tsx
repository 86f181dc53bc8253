import { type ReactNode, useEffect, useRef } from 'react';
import styles from './cards.module.css';

interface FeedbackProps {
  label: string;
  isShown: boolean;
  /** False where scrolling would pull a slider from under the pointer. */
  scrolls?: boolean;
  children: ReactNode;
}

/** Text that is announced, and brought into view, when it appears. */
export function Feedback({ label, isShown, scrolls = true, children }: FeedbackProps) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isShown && scrolls) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isShown, scrolls]);
  return (
    <div ref={element} role="status" aria-label={label} className={styles.outcome}>
      {isShown && children}
    </div>
  );
}
