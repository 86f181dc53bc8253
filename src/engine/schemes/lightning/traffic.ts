import { sum } from '../../arrays';
import { FixedPoint } from '../../fixedPoint';
import { groupSenders, type SenderGroups } from '../../model/senderGroups';
import type { Routes } from './routes';
import { type Rows, splitByLastHop, unsplit } from './timelock/rows';
import type { Timelocks } from './timelock/timelocks';

/** By node: how much it pays, and how much it is paid. */
export interface Priors {
  senders: Float64Array;
  recipients: Float64Array;
}

export interface FarEnd {
  node: number;
  weight: number;
}

/**
 * Who pays whom, given the adversaries. A payment runs from a near end, the node that is sought,
 * to a far end, and weighs the product of their weights. Adversaries weigh nothing.
 */
export class Traffic {
  /** By node. */
  readonly near: Float64Array;
  readonly far: Float64Array;
  /** By node: the far weight that it can reach. */
  readonly reached: Float64Array;
  /** For sums of far weights. The unit is the same whoever the adversaries are. */
  readonly farUnits: FixedPoint;
  /** By place: whether an adversary relays there, its own weight, its leaves', and their sum. */
  readonly isAdversaryAt: Uint8Array;
  readonly ownWeight: Float64Array;
  readonly leafWeight: Float64Array;
  readonly endWeight: Float64Array;
  /** `endWeight`, or -1 for an adversary, so that an inner loop reads one table. */
  readonly weightAt: Float64Array;
  /** Group o is origin o. A leaf of an adversary is seen at once, so it has a group of its own. */
  readonly groups: SenderGroups;
  readonly rows: Rows;

  constructor(
    readonly routes: Routes,
    priors: Priors,
    readonly isAdversary: Uint8Array,
    /** Null where the adversary does not see them. */
    readonly timelocks: Timelocks | null = null,
  ) {
    const { nodeAt, placeOf, leaves, twinOffset } = routes.core;
    const { root, originOf } = routes.origins;
    const [senders, recipients] = [priors.senders.slice(), priors.recipients.slice()];
    for (let node = 0; node < isAdversary.length; node++) {
      if (isAdversary[node]) senders[node] = recipients[node] = 0;
    }
    [this.near, this.far] = routes.backwards ? [recipients, senders] : [senders, recipients];
    this.farUnits = new FixedPoint(sum(routes.backwards ? priors.senders : priors.recipients));
    this.reached = routes.reachability.reached(this.far);

    this.isAdversaryAt = new Uint8Array(nodeAt.length);
    this.ownWeight = new Float64Array(nodeAt.length);
    this.leafWeight = new Float64Array(nodeAt.length);
    this.endWeight = new Float64Array(nodeAt.length);
    this.weightAt = new Float64Array(nodeAt.length);
    for (const leaf of leaves.order) this.leafWeight[placeOf[leaf]] += this.far[leaf];
    for (let place = 0; place < nodeAt.length; place++) {
      this.ownWeight[place] = place >= twinOffset ? this.far[nodeAt[place]] : 0;
      this.isAdversaryAt[place] = isAdversary[nodeAt[place]];
      this.endWeight[place] = this.ownWeight[place] + this.leafWeight[place];
      this.weightAt[place] = this.isAdversaryAt[place] ? -1 : this.endWeight[place];
    }

    const groupOf = originOf.map((origin, node) => {
      if (origin < 0 || this.near[node] === 0) return -1;
      return this.isAdversaryAt[root[origin]] ? this.ownGroup(node) : origin;
    });
    this.groups = groupSenders(this.near, groupOf, root.length + groupOf.length);
    this.rows =
      timelocks && routes.backwards ? splitByLastHop(routes, this.groups) : unsplit(this.groups);
  }

  ownGroup(leaf: number): number {
    return this.routes.origins.root.length + leaf;
  }

  /** The nodes that a route of `sender` can end in at this place: the place's own and its leaves. */
  farEnds(place: number, sender: number): FarEnd[] {
    const { nodeAt, placeOf, leaves, twinOffset } = this.routes.core;
    const nodes = [...leaves.order.subarray(leaves.offsets[place], leaves.offsets[place + 1])];
    if (place >= twinOffset || place === placeOf[sender]) nodes.push(nodeAt[place]);
    return nodes
      .map((node) => ({ node, weight: this.far[node] }))
      .filter(({ node, weight }) => node !== sender && weight > 0);
  }
}
