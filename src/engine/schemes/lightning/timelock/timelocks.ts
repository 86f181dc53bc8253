import { InputError } from '../../../errors';
import { findArc } from '../../../graph/digraph';
import type { Graph } from '../../../graph/usableGraph';
import { type CostedGraph, turned } from '../core';
import type { Routes } from '../routes';

/** A channel announces its timelock in two bytes. */
const MAX_BLOCKS = 65_535;

/** The timelocks of a model in which the adversary sees them. */
export class Timelocks {
  /** By place: the latest hop into it that was asked for. Most trees enter it by the same one. */
  private readonly latestFrom: Int32Array;
  private readonly latestBlocks: Float64Array;

  /** The ways into each node, with their timelocks as costs. Most nodes have few. */
  private readonly inward: CostedGraph;

  /** `padding` is the most blocks that a sender adds. */
  constructor(
    private readonly routes: Routes,
    readonly padding: number,
    { ids }: Graph,
  ) {
    const { timelockBlocks, arcs, core } = routes;
    this.inward = turned({ arcs, costs: timelockBlocks });
    this.latestFrom = new Int32Array(core.nodeAt.length).fill(-1);
    this.latestBlocks = new Float64Array(core.nodeAt.length);
    const odd = timelockBlocks.findIndex((t) => !Number.isInteger(t) || t < 0 || t > MAX_BLOCKS);
    if (odd < 0) return;
    throw new InputError(
      `The edge between "${ids[arcs.tails[odd]]}" and "${ids[arcs.heads[odd]]}" has the timelock ${timelockBlocks[odd]}. Make it a whole number of blocks up to 65,535, or set the timelock to "hidden".`,
    );
  }

  /** Of a hop in a tree of routes. */
  betweenPlaces(from: number, to: number): number {
    if (this.latestFrom[to] !== from) {
      const { nodeAt } = this.routes.core;
      this.latestFrom[to] = from;
      this.latestBlocks[to] = this.betweenNodes(nodeAt[from], nodeAt[to]);
    }
    return this.latestBlocks[to];
  }

  /** In the direction of the routes, which is not the payment's when the recipient is sought. */
  betweenNodes(from: number, to: number): number {
    return this.inward.costs[findArc(this.inward.arcs, to, from)];
  }

  /** The sum over the hops of a payment that come after `path[successor]` has it. */
  remaining(path: number[], successor: number): number {
    const rest = path.slice(successor);
    if (this.routes.backwards) rest.reverse();
    return rest.slice(1).reduce((blocks, node, i) => blocks + this.betweenNodes(rest[i], node), 0);
  }
}
