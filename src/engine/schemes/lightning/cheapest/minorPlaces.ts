import { bucketBy, indices, picked } from '../../../arrays';
import { outDegree } from '../../../graph/digraph';
import type { CostedGraph } from '../core';
import { type Labels, PLACE_SLOTS, TIED, UNREACHED } from './labels';
import type { ArcTables, Tables } from './tables';

/** Up to this many ways in, trying each is quicker than copying labels from the hubs' trees. */
const MINOR_WAYS = 3;

/** Places with few ways in. Those into `places[i]` are its arcs here, turned round. */
export interface MinorPlaces extends ArcTables {
  /** By place. */
  isMinor: Uint8Array;
  places: Int32Array;
}

export function findMinorPlaces({ arcs: inward, costs }: CostedGraph): MinorPlaces {
  const { nodeCount, offsets, heads } = inward;
  const ways = indices(nodeCount).map((place) => outDegree(inward, place));
  const isMinor = Uint8Array.from(ways, (count) => +(count <= MINOR_WAYS));
  // Those with as many ways in stand together, which makes the loop over them predictable.
  const keys = ways.map((count) => (count <= MINOR_WAYS ? count - 1 : -1));
  const places = bucketBy(keys, MINOR_WAYS).order;
  const arcs: number[] = [];
  const ends = Array.from(places, (place) => {
    for (let arc = offsets[place]; arc < offsets[place + 1]; arc++) arcs.push(arc);
    return arcs.length;
  });
  const chosen = new Int32Array(arcs);
  return {
    isMinor,
    places,
    offsets: new Int32Array([0].concat(ends)),
    heads: picked(heads, chosen),
    costs: picked(costs, chosen),
  };
}

/**
 * Gives each minor place its cheapest way in, once every place that relays has its final label.
 * Returns how many became tips. Which way wins is a toss-up, so arithmetic stands in for branches:
 * `-(test)` has all bits set if the test holds, and none if not.
 */
export function createSettler(
  { distance, parent, turn, tips }: Labels,
  { places, offsets, heads: tails, costs }: Tables['minor'],
) {
  const leastCost = new Float64Array(PLACE_SLOTS);
  const leastTail = new Int32Array(PLACE_SLOTS);

  function compareWays(count: number): void {
    for (let i = 0, way = 0; i < count; i++) {
      let least = UNREACHED;
      let from = 0;
      for (const end = offsets[i + 1]; way < end; way++) {
        const tail = tails[way];
        const excess = distance[tail] + costs[way] - least;
        least += 0.5 * (excess - Math.abs(excess));
        from |= TIED & -(excess <= 0);
        from ^= (from ^ tail) & -(excess < 0);
      }
      leastCost[i] = least;
      leastTail[i] = from;
    }
  }

  function takeLeast(count: number): number {
    let tipCount = 0;
    for (let i = 0; i < count; i++) {
      const place = places[i];
      const excess = leastCost[i] - distance[place];
      const isTip = +(excess < 0);
      parent[place] ^= (parent[place] ^ leastTail[i]) & -(excess <= 0);
      distance[place] += isTip * excess;
      turn[place] |= -isTip;
      tips[tipCount] = place;
      tipCount += isTip;
    }
    return tipCount;
  }

  return (count: number): number => {
    compareWays(count);
    return takeLeast(count);
  };
}
