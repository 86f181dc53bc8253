import { indices } from '../../../arrays';
import { outDegree } from '../../../graph/digraph';
import type { CostedGraph } from '../core';
import { type Labels, PLACE_SLOTS, TIED, UNREACHED } from './labels';

/** Up to this many ways in, trying each is quicker than copying labels from the hubs' trees. */
const MINOR_WAYS = 3;

/** Places with few ways in. Those into `places[i]` run from `ends[i - 1]` up to `ends[i]`. */
export interface MinorPlaces {
  /** By place. */
  isMinor: Uint8Array;
  places: Int32Array;
  ends: Int32Array;
  tails: Int32Array;
  costs: Float64Array;
}

export function findMinorPlaces({ arcs: inward, costs }: CostedGraph): MinorPlaces {
  const { nodeCount, offsets, heads } = inward;
  const isMinor = new Uint8Array(nodeCount).map((_, at) => +(outDegree(inward, at) <= MINOR_WAYS));
  // Those with as many ways in stand together, which makes the loop over them predictable.
  const places = indices(nodeCount)
    .filter((place) => isMinor[place] && outDegree(inward, place) > 0)
    .sort((a, b) => outDegree(inward, a) - outDegree(inward, b) || a - b);
  const ways: number[] = [];
  const ends = places.map((place) => {
    for (let arc = offsets[place]; arc < offsets[place + 1]; arc++) ways.push(arc);
    return ways.length;
  });
  return {
    isMinor,
    places,
    ends,
    tails: new Int32Array(ways.map((arc) => heads[arc])),
    costs: new Float64Array(ways.map((arc) => costs[arc])),
  };
}

/**
 * Gives each minor place its cheapest way in, once every place that relays has its final label.
 * Returns how many became tips. Which way wins is a toss-up, so arithmetic stands in for branches:
 * `-(test)` has all bits set if the test holds, and none if not.
 */
export function createSettler({ distance, parent, turn, tips }: Labels) {
  const leastCost = new Float64Array(PLACE_SLOTS);
  const leastTail = new Int32Array(PLACE_SLOTS);

  function compareWays({ ends, tails, costs }: MinorPlaces): void {
    for (let i = 0, way = 0; i < ends.length; i++) {
      let least = UNREACHED;
      let from = 0;
      for (const end = ends[i]; way < end; way++) {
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

  function takeLeast({ places }: MinorPlaces): number {
    let tipCount = 0;
    for (let i = 0; i < places.length; i++) {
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

  return (minor: MinorPlaces): number => {
    compareWays(minor);
    return takeLeast(minor);
  };
}
