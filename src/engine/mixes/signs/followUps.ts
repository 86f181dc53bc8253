import { sum } from '../../arrays';
import { timesIn } from '../links/roundCounts';
import type { Problem } from '../problem';
import { LONGEST_LAG, type Rhythm, SPANS } from './rhythm';
import { type Fit, fitSameReceiver } from './sameReceiver';
import { LIKELY, type Tallies } from './tallies';

const MOST_SAME = 0.95;
/** Black-box keeps each link three times over to follow conversations, and more would not fit. */
const MOST_LINKS = 6e7;
/** A fainter tie would only cost time. */
const LEAST_CHANCE = 0.003;
/** Short shifts alone can leave a slope of nearly this, despite the allowance for them. */
const BY_SHIFTS = 0.4;
/** How far the slopes of short and long lags are believed to differ, before they are measured. */
const SPREAD = 0.4;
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
  rhythm: Rhythm,
  repeatChance: number,
): FollowUp[] | null {
  if (rhythm.kind === 'steady' || rhythm.kind === 'daily') return null;
  if (problem.settings.attack === 'black-box' && problem.links > MOST_LINKS) return null;
  const returns = returnsIn(problem);
  fitPrompts(problem, tallies, returns);
  const byLag = Array.from({ length: LONGEST_LAG + 1 }, () => new Float64Array(problem.rounds));
  for (const { round, lag, prompted } of returns) byLag[lag][round] += prompted;
  const fits = fitSameReceiver(problem, tallies, rhythm, repeatChance, byLag);
  // A pool changes the lag between many two messages, which then do not show.
  const showing = tallies.promptShare;
  const overall = slopeOf(fits, showing);
  const least = rhythm.kind === 'shifts' ? BY_SHIFTS : 0;
  if (!(overall.slope - LIKELY * overall.error > least)) return null;
  const same = SPANS.map((longest, span) => {
    const { slope, error } = slopeOf(fits.slice(1 + (SPANS[span - 1] ?? 0), 1 + longest), showing);
    const lead = (slope - overall.slope) / (1 + (error / SPREAD) ** 2) || 0;
    return Math.min(MOST_SAME, (overall.slope + lead) / (1 - repeatChance));
  });
  return returns
    .map(({ earlier, later, span, prompted }) => ({
      earlier,
      later,
      chance: same[span] * prompted,
    }))
    .filter(({ chance }) => chance > LEAST_CHANCE);
}

function slopeOf(fits: Fit[], showing: number) {
  const scale = showing * sum(fits.map(({ xx }) => xx));
  return {
    slope: sum(fits.map(({ xy }) => xy)) / scale,
    error: Math.sqrt(sum(fits.map(({ noise }) => noise))) / scale,
  };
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
