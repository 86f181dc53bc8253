import { MAX_EDGES, refuseOverLimit } from '../../graph/topology';
import type { GraphCollector } from '../graphs/graphCollector';
import { reversesOf } from './reverses';

/** The entries of a matrix or an adjacency list, where a two-way edge may stand once or twice. */
export class Arcs {
  private readonly source: number[] = [];
  private readonly target: number[] = [];
  private readonly weights: number[] = [];

  constructor(private readonly graph: GraphCollector) {}

  add(from: number, to: number, weight = '1'): void {
    refuseOverLimit(Math.ceil(this.source.push(from) / 2), MAX_EDGES, 'edges');
    this.target.push(to);
    this.weights.push(this.graph.amount(weight, 'weight'));
  }

  /**
   * Makes the edges. `isDirected` is told whether all, some or none of the arcs have a reverse of
   * the same weight, and whether they all lie on one side of the diagonal.
   */
  finish(isDirected: (mirrored: 'all' | 'some' | 'none', isTriangle: boolean) => boolean): void {
    const { graph, source, target, weights } = this;
    const reverses = reversesOf(source, target, graph.builder.nodeCount);
    const isMirrored = (arc: number) => weights[reverses[arc]] === weights[arc];
    const all = source.every((from, arc) => isMirrored(arc) || from === target[arc]);
    const isTriangle = [1, -1].some((side) =>
      source.every((from, arc) => side * (target[arc] - from) >= 0),
    );
    const directed = isDirected(
      all ? 'all' : reverses.some((other) => other >= 0) ? 'some' : 'none',
      isTriangle,
    );
    const isWeighted = weights.some((weight) => weight !== 1);
    source.forEach((from, arc) => {
      if (!directed && reverses[arc] < arc && isMirrored(arc)) return;
      graph.link(from, target[arc], directed, isWeighted ? { weight: weights[arc] } : {});
    });
  }
}
