import { indices } from '../../../arrays';
import { InputError } from '../../../errors';
import { outDegree } from '../../../graph/digraph';
import { kernel } from '../../../kernel';
import { type Core, turned } from '../core';
import { MAX_COST } from '../costs/arcCosts';
import { allocateTree, type RouteTree } from '../routeTree';
import { createBreadthFirst } from './breadthFirst';
import { KnownTrees, knownItems } from './knownTrees';
import { allocateLabels, type Found, UNREACHED } from './labels';
import { createLayout } from './layout';
import { createSettler, findMinorPlaces } from './minorPlaces';
import { createSearch } from './search';
import { allocateTables, type Network } from './tables';
import { allocateTies, createSharer, createTieFinder } from './ties';

const PLACES_PER_HUB = 12;
/** Copying from a tree that is mostly ties is slower than the plain search. */
const MAX_VERTICES_PER_PLACE = 2.2;
/** A search that uses a known tree looks at all minor places, which a small tree does not repay. */
const MIN_SHARE_REACHED = 0.1;

/** One more arc could take a route from here past what is exact. */
const MAX_DISTANCE = UNREACHED - MAX_COST - 1;

const builder = kernel((arcs) => {
  const labels = allocateLabels();
  const ties = allocateTies(arcs);
  const { outward, inward, minor, load } = allocateTables(arcs);
  return {
    labels,
    load,
    shares: ties.shares,
    search: createSearch(labels, outward, knownItems(0)),
    settle: createSettler(labels, minor),
    findTies: createTieFinder(labels, ties, inward),
    breadthFirst: createBreadthFirst(labels, outward, ties),
    shareOut: createSharer(ties),
    layOut: createLayout(labels, ties),
  };
});

/** Builds the tree of all cheapest routes from any root. */
export class CheapestRoutes {
  readonly kind: 'breadthFirst' | 'cheapest';
  private readonly network: Network;
  private readonly known: KnownTrees;
  private readonly ofHub = new Map<number, RouteTree>();
  private readonly mayBeInexact: boolean;

  constructor(private readonly core: Core) {
    const places = core.arcs.nodeCount;
    const inward = turned(core);
    this.network = { outward: core, inward, minor: findMinorPlaces(inward) };
    this.known = new KnownTrees(this.network.minor.isMinor);
    this.mayBeInexact = core.costs.some((cost) => cost * places > MAX_DISTANCE);
    const hasEqualCosts =
      core.twinOffset === 0 && core.costs.every((cost) => cost === core.costs[0]);
    this.kind = hasEqualCosts ? 'breadthFirst' : 'cheapest';
    if (!hasEqualCosts) this.learnHubs(Math.ceil(places / PLACES_PER_HUB));
  }

  from(root: number, freeFirstHop: boolean, isShared = false): RouteTree {
    const known = !freeFirstHop && this.ofHub.get(root);
    if (known) return known;
    const places = this.core.arcs.nodeCount;
    const { load, breadthFirst, shareOut, shares, layOut } = builder(this.core.costs.length);
    load(this.network);
    const found =
      (this.kind === 'breadthFirst' && breadthFirst(places, root)) ||
      this.search(root, freeFirstHop);
    const tree = allocateTree({
      places,
      vertices: found.listed + found.tipCount + found.links,
      shares: shares.subarray(0, shareOut(found.links)),
      withStops: false,
      isShared,
    });
    layOut(tree, places, found);
    return tree;
  }

  private search(root: number, freeFirstHop: boolean): Found {
    const { labels, search, settle, findTies } = builder(0);
    this.known.use();
    const hasCopied = search.run(this.core, root, freeFirstHop);
    const tipCount = hasCopied ? settle(this.network.minor.places.length) : 0;
    const listed = search.dropOvertaken();
    if (this.mayBeInexact) refuseInexactSums(labels.distance.subarray(0, this.core.arcs.nodeCount));
    return findTies({ listed, tipCount }, freeFirstHop);
  }

  private learnHubs(count: number): void {
    const { arcs } = this.core;
    const places = arcs.nodeCount;
    const hubs = indices(places).sort((a, b) => outDegree(arcs, b) - outDegree(arcs, a) || a - b);
    for (const hub of hubs.subarray(0, count)) {
      const tree = this.from(hub, false, true);
      if (this.known.isFull || tree.place.length > MAX_VERTICES_PER_PLACE * places) return;
      this.ofHub.set(hub, tree);
      if (tree.place.length < MIN_SHARE_REACHED * places) continue;
      this.known.learn(tree, builder(0).labels);
    }
  }
}

function refuseInexactSums(distances: Float64Array): void {
  if (!distances.some((cost) => cost > MAX_DISTANCE && cost < UNREACHED)) return;
  throw new InputError(
    'A route costs too much for ties to be told exactly. Make the largest weights or fees smaller, or choose the cost "hops".',
  );
}
