import FlatQueue from 'flatqueue';
import { withRoom } from '../../arrays';
import { packExit } from './exitIndex';
import type { ExitList } from './exits';
import { after, type RouteTree } from './routeTree';
import type { Timelocks } from './timelock/timelocks';
import type { Traffic } from './traffic';

/** By exit, then by the blocks since it: the share of the routes that enter a segment so. */
type Ways = Map<number, Map<number, number>>;

/**
 * Lists a sender's exits with the timelock that remains after each. That depends on the recipient,
 * so unlike `ExitFinder` this cannot weigh a subtree whole, and lists an exit for every far end.
 */
export class TimedExitFinder {
  /** By place: pairs of a last hop's timelock, and the weight of the leaves that have it. */
  private readonly leavesAt: [number, number][][];
  private readonly waiting = new Map<number, Ways>();
  private readonly segments = new FlatQueue<number>();
  /** By vertex: the latest exit on the way to it, and the blocks since. */
  private exitTo = new Int32Array(0);
  private blocksTo = new Float64Array(0);

  constructor(
    private readonly traffic: Traffic,
    private readonly timelocks: Timelocks,
    private readonly exits: ExitList,
  ) {
    const { nodeAt, leaves } = traffic.routes.core;
    this.leavesAt = Array.from(nodeAt, (hub, place) => {
      const weights = new Map<number, number>();
      for (const leaf of leaves.order.subarray(leaves.offsets[place], leaves.offsets[place + 1])) {
        const blocks = timelocks.betweenNodes(hub, leaf);
        weights.set(blocks, (weights.get(blocks) ?? 0) + traffic.far[leaf]);
      }
      return [...weights];
    });
  }

  /** `start` is an adversary's vertex, and `share` scales the exits. */
  follow(tree: RouteTree, start: number, share: number): void {
    const { segments, waiting } = this;
    this.exitTo = withRoom(this.exitTo, tree.place.length);
    this.blocksTo = withRoom(this.blocksTo, tree.place.length);
    this.scan(tree, start, share);
    for (let head = segments.pop(); head !== undefined; head = segments.pop()) {
      for (const [exit, shares] of waiting.get(head) ?? []) {
        for (const [blocks, reach] of shares) {
          this.exitTo[head] = exit;
          this.blocksTo[head] = blocks;
          this.scan(tree, head, reach);
        }
      }
      waiting.delete(head);
    }
  }

  private scan(tree: RouteTree, head: number, reach: number): void {
    const { place, size, target, shares, stop } = tree;
    const { exitTo, blocksTo, exits, timelocks } = this;
    const { isAdversaryAt, ownWeight, leafWeight, routes } = this.traffic;
    const { nodeAt } = routes.core;
    const places = nodeAt.length;
    for (let vertex = head; vertex < head + size[head]; vertex++) {
      const at = place[vertex];
      if (at >= places) continue;
      const stopping = stop === null ? reach : reach * stop[vertex];
      if (!isAdversaryAt[at]) {
        exits.add(exitTo[vertex], blocksTo[vertex], stopping * ownWeight[at]);
        for (const [blocks, weight] of this.leavesAt[at]) {
          exits.add(exitTo[vertex], blocksTo[vertex] + blocks, stopping * weight);
        }
      } else if (leafWeight[at] > 0) exits.add(packExit(nodeAt[at], nodeAt[at]), 0, stopping);

      const end = vertex + size[vertex];
      for (let child = vertex + 1; child < end; child = after(tree, child, places)) {
        const link = place[child] - places;
        const next = link < 0 ? child : target[child];
        const to = place[next];
        exitTo[child] = isAdversaryAt[at] ? packExit(nodeAt[at], nodeAt[to]) : exitTo[vertex];
        blocksTo[child] = isAdversaryAt[at]
          ? 0
          : blocksTo[vertex] + timelocks.betweenPlaces(at, to);
        if (link < 0) continue;
        // An adversary starts the count afresh, so all ways into one are alike.
        if (isAdversaryAt[to]) this.enter(next, 0, 0, reach * shares[link]);
        else this.enter(next, exitTo[child], blocksTo[child], reach * shares[link]);
      }
    }
  }

  private enter(head: number, exit: number, blocks: number, share: number): void {
    const ways: Ways = this.waiting.get(head) ?? new Map();
    if (ways.size === 0) this.segments.push(head, head);
    const shares = ways.get(exit) ?? new Map<number, number>();
    this.waiting.set(head, ways.set(exit, shares.set(blocks, (shares.get(blocks) ?? 0) + share)));
  }
}
