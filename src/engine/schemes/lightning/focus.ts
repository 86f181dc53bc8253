import type { Buckets } from '../../arrays';
import { kernel } from '../../kernel';
import { allocateBits, nextBit, setBit } from './bits';
import type { Core } from './core';
import { lastIn, successorIn } from './exitIndex';
import type { Routes } from './routes';
import { after, type RouteTree } from './routeTree';

/** Behind a longer chain of links nothing is skipped, which only costs a needless walk. */
const MAX_DEPTH = 200;
const MAX_SEGMENTS_LOOKED_UP = 3;

const marker = kernel((room) => {
  /** The vertices in focus, and the links that lead to one. */
  const marks = allocateBits(room);
  /** By the head of a segment: `turn` if it leads into focus, and minus that if not. */
  const verdict = new Int32Array(room);
  let turn = 0;
  /** The stretch of `marks` that is in use. */
  let firstWord = 0;
  let endWord = 0;
  let isTooDeep = false;

  function markStretch(tree: RouteTree, stopsAt: Uint8Array, head: number, depth: number): boolean {
    const { place, size, target, firstEnding } = tree;
    const places = stopsAt.length;
    let isFound = false;
    for (let vertex = head, end = head + size[head]; vertex < end; vertex++) {
      const at = place[vertex];
      if (at < places) {
        if (stopsAt[at] === 0) continue;
      } else if (target[vertex] >= firstEnding) {
        if (stopsAt[place[target[vertex]]] === 0) continue;
        setBit(marks, target[vertex]);
      } else if (!leadsOn(tree, stopsAt, target[vertex], depth + 1)) continue;
      setBit(marks, vertex);
      isFound = true;
    }
    return isFound;
  }

  function leadsOn(tree: RouteTree, stopsAt: Uint8Array, head: number, depth: number): boolean {
    isTooDeep ||= depth > MAX_DEPTH;
    if (!isTooDeep && Math.abs(verdict[head]) !== turn) {
      verdict[head] = markStretch(tree, stopsAt, head, depth) ? turn : -turn;
    }
    return isTooDeep || verdict[head] > 0;
  }

  function mark(tree: RouteTree, stopsAt: Uint8Array, start: number): boolean {
    clear();
    if (++turn === 2 ** 30) {
      verdict.fill(0);
      turn = 1;
    }
    isTooDeep = false;
    const isFound = markStretch(tree, stopsAt, start, 0);
    if (isFound) endWord = (tree.place.length >> 5) + 1;
    if (isTooDeep) marks.fill(-1, 0, endWord);
    return isFound;
  }

  function clear(): void {
    for (let word = firstWord; word < endWord; word++) marks[word] = 0;
    firstWord = endWord = 0;
  }

  function markOnly({ offsets, order }: Buckets, key: number): void {
    clear();
    if (offsets[key] === offsets[key + 1]) return;
    for (let i = offsets[key]; i < offsets[key + 1]; i++) setBit(marks, order[i]);
    firstWord = order[offsets[key]] >> 5;
    endWord = (order[offsets[key + 1] - 1] >> 5) + 1;
  }

  return { mark, markOnly, next: (from: number, end: number) => nextBit(marks, from, end) };
});

/** The nodes whose exits are wanted, as successors, so that a walk can skip the rest of a tree. */
export class Focus {
  /** By node. */
  private readonly has: Uint8Array;
  readonly isSource: Uint8Array;
  /** `has`, by place. */
  private readonly stopsAt: Uint8Array;
  private places: number[] = [];

  /** All exits of an adversary among the `sources` are wanted too. They must be in every `set`. */
  constructor(
    private readonly core: Core,
    sources: number[],
  ) {
    this.isSource = new Uint8Array(core.placeOf.length);
    for (const node of sources) this.isSource[node] = 1;
    this.has = new Uint8Array(core.placeOf.length);
    this.stopsAt = new Uint8Array(core.nodeAt.length);
  }

  /** The nodes must not be leaves, for which their hub stands. */
  set(nodes: number[]): this {
    const { placeOf, twinOffset } = this.core;
    this.flag(0);
    this.places = nodes.map((node) => placeOf[node]);
    if (twinOffset > 0) this.places = this.places.flatMap((place) => [place, place + twinOffset]);
    this.flag(1);
    return this;
  }

  private flag(value: number): void {
    const { has, stopsAt, core } = this;
    for (const place of this.places) has[core.nodeAt[place]] = stopsAt[place] = value;
  }

  /** For an exit that is packed as in an `ExitList`. */
  wants(pair: number): boolean {
    return (this.has[successorIn(pair)] | this.isSource[lastIn(pair)]) === 1;
  }

  /**
   * Whether a node in focus is at the vertex or beyond it. Until any focus is aimed again, walks
   * from that vertex can then use this one.
   */
  aim(tree: RouteTree, start: number): boolean {
    return marker(tree.place.length).mark(tree, this.stopsAt, start);
  }

  /** By origin: the vertices in focus and the links that lead to them, in rising order. */
  searchAll(routes: Routes): Buckets {
    const offsets = new Int32Array(routes.origins.root.length + 1);
    const vertices: number[] = [];
    for (let origin = 0; origin + 1 < offsets.length; origin++) {
      for (const vertex of this.verticesIn(routes.treeOf(origin))) vertices.push(vertex);
      offsets[origin + 1] = vertices.length;
    }
    return { offsets, order: new Int32Array(vertices) };
  }

  private verticesIn(tree: RouteTree): number[] {
    const { place, stop } = tree;
    const { mark, next } = marker(place.length);
    const found = stop ? null : this.lookUp(tree);
    if (found) return found;
    mark(tree, this.stopsAt, 0);
    const vertices: number[] = [];
    for (let v = next(0, place.length); v < place.length; v = next(v + 1, place.length)) {
      vertices.push(v);
    }
    return vertices;
  }

  /**
   * The same by the built-in search, which is quicker than marking. A tree of cheapest routes
   * has each place once. Null where the links into too many segments would be needed.
   */
  private lookUp({ place, size, target, firstEnding }: RouteTree): number[] | null {
    const vertices = this.places.map((at) => place.indexOf(at));
    // Most often one place is sought, and has no ties above it.
    if (vertices.length === 1 && vertices[0] >>> 0 < size[0]) return vertices;
    const heads = [0];
    for (const vertex of vertices) {
      let head = vertex < firstEnding ? 0 : vertex;
      while (head + size[head] <= vertex) head += size[head];
      if (heads.includes(head)) continue;
      if (heads.push(head) > 1 + MAX_SEGMENTS_LOOKED_UP) return null;
      for (let v = target.lastIndexOf(head, head); v > 0; v = target.lastIndexOf(head, v - 1)) {
        if (place[v] >= this.stopsAt.length) vertices.push(v);
      }
    }
    return vertices.filter((vertex) => vertex >= 0).sort((a, b) => a - b);
  }

  /** As `aim`, with what `searchAll` has found. */
  aimAt(byOrigin: Buckets, origin: number): this {
    marker(0).markOnly(byOrigin, origin);
    return this;
  }

  /** Of the siblings from `child` up to `end`, the first that may lead to a node in focus. */
  nextChild(tree: RouteTree, child: number, end: number): number {
    const found = marker(0).next(child, end);
    if (found === end) return end;
    const places = this.stopsAt.length;
    let holder = child;
    for (let next = child; next <= found; next = after(tree, next, places)) {
      // From the first childless place on, all siblings are childless.
      if (tree.stop === null && tree.size[next] === 1 && tree.place[next] < places) return found;
      holder = next;
    }
    return holder;
  }
}
