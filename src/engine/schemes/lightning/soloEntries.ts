import { type Buckets, inBucket } from '../../arrays';
import { kernel } from '../../kernel';
import { Block } from '../../model/block';
import type { Entries } from './entries';
import type { RouteTree } from './routeTree';
import { NO_SEGMENT, segmentQueue } from './segmentQueue';
import type { Traffic } from './traffic';

/**
 * An entry that one group of senders has to itself gives the same posterior whatever the exit, so
 * only the weight beyond its arrivals is needed. That is added in whole units, which lets a click
 * correct it and still get the digits of a fresh sum.
 */
export class SoloEntries {
  /** By arrival; NaN until it is weighed. */
  private readonly beyond: Float64Array;

  constructor(
    private readonly traffic: Traffic,
    private readonly entries: Entries,
  ) {
    this.beyond = new Float64Array(entries.arrivals.count).fill(Number.NaN);
  }

  /** `treeOf` is called only if the weight is not known yet. */
  weigh(arrival: number, treeOf: (origin: number) => RouteTree): number {
    const { traffic, beyond } = this;
    if (!Number.isNaN(beyond[arrival])) return beyond[arrival];
    const { entry, origin, vertex } = this.entries.arrivals;
    // At the root, the sender is a leaf of an adversary, who sees all that it sends.
    beyond[arrival] =
      vertex[arrival] === 0
        ? traffic.reached[traffic.routes.arcs.tails[entry[arrival]]]
        : weightBeyond(traffic, treeOf(origin[arrival]), vertex[arrival]);
    return beyond[arrival];
  }

  /** Takes over what an earlier view knows of the arrivals that it has too, unless `isAffected`. */
  inherit(earlier: SoloEntries, twinOf: Int32Array, isAffected: Uint8Array): void {
    const { beyond } = this;
    for (let arrival = 0; arrival < twinOf.length; arrival++) {
      if (!isAffected[arrival]) beyond[twinOf[arrival]] = earlier.beyond[arrival];
    }
  }

  /** For a twin beyond which weights have changed, at its origin's vertices or behind its links. */
  correct(arrival: number, earlier: SoloEntries, twin: number, byOrigin: Buckets): void {
    const { origin, vertex } = this.entries.arrivals;
    const tree = this.traffic.routes.treeOf(origin[arrival]);
    const changes = inBucket(byOrigin, origin[arrival]);
    const was = weightBeyond(earlier.traffic, tree, vertex[arrival], changes);
    const is = weightBeyond(this.traffic, tree, vertex[arrival], changes);
    this.beyond[arrival] = earlier.weigh(twin, () => tree) - was + is;
  }

  /** A column for each of these entries that has a weight, and the entry of each column. */
  blockOf(listed: number[]): { block: Block; entryOf: number[] } {
    const { routes, groups } = this.traffic;
    const { arrivals, byEntry } = this.entries;
    const { offsets, order } = byEntry;
    const treeOf = (origin: number) => routes.treeOf(origin);
    const block = new Block(groups);
    const entryOf: number[] = [];
    block.reset(listed.length, listed.length);
    for (const entry of listed) {
      let weight = 0;
      for (let i = offsets[entry]; i < offsets[entry + 1]; i++) {
        weight += arrivals.share[order[i]] * this.weigh(order[i], treeOf);
      }
      if (weight === 0) continue;
      block.addCell(arrivals.group[order[offsets[entry]]], block.addColumn(weight), 1);
      entryOf.push(entry);
    }
    return { block, entryOf };
  }
}

/** With `only`, in rising order, just those vertices count. */
function weightBeyond(traffic: Traffic, tree: RouteTree, start: number, only?: Int32Array): number {
  return scales(tree.place.length)(traffic, tree, start, only);
}

const scales = kernel((room) => {
  const { addReach, nextHead, takeReach } = segmentQueue(room);

  function weigh(traffic: Traffic, tree: RouteTree, start: number, only?: Int32Array): number {
    let total = 0;
    for (let head = start, reach = 1, i = 0; ; ) {
      const end = head + tree.size[head];
      if (!only) total += weighStretch(traffic, tree, head, end, reach);
      for (; only && i < only.length && only[i] < end; i++) {
        if (only[i] >= head) total += weighStretch(traffic, tree, only[i], only[i] + 1, reach);
      }
      head = nextHead(head);
      if (head === NO_SEGMENT) return total;
      reach = takeReach(head);
    }
  }

  function weighStretch(
    { endWeight, farUnits }: Traffic,
    { place, target, shares, stop, firstEnding }: RouteTree,
    start: number,
    end: number,
    reach: number,
  ): number {
    const places = endWeight.length;
    let total = 0;
    for (let vertex = start; vertex < end; vertex++) {
      let at = place[vertex];
      let share = stop === null ? reach : reach * shares[stop[vertex]];
      if (at >= places) {
        const head = target[vertex];
        share *= shares[at - places];
        if (head < firstEnding) {
          addReach(head, share);
          continue;
        }
        at = place[head];
      }
      total += farUnits.round(share * endWeight[at]);
    }
    return total;
  }

  return weigh;
});
