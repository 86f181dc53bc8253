import type { Load } from '../model/view';

/** A node in a diagram that spans −1 to 1 each way, with y pointing up. */
export interface Placed {
  node: number;
  x: number;
  y: number;
  /** The side of it that is kept free for its name. Without one it is part of a crowd. */
  side?: { x: number; y: number };
  /** The hop that leads to it. */
  load?: Load;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const ABOVE = { x: 0, y: 1 };
/** How far from the middle a crowd of peers begins and ends. */
const CROWD = { inner: 0.22, outer: 0.68 };

/** The middle of one of `count` equal rows, from the top. */
const rowAt = (row: number, count: number) => 1 - (2 * row + 1) / count;

/** The first peers stand in two arcs, each in a row of its own. The rest fill the room between. */
export function placePeers(node: number, hops: Load[], rows: number): Placed[] {
  const named = hops.slice(0, 2 * rows);
  const crowd = hops.slice(named.length);
  const rightCount = Math.ceil(named.length / 2);
  const arcs = named.map((load, rank): Placed => {
    const isRight = rank < rightCount;
    const y = isRight
      ? rowAt(rank, rightCount)
      : rowAt(rank - rightCount, named.length - rightCount);
    const side = { x: isRight ? 1 : -1, y: 0 };
    return { node: load.to, x: side.x * (0.5 + 0.5 * Math.sqrt(1 - y * y)), y, side, load };
  });
  const { inner, outer } = CROWD;
  const filling = crowd.map((load, rank): Placed => {
    const radius = Math.sqrt(inner ** 2 + ((outer ** 2 - inner ** 2) * (rank + 1)) / crowd.length);
    const angle = rank * GOLDEN_ANGLE;
    return { node: load.to, x: radius * Math.cos(angle), y: 1.3 * radius * Math.sin(angle), load };
  });
  return [{ node, x: 0, y: 0, side: ABOVE }, ...arcs, ...filling];
}

/**
 * A tree of the heaviest hops, from left to right, with as many as fit. Each node stands once,
 * behind the heaviest hop that reaches it from the tree. `loads` are heaviest first.
 */
export function placeRoutes(node: number, loads: Load[], rows: number, mostHops: number): Placed[] {
  interface Branch {
    node: number;
    depth: number;
    load?: Load;
    children: Branch[];
  }
  const root: Branch = { node, depth: 0, children: [] };
  const branches = new Map([[node, root]]);
  let leaves = 1;
  for (;;) {
    const load = loads.find(
      ({ from, to }) => (branches.get(from)?.depth ?? mostHops) < mostHops && !branches.has(to),
    );
    const parent = load && branches.get(load.from);
    if (!parent || (parent.children.length > 0 && leaves === rows)) break;
    const branch = { node: load.to, depth: parent.depth + 1, load, children: [] };
    if (parent.children.push(branch) > 1) leaves++;
    branches.set(load.to, branch);
  }

  const deepest = Math.max(1, ...[...branches.values()].map(({ depth }) => depth));
  const placed: Placed[] = [];
  let row = 0;
  const place = ({ children, depth, ...own }: Branch): number => {
    const at = placed.push({ ...own, x: (2 * depth) / deepest - 1, y: 0 }) - 1;
    const heights = children.map(place);
    const isLeaf = heights.length === 0;
    placed[at].y = isLeaf ? rowAt(row++, leaves) : (heights[0] + heights[heights.length - 1]) / 2;
    placed[at].side = isLeaf ? { x: 1, y: 0 } : ABOVE;
    return placed[at].y;
  };
  place(root);
  return placed;
}
