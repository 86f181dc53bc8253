import { type ReactNode, useEffect, useRef } from 'react';
import { useScreen } from '../../workspace/workspace';
import styles from './spoiler.module.css';

interface SpoilerProps {
  /** As the content appears, where that leaves the network in view. */
  scrollsIntoView?: boolean;
  children: ReactNode;
}

const isBesideNetwork = matchMedia('(width > 56rem)');

/** Hides a posterior while a story has not come to its own, since it could spoil a guess. */
export function Spoiler({ scrollsIntoView = false, children }: SpoilerProps) {
  const suspects = useScreen(({ story }) => story?.posterior);
  const isHidden = suspects?.length === 0;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!scrollsIntoView || !suspects?.length || !isBesideNetwork.matches) return;
    element.current?.scrollIntoView({ block: 'nearest' });
  }, [scrollsIntoView, suspects]);
  return (
    <div ref={element} className={styles.spoiler} data-hidden={isHidden}>
      <div inert={isHidden}>{children}</div>
      {isHidden && <p>The posterior appears when the story reaches it.</p>}
    </div>
  );
}
