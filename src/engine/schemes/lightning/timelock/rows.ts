import { type Buckets, bucketBy, indices } from '../../../arrays';
import { groupSenders, type SenderGroups } from '../../../model/senderGroups';
import type { Routes } from '../routes';

/** The rows of a block: suspects that no observation tells apart. */
export interface Rows {
  groups: SenderGroups;
  /** The rows into which each of the traffic's groups falls. */
  ofGroup: Buckets;
  /** By row: the blocks that it adds to the timelock of its origin's routes. */
  shift: number[];
}

/**
 * A hub and its leaves share their routes, but a payment to a leaf has one more hop to go. So when
 * the recipient's timelock is seen, a group splits by the timelock of that hop.
 */
export function splitByLastHop(routes: Routes, groups: SenderGroups): Rows {
  const { members, prior, count } = groups;
  const rowOf = new Int32Array(prior.length).fill(-1);
  const groupOfRow: number[] = [];
  const shift: number[] = [];
  for (let group = 0; group < count.length; group++) {
    const firstRow = shift.length;
    // Later groups are leaves of adversaries, who see that last hop themselves.
    const isOrigin = group < routes.origins.root.length;
    for (let i = members.offsets[group]; i < members.offsets[group + 1]; i++) {
      const node = members.order[i];
      const hasHop = isOrigin && routes.core.isLeaf[node];
      const blocks = hasHop ? routes.timelockBlocks[routes.arcs.offsets[node]] : 0;
      rowOf[node] = shift.indexOf(blocks, firstRow);
      if (rowOf[node] >= 0) continue;
      rowOf[node] = shift.push(blocks) - 1;
      groupOfRow.push(group);
    }
  }
  return {
    groups: groupSenders(prior, rowOf, shift.length),
    ofGroup: bucketBy(groupOfRow, count.length),
    shift,
  };
}

/** A row for each group. */
export function unsplit(groups: SenderGroups): Rows {
  const { length } = groups.count;
  return { groups, ofGroup: bucketBy(indices(length), length), shift: new Array(length).fill(0) };
}
