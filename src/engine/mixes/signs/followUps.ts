import { sum } from '../../arrays';
import { type Counts, timesIn } from '../links/roundCounts';
import type { Problem } from '../problem';
import { Overlaps } from './overlaps';
import { LONGEST_LAG, SPANS } from './rhythm';
import { LIKELY, promptShare, type Tallies } from './tallies';

const MOST_SAME = 0.95;
/** Black-box keeps each link three times over to follow conversations, and more would not fit. */
const MOST_LINKS = 6e7;
/** A fainter tie would only cost time. */
const LEAST_CHANCE = 0.003;
const FITTING_PASSES = 5;

/**
 * Whoever writes again soon often writes to the same receiver: in a conversation, a session or a
 * message of several parts. This ties a sender's last input of one round to their first of another.
 */
export interface FollowUp {
  earlier: number;
  later: number;
  /** That the later one goes where the earlier one went, other than out of habit. */
  chance: number;
}

/** A sender is back within `LONGEST_LAG` rounds. */
interface Return extends Omit<FollowUp, 'chance'> {
  /** Of the earlier input. */
  round: number;
  lag: number;
  /** Which of `SPANS` holds the lag. */
  span: number;
  /** The chance that the earlier message prompted the later. */
  prompted: number;
}

/** Null unless the receivers come back when the senders do. */
export function followUpsOf(
  problem: Problem,
  tallies: Tallies,
  repeatChance: number,
): FollowUp[] | null {
  if (problem.settings.attack === 'black-box' && problem.links > MOST_LINKS) return null;
  const returns = returnsIn(problem);
  fitPrompts(problem, tallies, returns);
  const { slope, standardError } = fitSameReceiver(problem, tallies, repeatChance, returns);
  if (!(slope > LIKELY * standardError)) return null;
  // A pool changes the lag between many two messages, which then do not show.
  const same = Math.min(MOST_SAME, slope / promptShare(problem) / (1 - repeatChance));
  return returns
    .filter(({ prompted }) => same * prompted > LEAST_CHANCE)
    .map(({ earlier, later, prompted }) => ({ earlier, later, chance: same * prompted }));
}

/** The share of all messages that are expected to be follow-ups. */
export function followedShare({ sent }: Problem, followUps: FollowUp[] | null): number {
  return followUps ? sum(followUps.map(({ chance }) => chance)) / sum(sent) : 0;
}

function returnsIn({ trace, rounds }: Problem): Return[] {
  const returns: Return[] = [];
  const visits = trace.senderIds.map(() => [] as { round: number; input: number }[]);
  for (let t = 0; t < rounds; t++) {
    for (let later = trace.inputStart[t]; later < trace.inputStart[t + 1]; later++) {
      const own = visits[trace.sender[later]];
      const latest = own.at(-1);
      if (latest?.round === t) {
        latest.input = later;
        continue;
      }
      while (own.length > 0 && t - own[0].round > LONGEST_LAG) own.shift();
      for (const { round, input: earlier } of own) {
        const span = SPANS.findIndex((longest) => t - round <= longest);
        returns.push({ earlier, later, round, lag: t - round, span, prompted: 0 });
      }
      own.push({ round: t, input: later });
    }
  }
  return returns;
}

/**
 * Fills in `prompted`. Beside their own rate of writing, all senders have an extra one after each
 * message, which depends on the lag. This is a Hawkes process, fitted by expectation-maximisation.
 */
function fitPrompts({ trace, rounds }: Problem, { inputs }: Tallies, returns: Return[]): void {
  const { sender, senderIds } = trace;
  const visits = timesIn(
    inputs.map(({ who }) => who),
    senderIds.length,
  );
  const widths = SPANS.map((longest, span) => longest - (SPANS[span - 1] ?? 0));
  const ratesFrom = (counts: number[]) => counts.map((n, span) => n / sum(visits) / widths[span]);
  const seen = SPANS.map(() => 0);
  for (const { span } of returns) seen[span]++;
  const atOneLag = sum(visits.map((n) => n * (n - 1))) / rounds;
  // A rate that starts at 0 stays there.
  let extraRates = ratesFrom(
    seen.map((count, span) => {
      const meanLag = SPANS[span] - (widths[span] - 1) / 2;
      const byChance = atOneLag * widths[span] * Math.max(0, 1 - meanLag / rounds);
      return count - byChance > LIKELY * Math.sqrt(byChance) ? count - byChance : 0;
    }),
  );
  let unprompted = visits.map((n) => n - 1);
  for (let pass = 0; pass < FITTING_PASSES; pass++) {
    // By input: the sum of its extra rates, and the chance that none of them prompts it.
    const [extra, quiet] = [0, 1].map((start) => new Float64Array(sender.length).fill(start));
    for (const { later, span } of returns) {
      extra[later] += extraRates[span];
      quiet[later] *= 1 - extraRates[span];
    }
    // Someone who is in most rounds shows few pauses, and would seem to be prompted every time.
    const ownRates = unprompted.map((n, own) => Math.max(n / rounds, (visits[own] / rounds) ** 2));
    const [bySpan, rest] = [SPANS.map(() => 0), visits.slice()];
    for (const each of returns) {
      const { later, span } = each;
      const away = quiet[later] * (1 - ownRates[sender[later]]);
      each.prompted = ((extraRates[span] / extra[later]) * (1 - quiet[later])) / (1 - away) || 0;
      bySpan[span] += each.prompted;
      rest[sender[later]] -= each.prompted;
    }
    [extraRates, unprompted] = [ratesFrom(bySpan), rest];
  }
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
  for (const { round, lag, prompted } of returns) byLag[lag][round] += prompted;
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
