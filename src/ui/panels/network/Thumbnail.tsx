import { useMemo } from 'react';
import type { Drawing } from '../../../engine/graph/topology';
import { layoutFrames } from '../../../engine/layout/layout';
import styles from './picker.module.css';

const SIZE = 48;
const MARGIN = 4;

interface ThumbnailProps {
  /** Of a few dozen nodes at most, as it is laid out on the spot. */
  drawing: Drawing;
  marked?: string[];
}

export function Thumbnail({ drawing, marked = [] }: ThumbnailProps) {
  const { ids, source, target } = drawing.topology;
  const points = useMemo(() => fitted(drawing), [drawing]);
  const edges = Array.from(source, (from, edge) => `M${points[from]}L${points[target[edge]]}`);
  return (
    <svg viewBox={`0 0 ${SIZE} ${SIZE}`} className={styles.thumbnail} aria-hidden="true">
      <path d={edges.join('')} />
      {points.map(([x, y], node) => {
        const isMarked = marked.includes(ids[node]);
        return (
          <circle key={ids[node]} cx={x} cy={y} r={isMarked ? 3 : 1.7} data-marked={isMarked} />
        );
      })}
    </svg>
  );
}

function fitted({ topology, positions }: Drawing): number[][] {
  const placed = positions ?? [...layoutFrames(topology)].slice(-1)[0];
  const [xs, ys] = [0, 1].map((axis) => placed.filter((_, i) => i % 2 === axis));
  const span = (values: Float32Array) => Math.max(...values) - Math.min(...values);
  const scale = (SIZE - 2 * MARGIN) / Math.max(span(xs), span(ys));
  const offset = (values: Float32Array, node: number) =>
    scale * (values[node] - Math.min(...values) - span(values) / 2);
  return topology.ids.map((_, node) => [SIZE / 2 + offset(xs, node), SIZE / 2 - offset(ys, node)]);
}
