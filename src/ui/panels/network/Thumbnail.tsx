import { useMemo } from 'react';
import type { Drawing } from '../../../engine/graph/topology';
import { layoutFrames } from '../../../engine/layout/layout';
import { MINIATURE_SIZE, type Miniature, miniatureOf } from '../../../engine/layout/miniature';
import styles from './picker.module.css';

interface ThumbnailProps {
  /** Of a few dozen nodes at most, as it is laid out on the spot. */
  drawing: Drawing;
  marked?: string[];
}

export function Thumbnail({ drawing: { topology, positions }, marked = [] }: ThumbnailProps) {
  const { nodes, miniature } = useMemo(
    () => miniatureOf(topology, positions ?? [...layoutFrames(topology)].slice(-1)[0]),
    [topology, positions],
  );
  const isMarked = nodes.map((node) => marked.includes(topology.ids[node]));
  return <MiniaturePicture {...miniature} isMarked={isMarked} />;
}

export function MiniaturePicture({
  points,
  edges,
  isMarked,
}: Miniature & { isMarked?: boolean[] }) {
  const viewBox = `0 0 ${MINIATURE_SIZE} ${MINIATURE_SIZE}`;
  return (
    <svg viewBox={viewBox} className={styles.thumbnail} aria-hidden="true">
      <path d={edges.map(([from, to]) => `M${points[from]}L${points[to]}`).join('')} />
      {[...points.entries()].map(([at, [x, y]]) => (
        <circle key={at} cx={x} cy={y} r={isMarked?.[at] ? 3 : 1.7} data-marked={isMarked?.[at]} />
      ))}
    </svg>
  );
}
