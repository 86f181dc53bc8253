import { indices, sum } from '../../arrays';
import { outDegree, successorsOf } from '../../graph/digraph';
import type { Block } from '../../model/block';
import type { OnShare } from '../../steps';
import { BATCH, type Solver, type Stem } from './stem';

/**
 * Per node v, the intercepted share with v as one more adversary, for stems without a hop limit.
 * The gain is the weight that reaches v, less what would have been intercepted later anyway.
 */
export function interceptedWithEach(
  { graph, pf }: Stem,
  solver: Solver,
  block: Block,
  isAdversary: Uint8Array,
  sent: Float64Array,
  report?: OnShare,
): Float64Array {
  const { nodeCount } = graph;
  const [arrivals, ownForwards, caught] = [0, 1, 2].map(() => new Float64Array(nodeCount));
  const nodes = indices(nodeCount);
  for (let start = 0; start < nodeCount; start += BATCH) {
    report?.(start / nodeCount);
    const batch = nodes.subarray(start, start + BATCH);
    solver.solve(batch);
    batch.forEach((node, slot) => {
      block.reset(0, 1);
      block.addColumn(1);
      solver.write(block, slot, -1);
      const successors = successorsOf(graph, node);
      const toAdversary =
        sum(successors.map((next) => isAdversary[next])) / (successors.length || 1);
      const { cells, group, likelihood } = block;
      let forwarded = 0;
      for (let cell = 0; cell < cells; cell++) {
        forwarded += sent[group[cell]] * likelihood[cell];
        caught[group[cell]] += toAdversary * likelihood[cell];
        if (group[cell] === node) ownForwards[node] = likelihood[cell];
      }
      for (const next of successors) arrivals[next] += forwarded / outDegree(graph, node);
    });
  }
  const total = sum(sent);
  const intercepted = sum(sent.map((weight, node) => weight * caught[node]));
  return sent.map((own, node) => {
    if (isAdversary[node] || total - own <= 0) return 0;
    const rounds = Math.max(1, ownForwards[node]);
    const ownReturns = pf > 0 ? (rounds - 1) / pf : 0;
    const reached = (arrivals[node] - own * ownReturns) / rounds;
    return (intercepted - own * caught[node] + reached * (1 - pf * caught[node])) / (total - own);
  });
}
