import { type ReactNode, useEffect, useRef } from 'react';
import { useOverlay } from '../graph/overlayStore';
import styles from './veil.module.css';

interface VeilProps {
  /** As the veil lifts, where that leaves the network in view. */
  scrollsIntoView?: boolean;
  children: ReactNode;
}

const isBesideNetwork = matchMedia('(width > 56rem)');

/** Hides a posterior while a story has not come to its own, since it could spoil a guess. */
export function Veil({ scrollsIntoView = false, children }: VeilProps) {
  const suspects = useOverlay(({ story }) => story?.posterior);
  const isVeiled = suspects?.length === 0;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!scrollsIntoView || !suspects?.length || !isBesideNetwork.matches) return;
    element.current?.scrollIntoView({ block: 'nearest' });
  }, [scrollsIntoView, suspects]);
  return (
    <div ref={element} className={styles.veil} data-veiled={isVeiled}>
      <div inert={isVeiled}>{children}</div>
      {isVeiled && <p>The posterior appears when the story reaches it.</p>}
    </div>
  );
}
