import { maxIndex } from 'd3-array';
import { indices, sum } from '../../arrays';
import type { Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import { Overlaps } from './overlaps';
import { CLEAR, LIKELY, type Tallies } from './tallies';

/** Rounds are compared with those up to so far away. Slower changes show at these lags too. */
const SPANS = [1, 2, 4, 8, 16];
/** The limits on `wideReach`: in rounds, and as a share of all rounds. */
const WIDE = { rounds: 8, share: 1 / 8 };
/** Pairs who keep writing for this share of the trace count as contacts. */
const LONG_GAP = 1 / 4;
/** Long conversations alone have given a `groupingOf` of up to 6, and turnover of over 20. */
const TURNOVER = 10;
const MAX_STEPS = 5e6;

/** How many rounds on each side count as the same hour; 0 if the traffic is steady. */
export function reachOf({ trace }: Problem, { inputs, outputs }: Tallies): number {
  const ofSenders = clarityBySpan(inputs, trace.senderIds.length);
  const ofReceivers = clarityBySpan(outputs, trace.receiverIds.length);
  // Only changes on both sides can pass for contacts. Chance seldom brings both at one span.
  const isSeen = SPANS.some((_, k) => Math.min(ofSenders[k], ofReceivers[k]) > LIKELY);
  // The span that shows a change best already blurs it, so half of it is taken.
  return isSeen ? Math.ceil(SPANS[maxIndex(ofReceivers)] / 2) : 0;
}

/** For the measure of repeats. */
export interface Spacing {
  reach: number;
  /** Repeats within so many rounds may be one conversation, and say little about lasting contacts. */
  gap: number;
}

export function spacingFor(
  problem: Problem,
  tallies: Tallies,
  hours: { reach: number; areConversations: boolean },
): Spacing {
  const reach = Math.max(hours.reach, hours.areConversations ? wideReach(problem) : 0);
  // At the longest span, conversations may go on for much longer still. Where people join and
  // leave in groups, too few would be left across so long a gap.
  const long = Math.floor(LONG_GAP * problem.rounds);
  const areLong = 2 * hours.reach === SPANS.at(-1) && groupingOf(problem, tallies, long) < TURNOVER;
  return { reach, gap: Math.max(2 * reach, areLong ? long : 0) };
}

/** The reach that makes the measure of repeats least noisy. Groups who take short turns would fool it. */
function wideReach({ rounds }: Problem): number {
  return Math.min(WIDE.rounds, Math.floor(WIDE.share * rounds));
}

/** For each span, by how many standard errors the rounds within it have the same people. */
function clarityBySpan(rounds: Counts[], people: number): number[] {
  const overlaps = new Overlaps(rounds, people).levelled();
  const [totals, squares] = [0, 1].map(() => new Float64Array(Math.max(...SPANS)));
  const usual = Math.max(0, overlaps.betweenAnyTwo());
  for (let t = 0; t < rounds.length; t++) {
    overlaps.select(t);
    for (let lag = 1; lag <= Math.min(t, totals.length); lag++) {
      const overlap = overlaps.with(t - lag) - usual;
      totals[lag - 1] += overlap;
      squares[lag - 1] += overlap * overlap;
    }
  }
  return SPANS.map(
    (span) => sum(totals.subarray(0, span)) / Math.sqrt(sum(squares.subarray(0, span))),
  );
}

export function comeInGroups(problem: Problem, tallies: Tallies): boolean {
  return groupingOf(problem, tallies, 2 * wideReach(problem)) > CLEAR;
}

/** By how many standard errors two rounds over `gap` apart that share one sender share more. */
function groupingOf(problem: Problem, { inputs: rounds }: Tallies, gap: number): number {
  const { sent, observed } = problem;
  const overlaps = new Overlaps(rounds, sent.length).levelled();
  const everyone = new Map(Array.from(indices(sent.length), (person) => [person, person]));
  const singly = overlaps.times(overlaps, everyone);
  const lags = Math.ceil(MAX_STEPS / observed);
  let [total, squares] = [0, 0];
  for (let t = 0; t < rounds.length; t++) {
    overlaps.select(t);
    singly.select(t);
    for (let u = Math.max(0, t - gap - lags); u < t - gap; u++) {
      const together = overlaps.with(u) ** 2 - singly.with(u);
      total += together;
      squares += together ** 2;
    }
  }
  return total / Math.sqrt(squares);
}
