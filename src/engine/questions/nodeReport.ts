import type { BoxStatistics } from '../analysis/distribution';
import { Distribution, type PackedDistribution } from '../analysis/distribution';
import { posteriorsOf } from '../analysis/posteriors';
import { sum } from '../arrays';
import type { Block } from '../model/block';
import type { SenderGroups } from '../model/senderGroups';
import type { View } from '../model/view';
import type { CLIENTS } from '../schemes/lightning/assumptions';
import type { Settings } from '../schemes/settings';

/** What the adversaries learn about one node. Shares are of all its transactions. */
export interface NodeReport<Node = number> {
  intercepted: number;
  /** The share for which it is the only suspect. */
  named: number;
  /** The mean probability that the adversaries put on it; an unseen transaction counts as 0. */
  suspicion: number;
  /** Over its own intercepted transactions. */
  entropy: BoxStatistics | null;
  /** Who hides it: the mean probability that each other node takes when it is seen. */
  cover: { node: Node; probability: number }[];
  /** The adversaries nearest to it on its routes, most suspicious first. */
  relays: { node: Node; intercepted: number; suspicion: number }[];
  /** Present when the figures are estimates. */
  simulated?: true;
}

export type NodeFigures = Pick<NodeReport, 'intercepted' | 'named' | 'suspicion'>;

/** A node's figures if everyone ran one client. Without `figures` or `why`, they are still to come. */
export interface ClientRow {
  client: keyof typeof CLIENTS;
  figures?: NodeFigures;
  /** Why there are none. */
  why?: string;
}

/** Sums over one part, as shares of the node's transactions. The arrays are by node. */
export interface NodeSums {
  named: number;
  entropies: PackedDistribution;
  blamed: Float64Array;
  seenBy: Float64Array;
  suspectedBy: Float64Array;
  isSimulated: boolean;
}

const NODES_LISTED = 8;
/** A node that takes less of the probability hides nobody. */
const LEAST_COVER = 0.001;

export function nodeSums(
  view: View,
  part: number,
  node: number,
  { entropy, about }: Pick<Settings, 'entropy' | 'about'>,
): NodeSums {
  const entropies = new Distribution();
  const [blamed, seenBy, suspectedBy] = [0, 1, 2].map(() => new Float64Array(view.sent.length));
  const rowOf = rowFinder(node);
  let named = 0;
  view.forEachBlock(part, (block) => {
    const row = rowOf(block.groups);
    const { cells, group, column, likelihood, scale } = block;
    const firstCell = group.subarray(0, cells).indexOf(row);
    if (firstCell < 0) return;
    const posteriors = posteriorsOf(block, entropy);
    const prior = block.groups.prior[node];
    const blamePerWeight = new Float64Array(block.columns);
    for (let cell = firstCell; cell < cells; cell++) {
      if (group[cell] !== row) continue;
      const perScale = ((block.actual ?? likelihood)[cell] * prior) / view.sent[node];
      for (let at = column[cell]; at < block.endOf(cell); at++) {
        const share = perScale * scale[at];
        const posterior = (likelihood[cell] * prior) / posteriors.evidence[at];
        entropies.add(posteriors.entropyBits[at], share);
        if (posteriors.suspects[at] === 1) named += share;
        blamePerWeight[at] = share / posteriors.evidence[at];
        for (const { observation, scale: size } of block.observationsOf(at)) {
          const { first, last = first } = observation;
          const nearest = about === 'recipient' ? last : first;
          seenBy[nearest] += perScale * size;
          suspectedBy[nearest] += perScale * size * posterior;
        }
      }
    }
    spreadBlame(block, blamePerWeight, blamed);
  });
  return {
    named,
    entropies: entropies.pack(),
    blamed,
    seenBy,
    suspectedBy,
    isSimulated: Boolean(view.samples),
  };
}

/** The node's row in a block, or -1. Blocks of one view nearly always share their groups. */
function rowFinder(node: number): (groups: SenderGroups) => number {
  let known: { groups: SenderGroups; row: number } | undefined;
  return (groups) => {
    if (known?.groups !== groups) {
      const at = groups.members.order.indexOf(node);
      known = { groups, row: groups.members.offsets.findLastIndex((start) => start <= at) };
    }
    return known.row;
  };
}

function spreadBlame(block: Block, blamePerWeight: Float64Array, blamed: Float64Array): void {
  const { cells, group, column, likelihood } = block;
  const { members, prior } = block.groups;
  for (let cell = 0; cell < cells; ) {
    const row = group[cell];
    let blame = 0;
    for (; cell < cells && group[cell] === row; cell++) {
      for (let at = column[cell], end = block.endOf(cell); at < end; at++) {
        blame += likelihood[cell] * blamePerWeight[at];
      }
    }
    for (let i = members.offsets[row]; i < members.offsets[row + 1]; i++) {
      blamed[members.order[i]] += blame * prior[members.order[i]];
    }
  }
}

/** Adds up the parts, in order. */
export class NodeTally {
  private named = 0;
  private isSimulated = false;
  private readonly entropies = new Distribution();
  private readonly totals: Record<'blamed' | 'seenBy' | 'suspectedBy', Float64Array>;

  constructor(nodeCount: number) {
    const zeros = () => new Float64Array(nodeCount);
    this.totals = { blamed: zeros(), seenBy: zeros(), suspectedBy: zeros() };
  }

  merge(sums: NodeSums): void {
    this.named += sums.named;
    this.isSimulated ||= sums.isSimulated;
    this.entropies.merge(sums.entropies);
    for (const name of ['blamed', 'seenBy', 'suspectedBy'] as const) {
      const total = this.totals[name];
      for (let node = 0; node < total.length; node++) total[node] += sums[name][node];
    }
  }

  report<Node>(subject: number, name: (node: number) => Node): NodeReport<Node> {
    const { blamed, seenBy, suspectedBy } = this.totals;
    const intercepted = Math.min(1, sum(seenBy));
    const largest = (values: Float64Array) =>
      [...values.keys()]
        .filter((node) => values[node] > 0 && node !== subject)
        .sort((a, b) => values[b] - values[a])
        .slice(0, NODES_LISTED);
    return {
      intercepted,
      named: Math.min(1, this.named),
      suspicion: Math.min(1, blamed[subject]),
      entropy: this.entropies.describe().box,
      cover: largest(blamed)
        .filter((node) => blamed[node] >= LEAST_COVER * intercepted)
        .map((node) => ({
          node: name(node),
          probability: blamed[node] / intercepted,
        })),
      relays: largest(suspectedBy).map((node) => ({
        node: name(node),
        intercepted: Math.min(1, seenBy[node]),
        suspicion: Math.min(1, suspectedBy[node]),
      })),
      ...(this.isSimulated && { simulated: true }),
    };
  }
}
