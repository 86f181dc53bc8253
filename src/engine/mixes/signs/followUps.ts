import { sum } from '../../arrays';
import type { Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import { Overlaps } from './overlaps';
import { LONGEST_LAG, SPANS } from './rhythm';
import { LIKELY, promptShare, type Tallies } from './tallies';

const MOST_SAME = 0.95;
/** Black-box keeps each link three times over to follow conversations, and more would not fit. */
const MOST_LINKS = 6e7;

/**
 * Whoever writes again soon often writes to the same receiver: in a conversation, a session or a
 * message of several parts. Both arrays are by input, and cover a sender's first one in each round.
 */
export interface FollowUps {
  /** The sender's last input of an earlier round. It holds only where there is a `chance`. */
  earlier: Int32Array;
  /** That the input goes where the earlier one went, other than out of habit. */
  chance: Float32Array;
}

/** From a round in which a sender writes until the next such round, or the end of the trace. */
interface Pause {
  sender: number;
  round: number;
  length: number;
  lastInput: number;
  /** The input that ends it, or -1. */
  nextInput: number;
}

/** A pause that ends early. `prompted` is the chance that the last message prompted the next. */
type Return = Pause & { prompted: number };

/** Null unless the receivers come back when the senders do. */
export function followUpsOf(
  problem: Problem,
  tallies: Tallies,
  repeatChance: number,
): FollowUps | null {
  if (problem.settings.attack === 'black-box' && problem.links > MOST_LINKS) return null;
  const returns = promptedReturns(problem, pausesIn(problem));
  const { slope, standardError } = fitSameReceiver(problem, tallies, repeatChance, returns);
  if (!(slope > LIKELY * standardError)) return null;
  // A pool changes the lag between many two messages, which then do not show.
  const same = Math.min(MOST_SAME, slope / promptShare(problem) / (1 - repeatChance));
  const { length } = problem.trace.sender;
  const [earlier, chance] = [new Int32Array(length), new Float32Array(length)];
  for (const { lastInput, nextInput, prompted } of returns) {
    earlier[nextInput] = lastInput;
    chance[nextInput] = same * prompted;
  }
  return { earlier, chance };
}

function pausesIn({ trace, rounds }: Problem): Pause[] {
  const pauses: Pause[] = [];
  const latest = new Array<Pause | undefined>(trace.senderIds.length);
  for (let round = 0; round < rounds; round++) {
    for (let input = trace.inputStart[round]; input < trace.inputStart[round + 1]; input++) {
      const sender = trace.sender[input];
      const open = latest[sender];
      if (open?.round === round) {
        open.lastInput = input;
        continue;
      }
      if (open) [open.length, open.nextInput] = [round - open.round, input];
      const pause = { sender, round, length: rounds - 1 - round, lastInput: input, nextInput: -1 };
      latest[sender] = pause;
      pauses.push(pause);
    }
  }
  return pauses;
}

/** Beside their own rate of writing, all senders have an extra one that fades as a pause goes on. */
function promptedReturns({ trace, rounds }: Problem, pauses: Pause[]): Return[] {
  const ownRate = new Float64Array(trace.senderIds.length);
  for (const { sender, nextInput } of pauses) if (nextInput >= 0) ownRate[sender] += 1 / rounds;
  const spanOf = ({ length, nextInput }: Pause) =>
    nextInput < 0 ? -1 : SPANS.findIndex((span) => length <= span);
  const extraRates = SPANS.map((span, k) => {
    let [waited, returns, expected] = [0, 0, 0];
    for (const pause of pauses) {
      const within = Math.max(0, Math.min(span, pause.length) - (SPANS[k - 1] ?? 0));
      waited += within;
      expected += within * ownRate[pause.sender];
      returns += Number(spanOf(pause) === k);
    }
    return returns - expected > LIKELY * Math.sqrt(expected) ? (returns - expected) / waited : 0;
  });
  return pauses.flatMap((pause) => {
    const [extra, own] = [extraRates[spanOf(pause)], ownRate[pause.sender]];
    return extra ? { ...pause, prompted: extra / (extra + own - extra * own) } : [];
  });
}

/**
 * Regresses the receivers that two rounds share, less those due to habits, on the prompted messages
 * between them. Each lag is centred by itself, so that people who wax and wane add nothing.
 */
function fitSameReceiver(
  { trace, rounds }: Problem,
  { inputs, outputs }: Tallies,
  repeatChance: number,
  returns: Return[],
) {
  const byLag = Array.from({ length: LONGEST_LAG + 1 }, () => new Float64Array(rounds));
  for (const { round, length, prompted } of returns) byLag[length][round] += prompted;
  const senders = new Overlaps(inputs.map(onceEach), trace.senderIds.length).plain();
  const receivers = new Overlaps(outputs.map(onceEach), trace.receiverIds.length);
  const ofReceivers = receivers.levelled();
  let [sumXY, sumXX, sumXYXY] = [0, 0, 0];
  for (let lag = 1; lag <= Math.min(LONGEST_LAG, rounds - 1); lag++) {
    const prompted = byLag[lag].subarray(0, rounds - lag);
    const sizes = prompted.map((_, t) => inputs[t].who.length * inputs[t + lag].who.length);
    const shared = prompted.map((_, t) => {
      senders.select(t);
      ofReceivers.select(t);
      const byHabit = repeatChance * senders.with(t + lag);
      return ofReceivers.with(t + lag) / receivers.perRepeat - byHabit;
    });
    const [x, y] = [prompted, shared].map((values) => {
      const perSize = sum(values) / sum(sizes) || 0;
      return values.map((value, t) => value - perSize * sizes[t]);
    });
    for (let t = 0; t < x.length; t++) {
      sumXY += x[t] * y[t];
      sumXX += x[t] ** 2;
      sumXYXY += (x[t] * y[t]) ** 2;
    }
  }
  return { slope: sumXY / sumXX, standardError: Math.sqrt(sumXYXY) / sumXX };
}

/** A burst counts as one. */
function onceEach({ who, count }: Counts): Counts {
  return { who, count: count.map(() => 1) };
}
