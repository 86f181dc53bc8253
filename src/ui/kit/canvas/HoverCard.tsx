import { useLayoutEffect, useRef } from 'react';
import { displayName, type Topology } from '../../../engine/graph/topology';
import { Badge } from '../controls';
import styles from './graph.module.css';
import type { Stage } from './Stage';

interface HoverCardProps {
  stage: Stage;
  topology: Topology;
  node: number;
  name: string;
  isAdversary: boolean;
  facts: string[];
  hideIds?: boolean;
}

const GAP_PX = 10;

export function HoverCard({
  stage,
  topology,
  node,
  name,
  isAdversary,
  facts,
  hideIds,
}: HoverCardProps) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Frame by frame, since the camera may still be gliding to the node.
    let request = requestAnimationFrame(function follow() {
      const card = ref.current;
      if (!card) return;
      const { x, y, radius } = stage.picture.discOf(node);
      const above = y - radius - GAP_PX - card.offsetHeight;
      const left = Math.min(x - card.offsetWidth / 2, stage.camera.width - card.offsetWidth - 4);
      const top = above > 4 ? above : y + radius + GAP_PX;
      card.style.translate = `${Math.round(Math.max(4, left))}px ${Math.round(top)}px`;
      request = requestAnimationFrame(follow);
    });
    return () => cancelAnimationFrame(request);
  }, [stage, node]);

  const key = displayName(topology.ids[node]);
  return (
    <div ref={ref} role="tooltip" className={`${styles.panel} ${styles.card}`}>
      <header>
        <strong>{name}</strong>
        {isAdversary && <Badge tone="adversary">Adversary</Badge>}
      </header>
      {!hideIds && key !== name && <code>{key}</code>}
      {facts.map((fact) => (
        <p key={fact}>{fact}</p>
      ))}
    </div>
  );
}
