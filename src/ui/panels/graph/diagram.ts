import { counted, formatCount, formatShare } from '../../../engine/format';
import type { Topology } from '../../../engine/graph/topology';
import type { Placed } from '../../../engine/layout/neighbourhood';
import type { Outline } from '../../kit/canvas/outline';
import type { Path, Scene } from '../../kit/canvas/scene';
import type { ViewSize } from './usableScene';

/** Sizes in units of the view's font. */
const CONTROLS_EM = 11;
const ROW_EM = 1.6;
const NAME_EM = { least: 5, most: 9 };
/** A share, and the gap between a node and its name. */
const NOTE_EM = 4;
const ROWS = { least: 4, most: 24 };
const HOPS = { least: 2, most: 6 };

/** One node's surroundings, drawn in place of the map. */
export interface Diagram
  extends Required<Pick<Scene, 'topology' | 'positions' | 'outline' | 'extent' | 'paths'>> {
  /** What it shows, and what it leaves out. */
  remark: string;
}

const within = (value: number, { least, most }: { least: number; most: number }) =>
  Math.min(most, Math.max(least, Math.floor(value)));

/** How much of a diagram can be read in a view. */
export function roomIn({ width, height, fontSize }: ViewSize) {
  const [across, up] = [width / fontSize, Math.max(height / fontSize - CONTROLS_EM, 6)];
  const nameEm = within(across / 5.5, NAME_EM);
  return {
    ...{ across, up, nameEm },
    rows: within(up / ROW_EM, ROWS),
    hops: within((across - nameEm / 2) / (nameEm + NOTE_EM - 1) - 1, HOPS),
  };
}

export function diagramOf(
  topology: Topology,
  placed: Placed[],
  adversaries: number[],
  { across, up, nameEm }: ReturnType<typeof roomIn>,
): Omit<Diagram, 'remark'> {
  const nodeCount = topology.ids.length;
  const isTree = placed[0].x < 0;
  const right = across - nameEm - NOTE_EM;
  const left = isTree ? nameEm / 2 : across - right;
  const positions = new Float32Array(2 * nodeCount).fill(Number.NaN);
  const radii = new Float32Array(nodeCount);
  const labels: Outline['labels'] = new Map();
  const crowdRadius = Math.min(4, Math.max(1.6, 70 / Math.sqrt(placed.length)));
  const paths: Path[] = [];
  const seen = new Set(adversaries.filter((node) => node !== placed[0].node));
  for (const { node, x, y, side, load } of placed) {
    positions.set([left + ((right - left) * (x + 1)) / 2, (up * y) / 2], 2 * node);
    radii[node] = load ? (side ? 5.5 : crowdRadius) : 9;
    if (!side) continue;
    labels.set(node, { side, note: load?.share ? formatShare(load.share) : undefined });
    if (!load?.share) continue;
    // A parent comes before its children, so being seen is handed down the tree.
    if (seen.has(load.from)) seen.add(node);
    const tone = seen.has(node) ? 'adversary' : 'accent';
    paths.unshift({
      nodes: [load.from, node],
      tone,
      strength: 1.5 * Math.sqrt(load.share),
      noArrows: true,
      isElbow: isTree,
    });
  }
  const links = placed.flatMap(({ load, side }) =>
    load && side && !load.share ? { from: load.from, to: load.to, oneWay: false } : [],
  );
  const busiestFirst = Int32Array.from(placed, ({ node }) => node);
  return {
    ...{ topology, positions, paths },
    outline: {
      links,
      radii,
      labels,
      nameEm,
      busiestFirst,
      complete: true,
      isSmall: true,
      weights: [],
    },
    extent: Float32Array.of(0, -up / 2, across, up / 2),
  };
}

export function peersRemark(placed: Placed[], transactions: string): string {
  const [peers, named] = [placed.length - 1, placed.filter(({ side }) => side).length - 1];
  const which = named < peers ? `; the first ${formatCount(named)} are named` : '';
  return `${counted(peers, 'peer')}, by their share of its ${transactions}${which}.`;
}

export function routesRemark(placed: Placed[], hops: number, transactions: string): string {
  if (hops === 0) return `It has no ${transactions}.`;
  const shown = placed.length - 1;
  const which = shown < hops ? `The busiest ${formatCount(shown)} of ` : '';
  return `${which}${counted(hops, 'hop')}, by their share of its ${transactions}.`;
}
