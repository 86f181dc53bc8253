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

/** The reach that makes the measure of repeats least noisy. Groups who take short turns would fool it. */
export function wideReach({ rounds }: Problem): number {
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

/** Whether two distant rounds that share one sender tend to share more. */
export function comeInGroups(problem: Problem, { inputs: rounds }: Tallies): boolean {
  const { sent, observed } = problem;
  const gap = 2 * wideReach(problem);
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
  return total > CLEAR * Math.sqrt(squares);
}
