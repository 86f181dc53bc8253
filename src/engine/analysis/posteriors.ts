import { kernel } from '../kernel';
import type { Block } from '../model/block';
import type { Settings } from '../schemes/settings';

const LOG_SLOTS = 4096;
/** The golden section of the slots, which spreads whole numbers and their fractions alike. */
const SLOTS_PER_UNIT = 0.618034 * LOG_SLOTS;

/** By column of a block. */
export interface Posteriors {
  /** The weight of the transactions that end up in the column. */
  weight: Float64Array;
  entropyBits: Float64Array;
  /** The chance that the likeliest suspect is the right one. */
  bestGuess: Float64Array;
  suspects: Int32Array;
  /** Σ prior × likelihood, which turns a cell into a posterior probability. */
  evidence: Float64Array;
}

/** Bayes' rule for each column, from Σw, Σw·ln w and max w alone. The next call overwrites it. */
export function posteriorsOf(block: Block, measure: Settings['entropy']): Posteriors {
  return bayes(block.columns)(block, measure === 'shannon');
}

const bayes = kernel((room) => {
  const weight = new Float64Array(room);
  const entropyBits = new Float64Array(room);
  const bestGuess = new Float64Array(room);
  const suspects = new Int32Array(room);
  const evidence = new Float64Array(room);
  const posteriors = { weight, entropyBits, bestGuess, suspects, evidence };
  /** By column: Σw·ln w and max w. */
  const weightedLogs = new Float64Array(room);
  const largestWeight = new Float64Array(room);
  /** The columns with several suspects. */
  const doubtful = new Int32Array(room);
  /** Pairs of a value and its logarithm. */
  const recentLogs = new Float64Array(2 * LOG_SLOTS).fill(-1);

  /** Most Lightning likelihoods are counts of recipients or simple fractions, which recur. */
  function log(value: number): number {
    const slot = 2 * ((value * SLOTS_PER_UNIT) & (LOG_SLOTS - 1));
    if (recentLogs[slot] !== value) {
      recentLogs[slot] = value;
      recentLogs[slot + 1] = Math.log(value);
    }
    return recentLogs[slot + 1];
  }

  function compute(block: Block, isShannon: boolean): Posteriors {
    clear(block.columns);
    if (block.span) accumulateSpans(block, block.span);
    else accumulate(block);
    weighDoubts(weighColumns(block), isShannon);
    if (block.actual) scoreAgainstTruth(block, block.actual);
    return posteriors;
  }

  function clear(columns: number): void {
    for (let at = 0; at < columns; at++) {
      weightedLogs[at] = largestWeight[at] = evidence[at] = entropyBits[at] = suspects[at] = 0;
      bestGuess[at] = 1;
    }
  }

  /** Also lists the doubtful ones, and returns their number. A branch here would be a toss-up. */
  function weighColumns({ columns, scale }: Block): number {
    let count = 0;
    for (let at = 0; at < columns; at++) {
      weight[at] = evidence[at] * scale[at];
      doubtful[count] = at;
      count += +(suspects[at] > 1);
    }
    return count;
  }

  function weighDoubts(count: number, isShannon: boolean): void {
    for (let i = 0; i < count; i++) {
      const at = doubtful[i];
      const total = evidence[at];
      bestGuess[at] = largestWeight[at] / total;
      const nats = isShannon ? log(total) - weightedLogs[at] / total : -log(bestGuess[at]);
      entropyBits[at] = nats > 0 ? nats * Math.LOG2E : 0;
    }
  }

  function add(at: number, members: number, sum: number, sumOfLogs: number, most: number): void {
    const isMore = +(most > largestWeight[at]);
    evidence[at] += sum;
    weightedLogs[at] += sumOfLogs;
    largestWeight[at] = isMore * most + (1 - isMore) * largestWeight[at];
    suspects[at] += members;
  }

  function accumulate({ cells, group, column, likelihood, groups }: Block): void {
    const { count, total, totalLog, largest } = groups;
    for (let cell = 0; cell < cells; ) {
      const row = group[cell];
      const members = count[row];
      const prior = total[row];
      const priorLog = totalLog[row];
      const mostPrior = largest[row];
      do {
        const value = likelihood[cell];
        const sumOfLogs = value * (priorLog + prior * log(value));
        add(column[cell], members, value * prior, sumOfLogs, value * mostPrior);
      } while (++cell < cells && group[cell] === row);
    }
  }

  /** The same for cells that span columns. */
  function accumulateSpans(block: Block, span: Int32Array): void {
    const { cells, group, column, likelihood } = block;
    const { count, total, totalLog, largest } = block.groups;
    for (let cell = 0; cell < cells; cell++) {
      const row = group[cell];
      const value = likelihood[cell];
      const members = count[row];
      const weight = value * total[row];
      const weightLog = value * (totalLog[row] + total[row] * log(value));
      const most = value * largest[row];
      for (let at = column[cell], end = at + span[cell]; at < end; at++) {
        add(at, members, weight, weightLog, most);
      }
    }
  }

  /** A mistaken adversary keeps its entropy, but weights and success follow what really happens. */
  function scoreAgainstTruth(block: Block, actual: Float64Array): void {
    const { cells, columns, group, column, likelihood, scale, groups } = block;
    const guessed = new Float64Array(columns);
    const guesses = new Int32Array(columns);
    weight.fill(0, 0, columns);
    for (let cell = 0; cell < cells; cell++) {
      const at = column[cell];
      const largest = groups.largest[group[cell]];
      weight[at] += actual[cell] * groups.total[group[cell]];
      if (likelihood[cell] * largest >= bestGuess[at] * evidence[at] * (1 - 1e-9)) {
        guessed[at] += actual[cell] * largest;
        guesses[at]++;
      }
    }
    for (let at = 0; at < columns; at++) {
      bestGuess[at] = weight[at] > 0 ? guessed[at] / guesses[at] / weight[at] : 0;
      weight[at] *= scale[at];
    }
  }

  return compute;
});
