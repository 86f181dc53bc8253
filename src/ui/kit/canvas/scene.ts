import type { Positions, Topology } from '../../../engine/graph/topology';
import type { Arcs, Outline } from './outline';

export interface Point {
  x: number;
  y: number;
}

/** Given by its centre. */
export interface Box extends Point {
  width: number;
  height: number;
}

export type Tone = 'accent' | 'adversary' | 'success' | 'warning' | 'danger' | 'textMuted';

export interface Path<Node = number> {
  nodes: Node[];
  tone: Tone;
  dashed?: boolean;
  /** From 0 to 1, shown as thickness. */
  strength?: number;
  /** Below 1 for one of a crowd, which would otherwise hide the nodes. */
  opacity?: number;
  /** For an edge without direction. */
  noArrows?: boolean;
  /** Down and then across, as in a tree. It has no arrows. */
  isElbow?: boolean;
}

/** A ring round a node. */
export interface Mark<Node = number> {
  node: Node;
  tone: Tone;
  caption?: string;
  /** Rings spread out from the node, as for a broadcast. */
  ripple?: boolean;
}

/** A dot that travels once from one node to another and stays. A new object travels again. */
export interface Token<Node = number> {
  from: Node;
  to: Node;
  tone: Tone;
  durationMs: number;
}

export interface Shading {
  /** Each node's value; NaN leaves it plain. */
  values: Float64Array;
  /** The value at the strong end of the ramp. */
  strongest: number;
  /** The value at the faint end. */
  faintest: number;
  /** Treats values as probabilities: they enlarge nodes and join their labels. */
  isPosterior?: boolean;
  /** Treats values as the numbers of classes, each with a colour of its own. */
  isClasses?: boolean;
}

export interface LegendEntry {
  kind: 'adversary' | 'honest' | 'idle' | 'arrow' | 'hop' | 'ramp' | 'class';
  label: string;
  /** A ramp's faint and strong values. */
  ends?: string[];
  /** A class's number. */
  index?: number;
}

/** Everything that is drawn. Nodes are indices into the topology. Keep each part memoised. */
export interface Scene {
  topology: Topology;
  /** A node at NaN is not drawn. */
  positions: Positions;
  /** The links and sizes. By default, those of the whole topology. */
  outline?: Outline;
  /** Points that the view is fitted to, with hardly any margin. By default the nodes, with one. */
  extent?: Positions;
  /** For a picture that shows one node more than once. By default, no two nodes are named alike. */
  names?: string[];
  /** The view is fitted afresh when this changes. By default, whenever the positions do. */
  frame?: object;
  adversaries?: number[];
  /** A 1 for each node that takes no part, and so is drawn faintly. */
  idle?: Uint8Array | null;
  shading?: Shading | null;
  /** Drawn with arrows, over a faded network. */
  privacyGraph?: Arcs | null;
  paths?: Path[];
  marks?: Mark[];
  token?: Token | null;
  /** Written under an exported picture, as is the legend. */
  caption?: string;
  legend?: LegendEntry[];
}

export function positionOf(positions: Positions, node: number): Point {
  return { x: positions[2 * node], y: positions[2 * node + 1] };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function overlap(a: Box, b: Box): boolean {
  return (
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height
  );
}
