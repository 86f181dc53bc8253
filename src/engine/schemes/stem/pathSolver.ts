import { outDegree } from '../../graph/digraph';
import { PathSampler } from './pathSampler';
import { reserve, type Solver, type Stem, TINY } from './stem';
import { WalkSolver } from './walkSolver';

/** Paths are listed when there are surely no more than this, in all and for one predecessor. */
const MAX_PATHS = 2e8;
const MAX_PATHS_EACH = 1e7;
/** Walks overcount the paths of small or tree-like graphs by far, so those get a trial run. */
const TRIAL_PATHS = 3e6;
/** Listing this many paths takes about as long as solving for one node or arc. */
const PATHS_PER_COST = 2;

/** Stems that end when they come back to a node: a sum over simple paths, listed backwards. */
export function pathSolver(stem: Stem) {
  const { graph, backward, pf } = stem;
  const { nodeCount } = graph;
  const { offsets, heads } = backward;
  const maxHops = pf === 0 ? 1 : stem.maxHops;
  const share = new Float64Array(nodeCount).map((_, node) => pf / outDegree(graph, node));
  const totals = new Float64Array(nodeCount);
  const senders = new Int32Array(nodeCount);
  const isBarred = new Uint8Array(nodeCount);
  let senderCount = 0;
  let stepsLeft = 0;
  let walks: WalkSolver | undefined;

  function extend(node: number, likelihood: number, hopsLeft: number): void {
    if (totals[node] === 0) senders[senderCount++] = node;
    totals[node] += likelihood + TINY;
    if (hopsLeft === 0 || stepsLeft < 0) return;
    stepsLeft -= offsets[node + 1] - offsets[node];
    isBarred[node] = 1;
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      if (!isBarred[heads[arc]]) extend(heads[arc], likelihood * share[heads[arc]], hopsLeft - 1);
    }
    isBarred[node] = 0;
  }

  function list(predecessor: number): void {
    while (senderCount > 0) totals[senders[--senderCount]] = 0;
    if (!isBarred[predecessor]) extend(predecessor, 1, maxHops - 1);
  }

  /** Per node, the number of walks within the limit that end there. */
  function countWalks(stops: Uint8Array): Float64Array {
    let counts = new Float64Array(nodeCount);
    let longer = new Float64Array(nodeCount);
    for (let hops = 0; hops < maxHops; hops++) {
      for (let node = 0; node < nodeCount; node++) {
        if (stops[node]) continue;
        let count = 1;
        for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) count += counts[heads[arc]];
        longer[node] = count;
      }
      [counts, longer] = [longer, counts];
    }
    return counts;
  }

  return (stops: Uint8Array, predecessors: Int32Array): Solver => {
    isBarred.set(stops);
    const counts = countWalks(stops);
    let paths = predecessors.reduce((total, node) => total + counts[node], 0);
    if (paths > MAX_PATHS || predecessors.some((node) => counts[node] > MAX_PATHS_EACH)) {
      stepsLeft = TRIAL_PATHS;
      predecessors.forEach(list);
      if (stepsLeft < 0) {
        walks ??= new WalkSolver(stem);
        return new PathSampler(stem, walks.stopAt(stops), stops, predecessors.length);
      }
      paths = TRIAL_PATHS - stepsLeft;
    }
    let batch: Int32Array;
    return {
      samples: 0,
      cost: () => paths / predecessors.length / PATHS_PER_COST,
      solve(chosen) {
        batch = chosen;
      },
      write(block, slot) {
        stepsLeft = Infinity;
        list(batch[slot]);
        reserve(block, senderCount);
        for (let i = 0; i < senderCount; i++) {
          block.addCell(senders[i], block.columns - 1, totals[senders[i]]);
        }
      },
    };
  };
}
