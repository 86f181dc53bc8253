import { type ReactNode, useEffect, useRef } from 'react';
import styles from './cards.module.css';

interface FeedbackProps {
  label: string;
  isShown: boolean;
  scrolls?: boolean;
  children: ReactNode;
}

/** Text that is announced, and brought into view, when it appears. */
export function Feedback({ label, isShown, scrolls = true, children }: FeedbackProps) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isShown || !scrolls) return;
    const show = () => element.current?.scrollIntoView({ block: 'nearest' });
    // Scrolling would pull a slider from under the pointer.
    if (!document.querySelector('input[type=range]:active')) return void show();
    addEventListener('pointerup', show, { once: true });
    return () => removeEventListener('pointerup', show);
  }, [isShown, scrolls]);
  return (
    <div ref={element} role="status" aria-label={label} className={styles.outcome}>
      {isShown && children}
    </div>
  );
}
