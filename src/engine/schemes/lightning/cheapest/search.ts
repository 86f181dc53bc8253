import type { Core } from '../core';
import { type Found, type Labels, PLACE_SLOTS, TIED } from './labels';
import { RisingQueue } from './risingQueue';
import { type KnownTree, MINOR_WAYS, type MinorPlaces, type Shortcuts } from './shortcuts';

/**
 * Dijkstra's search with two shortcuts. On settling a hub whose tree is known, it copies labels
 * from that tree and leaves out each subtree that is already cheaper. Nearly all Lightning routes
 * soon pass a hub, so the queue stays almost empty. And a minor place, which has few ways in and
 * seldom relays, is mostly left out of those trees: it takes its cheapest way in at the end.
 */
export function createSearch({ distance, parent, order, tips }: Labels) {
  /** Where in `order` each place was last improved. */
  const turn = new Int32Array(PLACE_SLOTS);
  const offers = new Float64Array(MINOR_WAYS);
  const queue = new RisingQueue();

  function run(core: Core, shortcuts: Shortcuts, root: number, freeFirstHop: boolean): Found {
    distance.fill(Infinity, 0, core.arcs.nodeCount);
    // A route never ends at its own start, so the root's twin must look settled.
    distance[root] = distance[root + core.twinOffset] = 0;
    order[0] = parent[root] = root;
    turn[root] = 0;
    let listed = relaxArcs(core, root, freeFirstHop, 1);
    let hasCopied = false;
    while (!queue.isEmpty) {
      const place = queue.pop();
      if (queue.popped !== distance[place]) continue;
      if (listed > PLACE_SLOTS) listed = makeRoom(listed);
      const tree = shortcuts.known[place];
      hasCopied ||= tree !== null;
      listed = tree ? relaxTree(tree, place, listed) : relaxArcs(core, place, false, listed);
    }
    const tipCount = hasCopied ? settleMinor(shortcuts.minor) : 0;
    return { listed: dropOvertaken(listed), tipCount };
  }

  function relaxArcs({ arcs, costs }: Core, tail: number, isFree: boolean, before: number): number {
    const { offsets, heads } = arcs;
    const base = distance[tail];
    let listed = before;
    for (let arc = offsets[tail], end = offsets[tail + 1]; arc < end; arc++) {
      const head = heads[arc];
      const offer = base + (isFree ? 1 : costs[arc]);
      if (offer > distance[head]) continue;
      if (offer < distance[head]) {
        improve(head, offer, tail, listed++);
        queue.push(head, offer);
      } else if (parent[head] !== tail) parent[head] = TIED;
    }
    return listed;
  }

  function relaxTree(tree: KnownTree, hub: number, before: number): number {
    const { place, end, distance: further, parent: parentThere } = tree;
    const base = distance[hub];
    let listed = before;
    for (let i = 0; i < place.length; ) {
      const head = place[i];
      const offer = base + further[i];
      if (offer > distance[head]) {
        i = end[i];
        continue;
      }
      if (offer < distance[head]) improve(head, offer, parentThere[i], listed++);
      else if (parent[head] !== parentThere[i]) parent[head] = TIED;
      i++;
    }
    return listed;
  }

  function improve(place: number, cost: number, from: number, at: number): void {
    distance[place] = cost;
    parent[place] = from;
    turn[place] = at;
    order[at] = place;
  }

  /** Every place that relays has its final label by now, so one look at the ways in is enough. */
  function settleMinor({ places, ends, tails, costs }: MinorPlaces): number {
    let tipCount = 0;
    for (let i = 0, way = 0; i < places.length; i++) {
      const place = places[i];
      const first = way;
      let best = 0;
      let isTie = 0;
      offers[0] = distance[tails[way]] + costs[way++];
      // Which way wins is a toss-up, so arithmetic is quicker here than branches.
      for (const end = ends[i]; way < end; way++) {
        const offer = distance[tails[way]] + costs[way];
        const isLess = +(offer < offers[best]);
        isTie = (isTie | +(offer <= offers[best])) & ~isLess;
        offers[way - first] = offer;
        best += (way - first - best) * isLess;
      }
      const cheapest = offers[best];
      const from = tails[first + best] | (TIED * isTie);
      if (cheapest <= distance[place]) parent[place] = from;
      if (cheapest < distance[place]) {
        distance[place] = cheapest;
        turn[place] = -1;
        tips[tipCount++] = place;
      }
    }
    return tipCount;
  }

  /** A place was listed each time that it improved; only the last listing stands. */
  function dropOvertaken(listed: number): number {
    let kept = 0;
    for (let i = 0; i < listed; i++) {
      const place = order[i];
      order[kept] = place;
      kept += +(turn[place] === i);
    }
    return kept;
  }

  function makeRoom(listed: number): number {
    const kept = dropOvertaken(listed);
    for (let i = 0; i < kept; i++) turn[order[i]] = i;
    return kept;
  }

  return run;
}
