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

interface Branch {
  node: number;
  depth: number;
  load?: Load;
  children: Branch[];
}

/** A row that holds a relay needs room above it for that relay's name. */
const NAME_ROWS = 0.6;

/**
 * A tree of the heaviest hops, from left to right, with as many as fit. Each node stands once,
 * behind the heaviest hop that reaches it from the tree. `loads` are heaviest first.
 */
export function placeRoutes(node: number, loads: Load[], rows: number, mostHops: number): Placed[] {
  const root: Branch = { node, depth: 0, children: [] };
  const branches = new Map([[node, root]]);
  for (;;) {
    const load = loads.find(
      ({ from, to }) => (branches.get(from)?.depth ?? mostHops) < mostHops && !branches.has(to),
    );
    const parent = load && branches.get(load.from);
    if (!parent) break;
    const branch = { node: load.to, depth: parent.depth + 1, load, children: [] };
    parent.children.push(branch);
    branches.set(load.to, branch);
    if (Math.max(...inRows(root).map(({ row }) => row)) < rows) continue;
    parent.children.pop();
    break;
  }

  const tree = inRows(root);
  const deepest = Math.max(1, ...tree.map(({ depth }) => depth));
  const height = tree[tree.length - 1].row + 1;
  // A small tree keeps its rows together, in the middle.
  const spread = Math.min(1, (2 * height) / rows);
  return tree.map(({ node, depth, load, children, row }) => ({
    ...{ node, load, x: (2 * depth) / deepest - 1, y: spread * rowAt(row, height) },
    side: children.length === 0 ? { x: 1, y: 0 } : load ? { x: -1, y: 1 } : ABOVE,
  }));
}

/** Parents first. A node's heaviest child carries its row on, and each other starts a new one. */
function inRows(root: Branch): (Branch & { row: number })[] {
  let row = NAME_ROWS;
  const visit = (branch: Branch, startsRow: boolean): (Branch & { row: number })[] => {
    if (startsRow) row += branch.children.length > 0 ? 1 + NAME_ROWS : 1;
    return [{ ...branch, row }, ...branch.children.flatMap((child, at) => visit(child, at > 0))];
  };
  return visit(root, false);
}
