import { withRoom } from '../../arrays';
import { kernel } from '../../kernel';
import type { Block } from '../../model/block';
import type { ExitList } from './exitList';

const NODE_MASK = 2 ** 16 - 1;
const BUCKET_MASK = 2 ** 18 - 1;
/** Odd and about 0.6 of the buckets, so that one successor's timelocks land far apart. */
const BUCKETS_PER_BLOCK = 162_007;
/** Room is asked for as if all of an entry's exits differed, which timelocks nearly make true. */
const USUAL_ROOM = 2 ** 21;

/** The distinct exits of one entry: their nodes, packed as in an `ExitList`, and their timelocks. */
export interface DistinctExits {
  count: number;
  pair: Int32Array;
  blocks: Float64Array;
}

/** Numbers the exits of one entry in the order in which they turn up. */
export const exitIndex = kernel((room) => {
  const pairs = new Int32Array(room);
  const timelocks = new Float64Array(room);
  /** By exit: the one before it in its bucket, and the latest cell of its column, or -1. */
  const earlier = new Int32Array(room);
  const latestCell = new Int32Array(room);
  /** By bucket: its latest exit. Without timelocks, each successor has a bucket to itself. */
  const latest = new Int32Array(BUCKET_MASK + 1).fill(-1);
  let count = 0;

  function bucketOf(pair: number, blocks: number): number {
    return (successorIn(pair) + Math.imul(blocks, BUCKETS_PER_BLOCK)) & BUCKET_MASK;
  }

  function numberOf(pair: number, blocks: number): number {
    const bucket = bucketOf(pair, blocks);
    for (let exit = latest[bucket]; exit >= 0; exit = earlier[exit]) {
      if (pairs[exit] === pair && timelocks[exit] === blocks) return exit;
    }
    pairs[count] = pair;
    timelocks[count] = blocks;
    earlier[count] = latest[bucket];
    latestCell[count] = -1;
    latest[bucket] = count;
    return count++;
  }

  /**
   * Adds a stretch of exits to the row of the block that began at the cell `rowStart`. They all
   * have the `timelock` given or, with null, each its own.
   */
  function addCells(
    block: Block,
    row: number,
    rowStart: number,
    { pair, weight, blocks }: ExitList,
    first: number,
    end: number,
    timelock: number | null,
  ): void {
    const { group, column, likelihood } = block;
    let { cells } = block;
    for (let listed = first; listed < end; listed++) {
      const value = weight[listed];
      if (value === 0) continue;
      const exit = numberOf(pair[listed], timelock ?? blocks[listed]);
      if (latestCell[exit] >= rowStart) likelihood[latestCell[exit]] += value;
      else {
        latestCell[exit] = cells;
        group[cells] = row;
        column[cells] = exit;
        likelihood[cells++] = value;
      }
    }
    block.cells = cells;
  }

  /** Copies the exits out, and makes ready for the next entry. */
  function finish(into: DistinctExits): void {
    const pair = withRoom(into.pair, count);
    const blocks = withRoom(into.blocks, count);
    for (let exit = 0; exit < count; exit++) {
      pair[exit] = pairs[exit];
      blocks[exit] = timelocks[exit];
      latest[bucketOf(pairs[exit], timelocks[exit])] = -1;
    }
    into.count = count;
    into.pair = pair;
    into.blocks = blocks;
    count = 0;
  }

  return { numberOf, addCells, finish };
}, USUAL_ROOM);

/** The last adversary again, where the exit stands for all of its leaves. */
export function successorIn(pair: number): number {
  return pair & NODE_MASK;
}

export function lastIn(pair: number): number {
  return pair >>> 16;
}

export function packExit(last: number, successor: number): number {
  return (last << 16) | successor;
}
