import { type Found, type Labels, PLACE_SLOTS, TIED } from './labels';
import type { ArcTables } from './tables';
import type { Ties } from './ties';

/** Larger counts need the general search, which keeps a power beside each. */
const MAX_ROUTES = 2 ** 1000;

/**
 * The search where all arcs cost the same. It meets every arc that a cheapest route takes, each
 * after those that lead to it, so ties need no search of their own. Most tests here are toss-ups,
 * so arithmetic stands in for branches.
 */
export function createBreadthFirst(
  { parent, order, tips }: Labels,
  { offsets, heads }: ArcTables,
  { tied, tail, head, routes, routesInto }: Ties,
) {
  /** By place: 1 until the level that reaches it has been entered. */
  const isOpen = new Uint8Array(PLACE_SLOTS);
  /** The places reached, level by level. */
  const queue = new Int32Array(PLACE_SLOTS);

  /** Null where routes are too many to count so. */
  function run(places: number, root: number): Found | null {
    isOpen.fill(1, 0, places);
    routesInto.fill(0, 0, places);
    isOpen[root] = 0;
    routesInto[root] = 1;
    queue[0] = parent[root] = root;
    let taken = 0;
    let queued = 1;
    for (let first = 0; first < queued && queued < places; ) {
      const before = taken;
      taken = leaveLevel(first, queued, taken);
      first = queued;
      queued = enterLevel(before, taken, queued);
      if (queued < 0) return null;
    }
    const listed = splitTips(queued, taken);
    const links = keepLinks(taken);
    return { listed, tipCount: queued - listed, tiedCount: listTied(listed), links };
  }

  /** Adds the arcs from a stretch of the queue into the next level, and returns where they end. */
  function leaveLevel(first: number, end: number, before: number): number {
    let taken = before;
    for (let i = first; i < end; i++) {
      const from = queue[i];
      for (let arc = offsets[from], last = offsets[from + 1]; arc < last; arc++) {
        const to = heads[arc];
        tail[taken] = from;
        head[taken] = to;
        taken += isOpen[to];
      }
    }
    return taken;
  }

  /** Queues the heads of those arcs and counts their routes. Returns the queue's end, or -1. */
  function enterLevel(first: number, end: number, before: number): number {
    let queued = before;
    for (let arc = first; arc < end; arc++) {
      const from = tail[arc];
      const to = head[arc];
      const isNew = isOpen[to];
      const coming = routesInto[from];
      if (coming > MAX_ROUTES) return -1;
      routesInto[to] += coming;
      parent[to] = from | (TIED & (isNew - 1));
      isOpen[to] = 0;
      queue[queued] = to;
      queued += isNew;
    }
    return queued;
  }

  /** Places that no route leaves become tips. Returns how many others there are. */
  function splitTips(queued: number, taken: number): number {
    // Every place that was reached is closed, so the flags are free to mark those that relay.
    const relays = isOpen;
    relays[queue[0]] = 1;
    for (let arc = 0; arc < taken; arc++) relays[tail[arc]] = 1;
    let listed = 0;
    for (let i = 0; i < queued; i++) {
      const place = queue[i];
      order[listed] = tips[i - listed] = place;
      listed += relays[place];
    }
    return listed;
  }

  function keepLinks(taken: number): number {
    let links = 0;
    for (let arc = 0; arc < taken; arc++) {
      const from = tail[arc];
      const to = head[arc];
      tail[links] = from;
      head[links] = to;
      routes[links] = routesInto[from];
      links += +(parent[to] === TIED);
    }
    return links;
  }

  function listTied(listed: number): number {
    let count = 0;
    for (let i = 0; i < listed; i++) {
      tied[count] = order[i];
      count += +(parent[order[i]] === TIED);
    }
    return count;
  }

  return run;
}
