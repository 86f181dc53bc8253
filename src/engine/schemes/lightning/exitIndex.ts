import { kernel } from '../../kernel';
import type { Block } from '../../model/block';
import type { ExitList } from './exitList';

const NODE_MASK = 2 ** 16 - 1;

/** Numbers the exits of one entry in the order in which they turn up. */
export const exitIndex = kernel((room) => {
  /** By exit: its nodes, packed as in an `ExitList`, and the exit before it with that successor. */
  const pairs = new Int32Array(room);
  const earlier = new Int32Array(room);
  /** By exit: the latest cell of its column, or -1. */
  const latestCell = new Int32Array(room);
  /** By successor: its latest exit. */
  const latest = new Int32Array(NODE_MASK + 1).fill(-1);
  let count = 0;

  function numberOf(pair: number): number {
    const newest = latest[pair & NODE_MASK];
    for (let exit = newest; exit >= 0; exit = earlier[exit]) if (pairs[exit] === pair) return exit;
    pairs[count] = pair;
    earlier[count] = newest;
    latestCell[count] = -1;
    latest[pair & NODE_MASK] = count;
    return count++;
  }

  /** Adds a stretch of exits to the row of the block that began at the cell `rowStart`. */
  function addCells(
    block: Block,
    row: number,
    rowStart: number,
    { pair, weight }: ExitList,
    first: number,
    end: number,
  ): void {
    const { group, column, likelihood } = block;
    let { cells } = block;
    for (let listed = first; listed < end; listed++) {
      const value = weight[listed];
      if (value === 0) continue;
      const exit = numberOf(pair[listed]);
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

  /** Copies out each exit's nodes, makes ready for the next entry, and returns their number. */
  function finish(into: Int32Array): number {
    const exits = count;
    for (let exit = 0; exit < exits; exit++) {
      into[exit] = pairs[exit];
      latest[pairs[exit] & NODE_MASK] = -1;
    }
    count = 0;
    return exits;
  }

  return { numberOf, addCells, finish };
});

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
