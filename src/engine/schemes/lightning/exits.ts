import FlatQueue from 'flatqueue';
import { withRoom } from '../../arrays';
import type { RouteTree } from './routeTree';
import { SubtreeWeights } from './subtreeWeights';
import type { Traffic } from './traffic';

/**
 * Where payments leave their last adversary: pairs of nodes (last, successor), with weights.
 * All leaves of an adversary have the same posterior, so they share the exit (last, last), whose
 * weight leaves theirs out. With ties or several routes, an exit can be listed more than once.
 */
export class ExitList {
  length = 0;
  last = new Uint16Array(1024);
  successor = new Uint16Array(1024);
  weight = new Float64Array(1024);

  makeRoom(more: number): void {
    if (this.length + more <= this.weight.length) return;
    this.weight = withRoom(this.weight, this.length + more);
    this.last = withRoom(this.last, this.weight.length);
    this.successor = withRoom(this.successor, this.weight.length);
  }
}

/** Follows payments on from their first adversary, and lists their exits. */
export class ExitFinder {
  private readonly unseen: SubtreeWeights;
  /** By segment head: the share of its routes that come through the entry being followed. */
  private waiting = new Float64Array(0);
  private readonly segments = new FlatQueue<number>();

  constructor(
    private readonly traffic: Traffic,
    private readonly exits: ExitList,
  ) {
    this.unseen = new SubtreeWeights(traffic.endWeight, traffic.isAdversaryAt);
  }

  follow(tree: RouteTree, vertex: number, share: number): void {
    const vertices = tree.place.length;
    this.exits.makeRoom(2 * vertices);
    if (this.waiting.length < vertices) this.waiting = withRoom(this.waiting, vertices);
    this.followSubtree(tree, vertex, share);
    while (this.segments.length > 0) {
      const head = this.segments.pop() as number;
      this.followSubtree(tree, head, this.waiting[head]);
      this.waiting[head] = 0;
    }
  }

  /** Weighing what lies below one adversary turns up the next ones, and the links to follow. */
  private followSubtree(tree: RouteTree, start: number, share: number): void {
    const { unseen, waiting } = this;
    const places = this.traffic.endWeight.length;
    unseen.use(tree);
    unseen.below(start);
    while (unseen.metCount > 0) {
      const vertex = unseen.met[--unseen.metCount];
      const link = tree.place[vertex] - places;
      if (link < 0) {
        this.leave(tree, vertex, share);
        continue;
      }
      const head = tree.target[vertex];
      const onward = share * tree.shares[link];
      if (waiting[head] === 0 && onward > 0) this.segments.push(head, head);
      waiting[head] += onward;
    }
  }

  /** The exits of one adversary: to its leaves, and to each honest child. */
  private leave(tree: RouteTree, vertex: number, share: number): void {
    const { place, size, target, stop } = tree;
    const { isAdversaryAt, leafWeight, endWeight, routes } = this.traffic;
    const { nodeAt } = routes.core;
    const { exits, unseen } = this;
    const { last, successor, weight } = exits;
    const places = nodeAt.length;
    const adversary = nodeAt[place[vertex]];
    let { length } = exits;

    const toLeaves = stop === null ? share : share * stop[vertex];
    if (leafWeight[place[vertex]] > 0 && toLeaves > 0) {
      last[length] = successor[length] = adversary;
      weight[length++] = toLeaves;
    }
    const end = vertex + size[vertex];
    for (let child = vertex + 1; child < end; child++) {
      let at = place[child];
      let beyond = share;
      if (at < places && size[child] === 1 && !isAdversaryAt[at] && stop === null) {
        beyond *= endWeight[at];
      } else {
        beyond *= unseen.below(child);
        if (at >= places) at = place[target[child]];
        else child += size[child] - 1;
      }
      if (beyond === 0) continue;
      last[length] = adversary;
      successor[length] = nodeAt[at];
      weight[length++] = beyond;
    }
    exits.length = length;
  }
}
