import { firstAbove, withRoom } from '../../arrays';
import { BestRoutes, type FreeArc } from './bestRoutes/bestRoutes';
import type { Core } from './core';
import { allocateTree, type RouteTree } from './routeTree';

/** Builds the tree of the k best routes from any root. */
export class BestTrees {
  private readonly best: BestRoutes;
  /** By vertex of the trie: where it goes in the tree. */
  private position = new Int32Array(0);

  /** `plain` is the core without its twins, which the search does not need. */
  constructor(
    private readonly core: Core,
    private readonly plain: Core,
    { routes, seed }: { routes: number; seed: number },
  ) {
    const { offsets } = plain.leaves;
    const hasLeaves = (place: number) => core.twinOffset > 0 && offsets[place + 1] > offsets[place];
    this.best = new BestRoutes(plain.arcs, plain.costs, { k: routes, seed, hasLeaves });
  }

  from(root: number, rules: { free: FreeArc; direct: boolean }, isShared: boolean): RouteTree {
    const { twinOffset, nodeAt } = this.core;
    const { arc, size, stop, leafStop } = this.best.from(root, rules.free, rules.direct);
    // With twins, a route that ends is a childless vertex beside the one of the route that goes on.
    const endsAtTwin = (i: number) => twinOffset > 0 && stop[i] > 0;
    const goesOn = (i: number) => twinOffset === 0 || size[i] > 1 || leafStop[i] > 0;
    const position = withRoom(this.position, arc.length + 1);
    this.position = position;
    position[0] = 1;
    for (let i = 0; i < arc.length; i++)
      position[i + 1] = position[i] + +endsAtTwin(i) + +goesOn(i);

    const vertices = position[arc.length];
    const shares = distinct([1], stop, leafStop);
    const shape = { places: nodeAt.length, vertices, shares, withStops: true, isShared };
    const tree = allocateTree(shape);
    const stops = tree.stop as NonNullable<RouteTree['stop']>;
    const put = (vertex: number, place: number, end: number, chance: number) => {
      tree.place[vertex] = place;
      tree.size[vertex] = end - vertex;
      stops[vertex] = firstAbove(shares, chance) - 1;
    };
    put(0, root, vertices, 1);
    for (let i = 0; i < arc.length; i++) {
      const place = this.plain.arcs.heads[arc[i]];
      if (endsAtTwin(i)) put(position[i], place + twinOffset, position[i] + 1, stop[i]);
      if (!goesOn(i)) continue;
      put(
        position[i + 1] - 1,
        place,
        position[i + size[i]],
        twinOffset > 0 ? leafStop[i] : stop[i],
      );
    }
    return tree;
  }
}

/** In rising order. */
function distinct(...lists: ArrayLike<number>[]): Float64Array {
  const found = new Set<number>();
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) found.add(list[i]);
  }
  return Float64Array.from(found).sort();
}
