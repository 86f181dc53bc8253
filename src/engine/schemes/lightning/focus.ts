import { withRoom } from '../../arrays';
import type { Core } from './core';
import { after, type RouteTree } from './routeTree';

/** A longer chain of links is taken to lead into focus, which only costs a needless walk. */
const MAX_DEPTH = 200;

/** The successors whose exits are wanted, so that a walk can skip the rest of a tree. */
export class Focus {
  /** By node. */
  readonly has: Uint8Array;
  /** The same by place. */
  private readonly stopsAt: Uint8Array;
  private nodes: number[] = [];
  /** By vertex of the tree in hand: `turn` if it leads into focus, and minus that if not. */
  private verdict = new Int32Array(0);
  private turn = 0;
  private tree: RouteTree | null = null;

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
    this.tree = null;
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

  /** Whether a node in focus is at the vertex or beyond it. */
  isBeyond(tree: RouteTree, vertex: number, depth = 0): boolean {
    if (tree !== this.tree) {
      this.tree = tree;
      this.turn++;
      this.verdict = withRoom(this.verdict, tree.place.length);
    }
    const { verdict, turn } = this;
    if (Math.abs(verdict[vertex]) !== turn) {
      const end = vertex + tree.size[vertex];
      const isFound = depth > MAX_DEPTH || this.nextVertex(tree, vertex, end, depth) < end;
      verdict[vertex] = isFound ? turn : -turn;
    }
    return verdict[vertex] > 0;
  }

  /** Of the siblings from `child` up to `end`, the first that may lead to a node in focus. */
  nextChild(tree: RouteTree, child: number, end: number): number {
    const found = this.nextVertex(tree, child, end, 0);
    if (found === end) return end;
    const places = this.core.nodeAt.length;
    let holder = child;
    for (let next = child; next <= found; next = after(tree, next, places)) holder = next;
    return holder;
  }

  private nextVertex(tree: RouteTree, start: number, end: number, depth: number): number {
    const { place, size, target } = tree;
    const { stopsAt } = this;
    const places = stopsAt.length;
    for (let vertex = start; vertex < end; vertex++) {
      const at = place[vertex];
      if (at < places) {
        if (stopsAt[at] === 1) return vertex;
        continue;
      }
      const head = target[vertex];
      if (size[head] === 1 ? stopsAt[place[head]] : this.isBeyond(tree, head, depth + 1)) {
        return vertex;
      }
    }
    return end;
  }
}
