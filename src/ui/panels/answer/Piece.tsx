import { type ReactNode, useState } from 'react';
import { useAnalysis } from '../../workspace/analysisStore';
import styles from './answer.module.css';

/**
 * The value, or while the next is on its way the one before, so that the page keeps its shape.
 * Whoever shows it must fade it while it is stale.
 */
export function useHeld<Value>(value: Value | null): { held: Value | null; isStale: boolean } {
  const isOver = useAnalysis(({ status }) => status === 'failed' || status === 'cancelled');
  const [held, setHeld] = useState(value);
  const next = value ?? (isOver ? null : held);
  if (next !== held) setHeld(() => next);
  return { held: next, isStale: value === null };
}

/** One section of the answer. */
export function Piece({ isStale, children }: { isStale: boolean; children: ReactNode }) {
  return (
    <div className={styles.piece}>
      <div aria-busy={isStale} className={styles.fading}>
        {children}
      </div>
    </div>
  );
}
