import type { Core } from './core';
import { after, type RouteTree } from './routeTree';

/** The successors whose exits are wanted, so that a walk can skip the rest of a tree. */
export class Focus {
  /** By node. */
  readonly has: Uint8Array;
  /** The same by place. */
  private readonly stopsAt: Uint8Array;
  private nodes: number[] = [];

  /** With `isWhole`, an adversary in focus has all of its own exits listed too. */
  constructor(
    private readonly core: Core,
    private readonly isWhole = false,
  ) {
    this.has = new Uint8Array(core.placeOf.length);
    this.stopsAt = new Uint8Array(core.nodeAt.length);
  }

  /** The nodes must not be leaves, for which their hub stands. */
  set(nodes: number[]): this {
    this.mark(0);
    this.nodes = nodes;
    this.mark(1);
    return this;
  }

  private mark(flag: number): void {
    const { placeOf, twinOffset } = this.core;
    for (const node of this.nodes) {
      this.has[node] =
        this.stopsAt[placeOf[node]] =
        this.stopsAt[placeOf[node] + twinOffset] =
          flag;
    }
  }

  wantsAllExitsAt(place: number): boolean {
    return this.isWhole && this.stopsAt[place] === 1;
  }

  /** Of the siblings from `child` up to `end`, the first that may lead to a node in focus. */
  nextChild(tree: RouteTree, child: number, end: number): number {
    const found = this.nextVertex(tree, child, end);
    if (found === end) return end;
    const places = this.core.nodeAt.length;
    let holder = child;
    for (let next = child; next <= found; next = after(tree, next, places)) holder = next;
    return holder;
  }

  private nextVertex({ place, size, target }: RouteTree, start: number, end: number): number {
    const { stopsAt } = this;
    const places = stopsAt.length;
    for (let vertex = start; vertex < end; vertex++) {
      const at = place[vertex];
      if (at < places) {
        if (stopsAt[at] === 1) return vertex;
      } else if (size[target[vertex]] > 1 || stopsAt[place[target[vertex]]] === 1) return vertex;
    }
    return end;
  }
}
