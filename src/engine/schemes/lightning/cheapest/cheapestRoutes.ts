import { indices } from '../../../arrays';
import { InputError } from '../../../errors';
import { outDegree } from '../../../graph/digraph';
import { kernel } from '../../../kernel';
import { type Core, type CostedGraph, turned } from '../core';
import { allocateTree, type RouteTree } from '../routeTree';
import { allocateLabels } from './labels';
import { createLayout } from './layout';
import { createSearch } from './search';
import { Shortcuts } from './shortcuts';
import { allocateTies, createTieFinder } from './ties';

const PLACES_PER_HUB = 20;
const KNOWN_PLACES = 2e6;
/** Segments cannot be skipped as subtrees can, so a tree that is mostly ties saves nothing. */
const MAX_VERTICES_PER_PLACE = 2.2;
/** A search that uses a known tree looks at all minor places, which a small tree does not repay. */
const MIN_SHARE_REACHED = 0.1;

const builder = kernel((arcs) => {
  const labels = allocateLabels();
  const ties = allocateTies(arcs);
  return {
    labels,
    shares: ties.shares,
    search: createSearch(labels),
    findTies: createTieFinder(labels, ties),
    layOut: createLayout(labels, ties),
  };
});

/** Builds the tree of all cheapest routes from any root. */
export class CheapestRoutes {
  private readonly inward: CostedGraph;
  private readonly shortcuts: Shortcuts;
  private readonly ofHub = new Map<number, RouteTree>();
  private readonly mayBeInexact: boolean;

  constructor(private readonly core: Core) {
    const places = core.arcs.nodeCount;
    this.inward = turned(core);
    this.shortcuts = new Shortcuts(this.inward);
    this.mayBeInexact = core.costs.some((cost) => cost * places > Number.MAX_SAFE_INTEGER);
    this.learnHubs();
  }

  from(root: number, freeFirstHop: boolean, isShared = false): RouteTree {
    const known = !freeFirstHop && this.ofHub.get(root);
    if (known) return known;
    const places = this.core.arcs.nodeCount;
    const { labels, shares, search, findTies, layOut } = builder(this.core.costs.length);
    const found = search(this.core, this.shortcuts, root, freeFirstHop);
    if (this.mayBeInexact) refuseInexactSums(labels.distance.subarray(0, places));
    const ties = findTies(this.inward, found, freeFirstHop);
    const tree = allocateTree({
      places,
      vertices: found.listed + found.tipCount + ties.links,
      shares: shares.subarray(0, ties.shareCount),
      withStops: false,
      isShared,
    });
    layOut(tree, places, found, ties);
    return tree;
  }

  private learnHubs(): void {
    const { arcs } = this.core;
    const places = arcs.nodeCount;
    const hubs = indices(places).sort((a, b) => outDegree(arcs, b) - outDegree(arcs, a) || a - b);
    let room = KNOWN_PLACES;
    for (const hub of hubs.subarray(0, Math.ceil(places / PLACES_PER_HUB))) {
      const tree = this.from(hub, false, true);
      if (room < 0 || tree.place.length > MAX_VERTICES_PER_PLACE * places) return;
      this.ofHub.set(hub, tree);
      if (tree.place.length < MIN_SHARE_REACHED * places) continue;
      room -= this.shortcuts.learn(hub, tree, builder(0).labels);
    }
  }
}

function refuseInexactSums(distances: Float64Array): void {
  if (!distances.some((cost) => cost > Number.MAX_SAFE_INTEGER && cost < Infinity)) return;
  throw new InputError(
    'A route costs more than 2^53 millionths, so ties could not be told exactly. Scale the weights down, or use the cost "hops".',
  );
}
