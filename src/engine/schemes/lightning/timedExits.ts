import FlatQueue from 'flatqueue';
import { inBucket } from '../../arrays';
import { packExit } from './exitIndex';
import type { ExitList } from './exitList';
import { type RouteTree, stopAt } from './routeTree';
import type { Timelocks } from './timelock/timelocks';
import type { Traffic } from './traffic';

/** By exit, then by the blocks since it: the share of the routes that enter a segment so. */
type Ways = Map<number, Map<number, number>>;

/**
 * Lists a sender's exits with the timelock that remains after each. That depends on the recipient,
 * so unlike `ExitFinder` this cannot weigh a subtree whole, and lists an exit for every far end.
 */
export class TimedExitFinder {
  /** Each timelock of a last hop, with the weight of the leaves that have it, place by place. */
  private readonly lastHops: { offsets: Int32Array; blocks: Float64Array; weight: Float64Array };
  private readonly waiting = new Map<number, Ways>();
  private readonly segments = new FlatQueue<number>();
  /** By depth, for the vertices above the one in hand: place, end of subtree, exit and blocks since. */
  private readonly placeAbove: Int32Array;
  private readonly endAbove: Int32Array;
  private readonly exitAbove: Int32Array;
  private readonly blocksAbove: Float64Array;
  private firstListed = 0;

  constructor(
    private readonly traffic: Traffic,
    private readonly timelocks: Timelocks,
    private readonly exits: ExitList,
  ) {
    const { nodeAt, leaves } = traffic.routes.core;
    [this.placeAbove, this.endAbove, this.exitAbove] = [0, 1, 2].map(
      () => new Int32Array(nodeAt.length),
    );
    this.blocksAbove = new Float64Array(nodeAt.length);
    const offsets = new Int32Array(nodeAt.length + 1);
    const hops = Array.from(nodeAt).flatMap((hub, place) => {
      const weights = new Map<number, number>();
      for (const leaf of inBucket(leaves, place)) {
        const blocks = timelocks.betweenNodes(hub, leaf);
        weights.set(blocks, (weights.get(blocks) ?? 0) + traffic.far[leaf]);
      }
      offsets[place + 1] = offsets[place] + weights.size;
      return [...weights];
    });
    const [blocks, weight] = [0, 1].map((side) => Float64Array.from(hops, (hop) => hop[side]));
    this.lastHops = { offsets, blocks, weight };
  }

  /** `start` is an adversary's vertex, and `share` scales the exits. */
  follow(tree: RouteTree, start: number, share: number): void {
    const { segments, waiting } = this;
    this.firstListed = this.exits.length;
    this.scan(tree, start, 0, 0, share);
    for (let head = segments.pop(); head !== undefined; head = segments.pop()) {
      for (const [exit, shares] of waiting.get(head) ?? []) {
        for (const [blocks, reach] of shares) this.scan(tree, head, exit, blocks, reach);
      }
      waiting.delete(head);
    }
  }

  private scan(
    tree: RouteTree,
    head: number,
    headExit: number,
    headBlocks: number,
    reach: number,
  ): void {
    const { place, size, target, shares } = tree;
    const { placeAbove, endAbove, exitAbove, blocksAbove, timelocks } = this;
    const { isAdversaryAt, ownWeight, leafWeight, routes } = this.traffic;
    const { nodeAt } = routes.core;
    let exit = headExit;
    let blocks = headBlocks;
    let depth = -1;
    for (let vertex = head, end = head + size[head]; vertex < end; vertex++) {
      const link = place[vertex] - nodeAt.length;
      const at = place[link < 0 ? vertex : target[vertex]];
      if (vertex > head) {
        while (endAbove[depth] <= vertex) depth--;
        const from = placeAbove[depth];
        if (isAdversaryAt[from]) {
          exit = packExit(nodeAt[from], nodeAt[at]);
          blocks = 0;
        } else {
          exit = exitAbove[depth];
          blocks = blocksAbove[depth] + timelocks.betweenPlaces(from, at);
        }
      }
      if (link >= 0 && target[vertex] < tree.firstEnding) {
        // An adversary starts the count afresh, so all ways into one are alike.
        if (isAdversaryAt[at]) this.enter(target[vertex], 0, 0, reach * shares[link]);
        else this.enter(target[vertex], exit, blocks, reach * shares[link]);
        continue;
      }
      const stopping = reach * (link < 0 ? stopAt(tree, vertex) : shares[link]);
      if (!isAdversaryAt[at]) this.list(exit, blocks, stopping * ownWeight[at]);
      if (leafWeight[at] > 0) this.listLeaves(at, exit, blocks, stopping);
      if (link >= 0 || size[vertex] === 1) continue;
      placeAbove[++depth] = at;
      endAbove[depth] = vertex + size[vertex];
      exitAbove[depth] = exit;
      blocksAbove[depth] = blocks;
    }
  }

  private listLeaves(place: number, exit: number, blocks: number, share: number): void {
    const hub = this.traffic.routes.core.nodeAt[place];
    if (this.traffic.isAdversaryAt[place]) this.list(packExit(hub, hub), 0, share);
    else {
      const { offsets, blocks: last, weight } = this.lastHops;
      for (let hop = offsets[place]; hop < offsets[place + 1]; hop++) {
        this.list(exit, blocks + last[hop], share * weight[hop]);
      }
    }
  }

  /** A node gives most of its channels one timelock, so an exit often repeats the one before. */
  private list(exit: number, blocks: number, weight: number): void {
    const { exits } = this;
    const latest = exits.length - 1;
    if (
      latest >= this.firstListed &&
      exits.pair[latest] === exit &&
      exits.blocks[latest] === blocks
    ) {
      exits.weight[latest] += weight;
    } else exits.add(exit, blocks, weight);
  }

  private enter(head: number, exit: number, blocks: number, share: number): void {
    const ways: Ways = this.waiting.get(head) ?? new Map();
    if (ways.size === 0) this.segments.push(head, head);
    const shares = ways.get(exit) ?? new Map<number, number>();
    this.waiting.set(head, ways.set(exit, shares.set(blocks, (shares.get(blocks) ?? 0) + share)));
  }
}
