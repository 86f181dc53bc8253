import type { Flood } from './flood';
import type { Watch } from './watch';

/** Hops that are followed one by one. Longer paths have all but forgotten where they began. */
const HOPS = 7;
/** Each hop starts from the chances of the hop before, given the weight of this many runs. */
const INHERITED_RUNS = 16;
const FITTING_ROUNDS = 6;

/** Counts how often each arc is the first, second, … hop of the quickest way to an adversary. */
export class HopCounts {
  /** Per hop and arc. As in a backward search, the arc's head tells its tail. */
  readonly uses: Float32Array[];
  /** Per predecessor, the paths through it that have more hops than are followed. */
  readonly longPaths: Float64Array;
  private paths: Float64Array;
  private onward: Float64Array;

  constructor({ peers }: Watch) {
    this.uses = Array.from({ length: HOPS }, () => new Float32Array(peers.heads.length));
    [this.longPaths, this.paths, this.onward] = [0, 1, 2].map(
      () => new Float64Array(peers.nodeCount),
    );
  }

  add({ via, viaArc }: Flood, exits: Int32Array): void {
    this.paths.fill(1);
    for (const uses of this.uses) {
      const { paths, onward } = this;
      onward.fill(0);
      for (let node = 0; node < paths.length; node++) {
        if (paths[node] === 0 || exits[node] < 0) continue;
        uses[viaArc[node]] += paths[node];
        onward[via[node]] += paths[node];
      }
      [this.paths, this.onward] = [onward, paths];
    }
    for (let node = 0; node < exits.length; node++) {
      if (exits[node] >= 0) this.longPaths[exits[node]] += this.paths[node];
    }
  }
}

/**
 * A flood's way to the first adversary, approximated by a walk whose chances depend on the node
 * and on the number of hops so far. It has a few numbers per node where the full table of senders
 * and predecessors has thousands, so a few hundred runs pin it down.
 */
export class HopChain {
  /** Per hop and arc, the chance that the arc's head passes on to its tail. */
  private readonly chances: Float32Array[] = [];
  /** Per sender, the chance of a path with more hops than are followed. */
  private readonly isLong: Float64Array;
  /** Per predecessor, its share of the long paths in its region. */
  private readonly shareOfLong: Float64Array;
  private readonly buffers: Float64Array[];

  constructor(
    private readonly watch: Watch,
    { uses, longPaths }: HopCounts,
  ) {
    const { peers, predecessors, regionOf, isAdversary } = watch;
    let before = chancesOf(watch, new Float32Array(peers.heads.length).fill(1));
    for (const counts of uses) {
      const inherited = before;
      before = chancesOf(
        watch,
        smoothed(
          watch,
          counts.map((count, arc) => count + INHERITED_RUNS * inherited[arc]),
        ),
      );
      this.chances.push(before);
    }
    this.buffers = [0, 1].map(() => new Float64Array(peers.nodeCount));
    this.isLong = this.walkBack(Float64Array.from(isAdversary, (mark) => 1 - mark)).slice();

    const inRegion = new Float64Array(peers.nodeCount);
    for (const node of predecessors) inRegion[regionOf[node]] += longPaths[node] + 1;
    this.shareOfLong = longPaths.map((paths, node) => (paths + 1) / inRegion[regionOf[node]]);
  }

  /** Per sender, the chance that it is first heard from this predecessor. */
  chancesVia(predecessor: number): Float64Array {
    const { isLong, watch } = this;
    const short = this.walkBack(null, predecessor);
    const chances = new Float64Array(short.length);
    const senders = watch.sendersVia(predecessor);
    const share = this.shareOfLong[predecessor];
    for (let i = 0; i < senders.length; i++) {
      chances[senders[i]] = short[senders[i]] + share * isLong[senders[i]];
    }
    return chances;
  }

  /**
   * Per sender, the expected worth of its walk: that of the node reached by the last hop that is
   * followed, or 1 for leaving by the predecessor. The array is reused.
   */
  private walkBack(worthAtEnd: Float64Array | null, predecessor = -1): Float64Array {
    const { offsets, heads, mirrorOf } = this.watch.peers;
    const { isAdversary } = this.watch;
    let [later, now] = this.buffers;
    if (worthAtEnd) later.set(worthAtEnd);
    else later.fill(0);
    for (const chances of this.chances.toReversed()) {
      now.fill(0);
      for (let node = 0; node < later.length; node++) {
        const worth = later[node];
        if (worth === 0) continue;
        for (let arc = offsets[node], end = offsets[node + 1]; arc < end; arc++) {
          now[heads[arc]] += chances[arc] * worth;
        }
      }
      for (let arc = offsets[predecessor]; arc < offsets[predecessor + 1]; arc++) {
        if (isAdversary[heads[arc]]) now[predecessor] += chances[mirrorOf[arc]];
      }
      [later, now] = [now, later];
    }
    return later;
  }
}

/** Scales the weights so that the ways on from each honest node add up to 1. */
function chancesOf({ peers: { nodeCount, heads }, isAdversary }: Watch, weights: Float32Array) {
  const totals = new Float64Array(nodeCount);
  for (let arc = 0; arc < heads.length; arc++) totals[heads[arc]] += weights[arc];
  return weights.map((weight, arc) => (isAdversary[heads[arc]] ? 0 : weight / totals[heads[arc]]));
}

/**
 * One arc's count is noisy, so it is replaced by a product: how much its head tells peers of that
 * kind (outbound or inbound), times how much its tail draws. Iterative proportional fitting.
 */
function smoothed({ peers }: Watch, counts: Float32Array): Float32Array {
  const { nodeCount, tails, heads, dialled } = peers;
  const told = new Float64Array(2 * nodeCount);
  const drawn = new Float64Array(nodeCount);
  for (let arc = 0; arc < heads.length; arc++) {
    told[2 * heads[arc] + dialled[arc]] += counts[arc];
    drawn[tails[arc]] += counts[arc];
  }
  const draw = new Float64Array(nodeCount).fill(1);
  const tell = new Float64Array(2 * nodeCount);
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    tell.fill(0);
    for (let arc = 0; arc < heads.length; arc++) {
      tell[2 * heads[arc] + dialled[arc]] += draw[tails[arc]];
    }
    for (let at = 0; at < tell.length; at++) tell[at] = told[at] && told[at] / tell[at];
    draw.fill(0);
    for (let arc = 0; arc < heads.length; arc++) {
      draw[tails[arc]] += tell[2 * heads[arc] + dialled[arc]];
    }
    for (let node = 0; node < nodeCount; node++)
      draw[node] = drawn[node] && drawn[node] / draw[node];
  }
  return counts.map((_, arc) => tell[2 * heads[arc] + dialled[arc]] * draw[tails[arc]]);
}
