import type { CostedGraph } from '../core';
import { PLACE_SLOTS } from './labels';
import type { MinorPlaces } from './minorPlaces';

/** What a search reads of one network. */
export interface Network {
  outward: CostedGraph;
  inward: CostedGraph;
  minor: MinorPlaces;
}

export type ArcTables = ReturnType<typeof allocateArcs>;
export type Tables = ReturnType<typeof allocateTables>;

/** A kernel's own copy of the network in hand. */
export function allocateTables(room: number) {
  const outward = allocateArcs(room);
  const inward = allocateArcs(room);
  const minor = { ...allocateArcs(room), places: new Int32Array(PLACE_SLOTS) };
  let held: Network | undefined;

  function load(network: Network): void {
    if (network === held) return;
    held = network;
    copyArcs(outward, { ...network.outward.arcs, costs: network.outward.costs });
    copyArcs(inward, { ...network.inward.arcs, costs: network.inward.costs });
    copyArcs(minor, network.minor);
    minor.places.set(network.minor.places);
  }

  return { outward, inward, minor, load };
}

function allocateArcs(room: number) {
  return {
    offsets: new Int32Array(PLACE_SLOTS) as Int32Array,
    heads: new Int32Array(room) as Int32Array,
    costs: new Float64Array(room) as Float64Array,
  };
}

function copyArcs(into: ArcTables, { offsets, heads, costs }: ArcTables): void {
  into.offsets.set(offsets);
  into.heads.set(heads);
  into.costs.set(costs);
}
