import type { Core } from '../core';
import { type KnownItems, MAX_KNOWN } from './knownTrees';
import { type Labels, PLACE_SLOTS, TIED, UNREACHED } from './labels';
import { RisingQueue } from './risingQueue';
import type { ArcTables } from './tables';

/**
 * Dijkstra's search, with a shortcut. On settling a hub whose tree is known, it copies labels from
 * that tree and leaves out each branch that is already cheaper. Nearly all Lightning routes soon
 * pass a hub, so the queue stays almost empty. Equally near hubs, such as a sender's neighbours,
 * are copied side by side from the top down, so that few labels are written only to be overtaken.
 */
export function createSearch(
  { distance, parent, order, turn }: Labels,
  { offsets, heads, costs }: ArcTables,
  known: KnownItems,
) {
  const { rootOf, place: placeOf, distance: further, parent: parentThere, firstFollower } = known;
  const queue = new RisingQueue();
  /** Items of known trees whose followers are still to be tried. */
  const due = new Int32Array(MAX_KNOWN + 1);
  /** The followers in hand that are no dearer than their places' labels. */
  const passed = new Int32Array(PLACE_SLOTS);
  let dueCount = 0;
  let listed = 0;

  /** Returns whether it used a known tree, and so may have left out minor places. */
  function run(core: Core, root: number, freeFirstHop: boolean): boolean {
    distance.fill(UNREACHED, 0, core.arcs.nodeCount);
    // A route never ends at its own start, so the root's twin must look settled.
    distance[root] = distance[root + core.twinOffset] = 0;
    order[0] = parent[root] = root;
    turn[root] = 0;
    listed = 1;
    relaxArcs(root, freeFirstHop);
    let hasCopied = false;
    while (!queue.isEmpty) {
      const cost = takeNearest();
      hasCopied ||= dueCount > 0;
      copyDue(cost);
    }
    return hasCopied;
  }

  /** Settles all places that are queued at the lowest cost, and returns that. */
  function takeNearest(): number {
    const cost = queue.lowest;
    do {
      const place = queue.pop();
      if (cost !== distance[place]) continue;
      if (rootOf[place] >= 0) due[dueCount++] = rootOf[place];
      else relaxArcs(place, false);
    } while (queue.lowest === cost);
    return cost;
  }

  function relaxArcs(tail: number, isFree: boolean): void {
    const base = distance[tail];
    let at = roomyEnd();
    for (let arc = offsets[tail], end = offsets[tail + 1]; arc < end; arc++) {
      const head = heads[arc];
      const offer = base + (isFree ? 1 : costs[arc]);
      if (offer > distance[head]) continue;
      if (offer < distance[head]) {
        improve(head, offer, tail, at++);
        queue.push(head, offer);
      } else if (parent[head] !== tail) parent[head] = TIED;
    }
    listed = at;
  }

  /** `base` is the distance of the hubs whose trees are due. */
  function copyDue(base: number): void {
    for (let i = 0; i < dueCount; i++) {
      const item = due[i];
      if (base + further[item] > distance[placeOf[item]]) continue;
      copyPassed(base, sift(base, item));
    }
    dueCount = 0;
  }

  /** Fills `passed` without a branch, since each test is a toss-up. */
  function sift(base: number, item: number) {
    let count = 0;
    for (let next = firstFollower[item], end = firstFollower[item + 1]; next < end; next++) {
      passed[count] = next;
      count += +(base + further[next] <= distance[placeOf[next]]);
    }
    return count;
  }

  function copyPassed(base: number, count: number): void {
    let at = roomyEnd();
    let dueEnd = dueCount;
    for (let i = 0; i < count; i++) {
      const item = passed[i];
      const head = placeOf[item];
      const offer = base + further[item];
      if (offer < distance[head]) improve(head, offer, parentThere[item], at++);
      else if (parent[head] !== parentThere[item]) parent[head] = TIED;
      due[dueEnd] = item;
      dueEnd += +(firstFollower[item] < firstFollower[item + 1]);
    }
    dueCount = dueEnd;
    listed = at;
  }

  function improve(place: number, cost: number, from: number, at: number): void {
    distance[place] = cost;
    parent[place] = from;
    turn[place] = at;
    order[at] = place;
  }

  /** The end of `order`, with room after it to list every place once more. */
  function roomyEnd(): number {
    if (listed <= PLACE_SLOTS) return listed;
    dropOvertaken();
    for (let i = 0; i < listed; i++) turn[order[i]] = i;
    return listed;
  }

  /** A place was listed each time that it improved; only the last stands. Returns their number. */
  function dropOvertaken(): number {
    let kept = 0;
    for (let i = 0, end = listed; i < end; i++) {
      const place = order[i];
      order[kept] = place;
      kept += +(turn[place] === i);
    }
    listed = kept;
    return kept;
  }

  return { run, dropOvertaken };
}
