import { sum } from '../arrays';
import { Block } from '../model/block';
import { groupSenders } from '../model/senderGroups';
import type { Unseen, View } from '../model/view';
import { between, type Steps } from '../steps';
import { exposureSums } from './exposure';
import { posteriorsOf } from './posteriors';
import { type Summary, Tally } from './tally';

type Margins = Record<'bestGuess' | 'entropyBits', number>;

/** Figures over all transactions, seen or not. Unlike the others, they compare any two schemes. */
export interface Overall {
  /** The chance that the likeliest suspect is right. */
  bestGuess: number;
  /** The mean Shannon entropy, given all that was seen. */
  entropyBits: number;
  /** Present when an estimate. */
  simulated?: true;
  /** At 95%, for an estimate. Pooled placements have intervals in their place. */
  margins?: Margins;
  /** For pooled placements, as in an analysis. */
  intervals?: Partial<Record<keyof Margins, [low: number, high: number]>>;
  perPlacement?: (Overall | null)[];
}

/** Sums over the weight of some transactions. Kinds of observation add up, and so do placements. */
export interface OverallSums {
  weight: number;
  guessed: number;
  bits: number;
  /** How far `guessed` and `bits` may be out, where they are simulated. */
  errors?: { guessed: number; bits: number };
}

const NO_SUMS: OverallSums = { weight: 0, guessed: 0, bits: 0 };

/** The noise of pooled placements averages out, so each is simulated with less effort. */
export const POOLED_EFFORT = 0.25;
/** A share of the weight below which an iterative solver cannot tell it from none. */
const ROUNDING = 1e-7;

export function addSums(a: OverallSums, b: OverallSums): OverallSums {
  return {
    weight: a.weight + b.weight,
    guessed: a.guessed + b.guessed,
    bits: a.bits + b.bits,
    ...((a.errors || b.errors) && {
      errors: {
        guessed: (a.errors?.guessed ?? 0) + (b.errors?.guessed ?? 0),
        bits: (a.errors?.bits ?? 0) + (b.errors?.bits ?? 0),
      },
    }),
  };
}

/** Null when nobody sends anything. */
export function overallOf({ weight, guessed, bits, errors }: OverallSums): Overall | null {
  if (weight === 0) return null;
  return {
    bestGuess: Math.min(1, guessed / weight),
    entropyBits: bits / weight,
    ...(errors && {
      simulated: true,
      margins: { bestGuess: errors.guessed / weight, entropyBits: errors.bits / weight },
    }),
  };
}

/** The intercepted transactions of one placement, from a summary in Shannon entropy. */
export function interceptedSums(
  summary: Pick<Summary, 'transactions' | 'intercepted' | 'bestGuess'> & {
    entropy: { mean: number } | null;
  },
): OverallSums {
  const { transactions, intercepted, bestGuess, entropy } = summary;
  return sumsOf(transactions * intercepted, bestGuess ?? 0, entropy?.mean ?? 0);
}

/** Where a view samples its paths: no value's standard deviation is over half its range. */
function samplingErrors({ samples, sent }: View): OverallSums {
  if (!samples) return NO_SUMS;
  const guessed = (1.96 * 0.5 * sum(sent)) / Math.sqrt(samples);
  return { ...NO_SUMS, errors: { guessed, bits: guessed * Math.log2(sent.length) } };
}

function sumsOf(weight: number, bestGuess: number, entropyBits: number, margins?: Margins) {
  const errors = margins && {
    guessed: weight * margins.bestGuess,
    bits: weight * margins.entropyBits,
  };
  return { weight, guessed: weight * bestGuess, bits: weight * entropyBits, errors };
}

/**
 * All transactions of one placement: those that are intercepted, those whose broadcast is heard,
 * and the rest, for which "nothing seen" is the observation. `known` saves a pass over the first.
 */
export function* sumOverall(
  view: View,
  { known, effort = 1 }: { known?: OverallSums; effort?: number } = {},
): Steps<OverallSums> {
  const first = known || view.isAllBroadcast ? 0 : 0.2;
  const intercepted = view.isAllBroadcast
    ? NO_SUMS
    : addSums(known ?? (yield* between(0, first, sumIntercepted(view))), samplingErrors(view));
  const total = sum(view.sent);
  const missed = total - intercepted.weight;
  if (missed <= ROUNDING * total) return intercepted;
  if (!view.broadcasts) {
    const unseen = yield* between(first, 1, view.unseen?.() ?? subtractSeen(view));
    return addSums(intercepted, sumUnseen(unseen));
  }
  const broadcasts = yield* between(first, 1, view.broadcasts(effort));
  const { unheard, bestGuess, entropyBits, margins, runs } = broadcasts;
  const nothing = sumUnseen(unheard);
  const heard = sumsOf(Math.max(0, missed - nothing.weight), bestGuess, entropyBits, margins);
  return [nothing, runs > 0 ? heard : NO_SUMS].reduce(addSums, intercepted);
}

function* sumIntercepted(view: View): Steps<OverallSums> {
  const tally = new Tally('shannon');
  for (let part = 0; part < view.parts; part++) {
    tally.addPart(view, part);
    yield part / view.parts;
  }
  return interceptedSums(tally.summary());
}

function* subtractSeen(view: View): Steps<Unseen> {
  const rest = view.sent.slice();
  for (let part = 0; part < view.parts; part++) {
    const { seen } = exposureSums(view, part, 'shannon');
    for (let node = 0; node < rest.length; node++) rest[node] -= seen[node];
    yield part / view.parts;
  }
  return { actual: rest };
}

function sumUnseen({ actual, believed = actual }: Unseen): OverallSums {
  const block = new Block(groupSenders(new Float64Array(actual.length).fill(1)));
  block.actual = new Float64Array(0);
  block.reset(actual.length, 1);
  block.addColumn(1);
  for (let node = 0; node < actual.length; node++) {
    if (actual[node] <= 0 && believed[node] <= 0) continue;
    const cell = block.addCell(node, 0, Math.max(believed[node], Number.MIN_VALUE));
    block.actual[cell] = Math.max(0, actual[node]);
  }
  const { weight, bestGuess, entropyBits } = posteriorsOf(block, 'shannon');
  return sumsOf(weight[0], bestGuess[0], entropyBits[0]);
}
