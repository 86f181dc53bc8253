import { firstAbove } from '../../arrays';
import { outDegree } from '../../graph/digraph';
import type { Block } from '../../model/block';
import { createRandom } from '../../random';
import { type Solver, type Stem, TINY } from './stem';

const WALKS_IN_ALL = 1e6;
const MIN_WALKS_EACH = 200;
const MAX_WALKS_EACH = 20_000;
/** A sender met this often relies equally on its own walks and on those of all senders. */
const POOLING_VISITS = 10;

/**
 * Simple paths, where there are too many to list. The sum over all walks is exact, and has the same
 * senders; only the share of each sender's walks that never revisit a node is sampled. Counting
 * sampled senders instead would miss most of them and understate the entropy.
 */
export class PathSampler implements Solver {
  readonly samples: number;
  /** Per backward arc, a running sum of the chances that its head steps to its tail. */
  private readonly cumulative: Float64Array;
  private readonly visits: Int32Array;
  private readonly all: Float64Array;
  private readonly simple: Float64Array;
  private readonly lastWalk: Float64Array;
  private walk = 0;
  private batch: Int32Array = new Int32Array(0);

  constructor(
    private readonly stem: Stem,
    private readonly walks: Solver,
    stops: Uint8Array,
    predecessors: number,
  ) {
    const { nodeCount, tails, heads } = stem.backward;
    const even = Math.round(WALKS_IN_ALL / predecessors);
    this.samples = Math.min(MAX_WALKS_EACH, Math.max(MIN_WALKS_EACH, even));
    this.cumulative = new Float64Array(heads.length);
    heads.forEach((head, arc) => {
      const before = tails[arc - 1] === tails[arc] ? this.cumulative[arc - 1] : 0;
      this.cumulative[arc] = before + (stops[head] ? 0 : stem.pf / outDegree(stem.graph, head));
    });
    this.visits = new Int32Array(nodeCount);
    this.all = new Float64Array(nodeCount);
    this.simple = new Float64Array(nodeCount);
    this.lastWalk = new Float64Array(nodeCount);
  }

  cost(predecessors: Int32Array): number {
    return this.walks.cost(predecessors) + 3 * this.samples * this.stem.maxHops;
  }

  solve(predecessors: Int32Array): void {
    this.batch = predecessors;
    this.walks.solve(predecessors);
  }

  write(block: Block, slot: number, first: number): void {
    const start = block.cells;
    this.walks.write(block, slot, first);
    if (block.cells === start) return;
    const { visits, all, simple } = this;
    const { cells, group, likelihood } = block;
    const predecessor = this.batch[slot];
    const pooled = this.drawWalks(predecessor);
    for (let cell = start; cell < cells; cell++) {
      const node = group[cell];
      const own = all[node] > 0 ? simple[node] / all[node] : 0;
      const share =
        (visits[node] * own + POOLING_VISITS * pooled) / (visits[node] + POOLING_VISITS);
      likelihood[cell] = node === predecessor ? 1 : Math.max(TINY, likelihood[cell] * share);
      visits[node] = all[node] = simple[node] = 0;
    }
  }

  /** Returns the simple share of the weight of walks from rarely met senders, who need it. */
  private drawWalks(predecessor: number): number {
    const { cumulative, visits, all, simple, lastWalk } = this;
    const { offsets, heads } = this.stem.backward;
    const random = createRandom(this.stem.seed, 'paths', predecessor);
    const met: number[] = [];
    for (let sample = 0; sample < this.samples; sample++) {
      let node = predecessor;
      let weight = 1;
      let isSimple = true;
      lastWalk[node] = ++this.walk;
      for (let hops = 1; hops < this.stem.maxHops; hops++) {
        const first = offsets[node];
        const last = offsets[node + 1] - 1;
        if (last < first || cumulative[last] === 0) break;
        weight *= cumulative[last];
        node = heads[firstAbove(cumulative, random() * cumulative[last], first, last)];
        isSimple &&= lastWalk[node] !== this.walk;
        lastWalk[node] = this.walk;
        if (node === predecessor) continue;
        if (visits[node]++ === 0) met.push(node);
        all[node] += weight;
        if (isSimple) simple[node] += weight;
      }
    }
    let pooledAll = TINY;
    let pooledSimple = TINY;
    for (const node of met) {
      pooledAll += all[node] / (visits[node] + POOLING_VISITS);
      pooledSimple += simple[node] / (visits[node] + POOLING_VISITS);
    }
    return pooledSimple / pooledAll;
  }
}
