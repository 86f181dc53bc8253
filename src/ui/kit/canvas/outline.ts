import { bucketBy } from '../../../engine/arrays';
import type { Topology } from '../../../engine/graph/topology';

/** More lines than this are slow without a GPU, and read as a hairball. */
export const MAX_LINKS = 4000;
/** Up to this many nodes get round discs and thick edges. */
const SMALL_NODES = 400;
const MOST_WEIGHTS = 120;

/** One line on the screen, however many edges join the pair. */
export interface Link {
  from: number;
  to: number;
  oneWay: boolean;
}

/** What it costs to go from one node to another. It stands for the way back too, if that is equal. */
export interface Weight {
  from: number;
  to: number;
  weight: number;
}

export interface Links {
  links: Link[];
  /** False when some were left out. */
  complete: boolean;
}

/** What is drawn of a topology, wherever its nodes are. */
export interface Outline extends Links {
  isSmall: boolean;
  /** In pixels, before zoom and font size. */
  radii: Float32Array;
  busiestFirst: Int32Array;
  /** Empty unless the network is small and its weights differ. */
  weights: Weight[];
  /** For a diagram that keeps room for names: the only nodes to be named, where, and with what. */
  labels?: Map<number, { side: { x: number; y: number }; note?: string }>;
  /** The room that such a diagram keeps for a name. */
  nameEm?: number;
}

export interface Arcs {
  source: Int32Array;
  target: Int32Array;
}

type Edges = Arcs & Partial<Pick<Topology, 'twoWay' | 'disabled'>>;

const outlines = new WeakMap<Topology, Outline>();

export function outlineOf(topology: Topology): Outline {
  const outline = outlines.get(topology) ?? makeOutline(topology);
  outlines.set(topology, outline);
  return outline;
}

function makeOutline(topology: Topology): Outline {
  const { length } = topology.ids;
  return { ...outlineOfEdges(topology, length, true), weights: weightsOf(topology) };
}

/** A node that is left out has a radius of 0. */
export function outlineOfEdges(edges: Edges, allNodes: number, keepsLoneNodes = false): Outline {
  const ends = countEnds(edges, allNodes);
  const isKept = (node: number) => keepsLoneNodes || ends[node] > 0;
  const nodeCount = ends.reduce((count, _, node) => count + Number(isKept(node)), 0);
  const most = ends.reduce((a, b) => Math.max(a, b), 1);
  const mean = (2 * edges.source.length) / nodeCount;
  const least = Math.min(10, Math.max(1.1, 0.5 + 75 / Math.sqrt(nodeCount)));
  const fewerEnds = ends.map((count, node) => (isKept(node) ? most - count : -1));
  return {
    ...busiestLinks(edges, allNodes, ends),
    isSmall: nodeCount <= SMALL_NODES,
    radii: new Float32Array(allNodes).map((_, node) =>
      isKept(node)
        ? least + 4.5 * Math.sqrt(Math.max(0, ends[node] - mean) / Math.max(most, 12))
        : 0,
    ),
    busiestFirst: bucketBy(fewerEnds, most + 1).order,
    weights: [],
  };
}

/** As routes count them: an edge without a weight costs 1, and the cheapest of several is used. */
function weightsOf({ source, target, twoWay, disabled, fields }: Topology): Weight[] {
  if (!fields.weight || source.length > MOST_WEIGHTS) return [];
  const cheapest = new Map<string, Weight>();
  const offer = (from: number, to: number, weight: number) => {
    const known = cheapest.get(`${from} ${to}`);
    if (!known || weight < known.weight) cheapest.set(`${from} ${to}`, { from, to, weight });
  };
  fields.weight.forEach((given, edge) => {
    if (disabled[edge] || source[edge] === target[edge]) return;
    const weight = Number.isNaN(given) ? 1 : given;
    offer(source[edge], target[edge], weight);
    if (twoWay[edge]) offer(target[edge], source[edge], weight);
  });
  const arcs = [...cheapest.values()];
  if (arcs.every(({ weight }) => weight === arcs[0].weight)) return [];
  return arcs.filter(
    ({ from, to, weight }) => from < to || cheapest.get(`${to} ${from}`)?.weight !== weight,
  );
}

function countEnds({ source, target }: Arcs, nodeCount: number): Int32Array {
  const ends = new Int32Array(nodeCount);
  for (let edge = 0; edge < source.length; edge++) {
    ends[source[edge]]++;
    ends[target[edge]]++;
  }
  return ends;
}

/** The links worth drawing, ranked by the lower degree of their ends. Opposite edges merge. */
export function busiestLinks(
  edges: Edges,
  nodeCount: number,
  ends = countEnds(edges, nodeCount),
): Links {
  const { source, target, twoWay, disabled } = edges;
  const most = ends.reduce((a, b) => Math.max(a, b), 0);
  const quietness = new Int32Array(source.length);
  for (let edge = 0; edge < source.length; edge++) {
    const isIdle = disabled?.[edge] || source[edge] === target[edge];
    quietness[edge] = isIdle ? -1 : most - Math.min(ends[source[edge]], ends[target[edge]]);
  }
  const byPair = new Map<number, Link>();
  let complete = true;
  for (const edge of bucketBy(quietness, most + 1).order) {
    const from = source[edge];
    const to = target[edge];
    const pair = Math.min(from, to) * nodeCount + Math.max(from, to);
    const known = byPair.get(pair);
    if (known) known.oneWay &&= known.from === from && !twoWay?.[edge];
    else if (byPair.size < MAX_LINKS) byPair.set(pair, { from, to, oneWay: !twoWay?.[edge] });
    else {
      complete = false;
      break;
    }
  }
  return { links: [...byPair.values()], complete };
}

export function neighboursOf({ source, target, disabled }: Topology, node: number): number[] {
  const found = new Set<number>();
  for (let edge = 0; edge < source.length; edge++) {
    if (source[edge] === node && !disabled[edge]) found.add(target[edge]);
    else if (target[edge] === node && !disabled[edge]) found.add(source[edge]);
  }
  found.delete(node);
  return [...found];
}
