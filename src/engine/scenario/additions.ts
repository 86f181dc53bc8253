import { type Growth, grow, originalOf, placeAdded } from '../graph/growth';
import type { Drawing, EdgeField, EdgeValues, Positions, Topology } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';
import { latestPer } from '../memo';
import { graphOf } from '../schemes/graphOf';
import type { Settings } from '../schemes/settings';

/**
 * Something that a scenario adds to its network, stored as the request and not as its result.
 * A channel runs both ways with no limit on the amount, and each end charges its usual price.
 */
export type Addition = { kind: 'channel'; between: [string, string] };

/** Enough for a few workspaces, or a few steps of undo, to share one network. */
const KEPT = 4;
const byRequest = latestPer<Topology, Topology>(KEPT);
const byGrowth = latestPer<Topology, Topology>(KEPT);
const drawings = new WeakMap<Topology, WeakMap<object, Drawing>>();

/**
 * The network to analyse and to draw; its topology's `added` tells what is new. Equal input gives
 * the same objects, and with nothing to add they are the ones given.
 */
export function growDrawing(
  original: Topology,
  positions: Positions | null,
  additions: readonly Addition[],
  settings: Settings,
): Drawing {
  const topology = growTopology(original, additions, settings);
  const known = drawings.get(topology) ?? new WeakMap<object, Drawing>();
  const drawing = known.get(positions ?? topology) ?? {
    topology,
    positions: positions && placeAdded(topology, positions),
  };
  drawings.set(topology, known.set(positions ?? topology, drawing));
  return drawing;
}

export function growTopology(
  topology: Topology,
  additions: readonly Addition[],
  settings: Settings,
): Topology {
  return byRequest(topology, [additions, settings], () => {
    const growth = growthOf(originalOf(topology), additions, settings);
    // Most settings leave the growth as it is, and a new topology would have to be routed again.
    return byGrowth(topology, growth, () => grow(topology, growth));
  });
}

/** Those left out because they name a node that is gone, or takes no part with these settings. */
export function idleAdditions(
  topology: Topology,
  additions: readonly Addition[],
  settings: Settings,
): Addition[] {
  const takesPart = (id: string) => graphOf(originalOf(topology), settings).indexOfId.has(id);
  return additions.filter(({ between }) => !between.every(takesPart));
}

/** Each addition is worked out on the original network, so their order does not matter. */
function growthOf(original: Topology, additions: readonly Addition[], settings: Settings): Growth {
  const idle = idleAdditions(original, additions, settings);
  const edges = additions
    .filter((addition) => !idle.includes(addition))
    .flatMap(({ between }) => [between, between.toReversed()])
    .map(([from, to]) => ({ from, to, ...usualTerms(graphOf(original, settings), from) }));
  return { nodes: [], edges };
}

const PRICE_FIELDS: EdgeField[] = ['weight', 'baseFeeMsat', 'feePpm', 'timelockBlocks'];

/** The medians of a node's usable edges. Of two middle values, the higher. */
function usualTerms({ topology, arcOfEdge, tails, indexOfId }: Graph, id: string): EdgeValues {
  const node = indexOfId.get(id);
  const edges: number[] = [];
  arcOfEdge.forEach((arc, direction) => {
    if (arc >= 0 && tails[arc] === node) edges.push(direction >> 1);
  });
  const terms: EdgeValues = {};
  for (const field of PRICE_FIELDS) {
    const values = edges.map((edge) => topology.fields[field]?.[edge] ?? Number.NaN);
    const known = values.filter(Number.isFinite).sort((a, b) => a - b);
    if (known.length > 0) terms[field] = known[known.length >> 1];
  }
  return terms;
}
