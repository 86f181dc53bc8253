import { firstAbove } from '../arrays';
import { latestPer } from '../memo';

/**
 * What an observer of a mix sees. Inputs and outputs are numbered through the whole trace: round t
 * has inputs `inputStart[t]` to `inputStart[t + 1] - 1`, and outputs likewise.
 */
export interface Trace {
  senderIds: string[];
  receiverIds: string[];
  inputStart: Int32Array;
  outputStart: Int32Array;
  /** Of each input. */
  sender: Int32Array;
  /** Of each output. */
  receiver: Int32Array;
  /** Null for a threshold mix, where an output is equally likely to be any input of its round. */
  spans: Spans | null;
  /** The input that each output is known to be, or -1. */
  known: Int32Array;
  /** The input that each output really is. No attack reads it. */
  truth: Int32Array | null;
  /** What its file calls each round, or null if that is only its index. */
  roundLabels: string[] | null;
  /** The receiver that Red-Blue traces when none is chosen. */
  suggestedTarget: string | null;
}

/**
 * Weighted edges. Output j has spans `start[j]` to `start[j + 1] - 1`, in rising order, and span k
 * joins it to each of inputs `from[k]` to `to[k] - 1`. A span is one input or a whole round.
 */
export interface Spans {
  start: Int32Array;
  from: Int32Array;
  to: Int32Array;
  weight: Float64Array;
}

export const MAX_MESSAGES = 2_000_000;

export function roundCount(trace: Trace): number {
  return trace.inputStart.length - 1;
}

const keptHasPool = latestPer<Trace, boolean>();

/** Weights alone make no pool: some message must be able to leave in a later round. */
export function hasPool(trace: Trace): boolean {
  return keptHasPool(trace, null, () => {
    const { spans, inputStart, outputStart } = trace;
    if (!spans) return false;
    for (let round = 1; round < roundCount(trace); round++) {
      for (let output = outputStart[round]; output < outputStart[round + 1]; output++) {
        if (spans.from[spans.start[output]] < inputStart[round]) return true;
      }
    }
    return false;
  });
}

export function roundLabelOf({ roundLabels }: Trace, round: number): string {
  return roundLabels?.[round] ?? String(round);
}

/** A name has one spelling, whichever way its accents were composed. */
export function plainName(name: string): string {
  return name.normalize();
}

export function findReceiver({ receiverIds }: Trace, name: string): number {
  return receiverIds.indexOf(plainName(name));
}

/** The round of a message, given `inputStart` or `outputStart`. */
export function roundOf(start: Int32Array, message: number): number {
  return firstAbove(start, message, 1, start.length - 1) - 1;
}
