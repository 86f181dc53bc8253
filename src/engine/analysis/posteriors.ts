import { withRoom } from '../arrays';
import type { Block } from '../model/block';
import type { Settings } from '../schemes/settings';

const LOG_SLOTS = 4096;
/** Gives halves, thirds and quarters a slot each, even when rounding leaves them a hair short. */
const SLOTS_PER_UNIT = 12.01;
/** Pairs of a value and its logarithm. */
const RECENT_LOGS = new Float64Array(2 * LOG_SLOTS).fill(-1);

/** Most Lightning likelihoods are counts of recipients or simple fractions, which recur. */
function log(value: number): number {
  const slot = 2 * ((value * SLOTS_PER_UNIT) & (LOG_SLOTS - 1));
  if (RECENT_LOGS[slot] !== value) {
    RECENT_LOGS[slot] = value;
    RECENT_LOGS[slot + 1] = Math.log(value);
  }
  return RECENT_LOGS[slot + 1];
}

/** Bayes' rule for each column of a block, from Σw, Σw·ln w and max w alone. */
export class Posteriors {
  /** The weight of the transactions that end up in the column. */
  weight = new Float64Array(0);
  entropyBits = new Float64Array(0);
  /** The chance that the likeliest suspect is the right one. */
  bestGuess = new Float64Array(0);
  suspects = new Int32Array(0);
  /** Σ prior × likelihood, which turns a cell into a posterior probability. */
  evidence = new Float64Array(0);

  constructor(private readonly measure: Settings['entropy']) {}

  compute(block: Block): void {
    const { columns, scale } = block;
    this.clear(columns);
    if (block.span) this.accumulateSpans(block, block.span);
    else this.accumulate(block);
    const { weight, entropyBits, bestGuess, suspects, evidence } = this;
    const shannon = this.measure === 'shannon';
    for (let column = 0; column < columns; column++) {
      const total = evidence[column];
      weight[column] = total * scale[column];
      if (suspects[column] <= 1) {
        bestGuess[column] = 1;
        entropyBits[column] = 0;
        continue;
      }
      bestGuess[column] /= total;
      const nats = shannon ? log(total) - entropyBits[column] / total : -log(bestGuess[column]);
      entropyBits[column] = nats > 0 ? nats * Math.LOG2E : 0;
    }
    if (block.actual) this.scoreAgainstTruth(block, block.actual);
  }

  private clear(columns: number): void {
    if (columns > this.weight.length) {
      this.weight = withRoom(this.weight, columns);
      this.entropyBits = withRoom(this.entropyBits, columns);
      this.bestGuess = withRoom(this.bestGuess, columns);
      this.suspects = withRoom(this.suspects, columns);
      this.evidence = withRoom(this.evidence, columns);
    }
    const { entropyBits, bestGuess, suspects, evidence } = this;
    for (let column = 0; column < columns; column++) {
      entropyBits[column] = bestGuess[column] = evidence[column] = suspects[column] = 0;
    }
  }

  /** Leaves Σw·ln w in entropyBits and max w in bestGuess. */
  private accumulate({ cells, group, column, likelihood, groups }: Block): void {
    const { entropyBits, bestGuess, suspects, evidence } = this;
    const { count, total, totalLog, largest } = groups;
    for (let cell = 0; cell < cells; ) {
      const row = group[cell];
      const members = count[row];
      const prior = total[row];
      const priorLog = totalLog[row];
      const mostPrior = largest[row];
      do {
        const at = column[cell];
        const value = likelihood[cell];
        evidence[at] += value * prior;
        entropyBits[at] += value * (priorLog + prior * log(value));
        if (value * mostPrior > bestGuess[at]) bestGuess[at] = value * mostPrior;
        suspects[at] += members;
      } while (++cell < cells && group[cell] === row);
    }
  }

  /** The same for cells that span columns. */
  private accumulateSpans(block: Block, span: Int32Array): void {
    const { cells, group, column, likelihood } = block;
    const { entropyBits, bestGuess, suspects, evidence } = this;
    const { count, total, totalLog, largest } = block.groups;
    for (let cell = 0; cell < cells; cell++) {
      const row = group[cell];
      const value = likelihood[cell];
      const members = count[row];
      const weight = value * total[row];
      const weightLog = value * (totalLog[row] + total[row] * log(value));
      const most = value * largest[row];
      for (let at = column[cell], end = at + span[cell]; at < end; at++) {
        evidence[at] += weight;
        entropyBits[at] += weightLog;
        if (most > bestGuess[at]) bestGuess[at] = most;
        suspects[at] += members;
      }
    }
  }

  /** A mistaken adversary keeps its entropy, but weights and success follow what really happens. */
  private scoreAgainstTruth(block: Block, actual: Float64Array): void {
    const { cells, columns, group, column, likelihood, scale, groups } = block;
    const { weight, bestGuess, evidence } = this;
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
}
