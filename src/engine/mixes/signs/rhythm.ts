import { greatest, range } from 'd3-array';
import { indices, sum } from '../../arrays';
import type { Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import { Overlaps } from './overlaps';
import { CLEAR, LIKELY, type Tallies } from './tallies';

/** Rounds are compared with those up to so far away. Slower changes show at these lags too. */
export const SPANS = [1, 2, 4, 8, 16];
export const LONGEST_LAG = Math.max(...SPANS);
/** A lag of 2 is an answer and the answer to it, and no sign of a daily round. */
const SHORTEST_DAY = 3;
/** Conversations alone have given a `groupingOf` of up to this, and shifts and turnover of more. */
const IN_SHIFTS = 10;
/** The limits on the lags that conversations are set against: in rounds, and as a share of all. */
const WIDE = { rounds: 8, share: 1 / 8 };
/** Pairs who keep writing for this share of the trace count as contacts. */
const LONG_GAP = 1 / 4;
const MAX_STEPS = 5e6;

/** How people come and go. */
export interface Rhythm {
  /** Not at all; with a day of a few rounds; in groups that stay a while; or each on their own. */
  kind: 'steady' | 'daily' | 'shifts' | 'conversations';
  /** Rounds so far apart count as the same hour. Empty if the traffic is steady. */
  lags: number[];
  spacing: Spacing;
}

/** For the measure of repeats. */
export interface Spacing {
  lags: number[];
  /** Repeats within so many rounds may be one conversation, and say little about lasting contacts. */
  gap: number;
}

export const STEADY = inGroups('steady', []);

export function rhythmOf(problem: Problem, tallies: Tallies): Rhythm {
  const lags = likeLags(problem, tallies);
  if (lags.length === 0) return STEADY;
  if (lags[0] >= SHORTEST_DAY) return inGroups('daily', lags);
  const reach = lags.length;
  const wide = Math.max(reach, Math.min(WIDE.rounds, Math.floor(WIDE.share * problem.rounds)));
  // At the longest span, people may stay for much longer still.
  const isLong = 2 * reach === LONGEST_LAG;
  const gap = Math.max(2 * wide, isLong ? Math.floor(LONG_GAP * problem.rounds) : 0);
  const { inAll, varying } = groupingOf(problem, tallies, gap);
  const grouping = isLong ? inAll : varying;
  if (grouping > IN_SHIFTS) return inGroups('shifts', lags);
  // More lags make the measure less noisy, but even faint groups who take short turns would fool it.
  const spacing = { lags: grouping > CLEAR ? lags : upTo(wide), gap };
  return { kind: 'conversations', lags, spacing };
}

function inGroups(kind: Rhythm['kind'], lags: number[]): Rhythm {
  return { kind, lags, spacing: { lags, gap: 2 * Math.max(0, ...lags) } };
}

/** The next few rounds; or where a day has only a few, the same round of the next day. */
function likeLags({ trace }: Problem, { inputs, outputs }: Tallies): number[] {
  const senders = likenessOf(inputs, trace.senderIds.length);
  const receivers = likenessOf(outputs, trace.receiverIds.length);
  // Only changes on both sides can pass for contacts. Chance seldom brings both at the same lags.
  const clarityOf = (like: number[], unlike: number[] = []) =>
    Math.min(senders(like, unlike).clarity, receivers(like, unlike).clarity) || 0;
  const spans = SPANS.map(upTo);
  const nearby = Math.max(...spans.map((span) => clarityOf(span)));
  // Rounds a day apart are alike, and those half a day apart are not.
  const days = range(SHORTEST_DAY, LONGEST_LAG + 1).map((day) => [[day], [Math.round(day / 2)]]);
  const clear = days.filter(([day, half]) => clarityOf(day, half) > Math.max(CLEAR, nearby));
  const best = greatest(clear, ([day, half]) => senders(day, half).total);
  if (best) return best[0];
  if (nearby <= LIKELY) return [];
  // The span that shows a change best already blurs it, so half of it is taken.
  const span = greatest(spans, (lags) => receivers(lags).clarity) ?? [];
  return upTo(Math.ceil(span.length / 2));
}

function upTo(last: number): number[] {
  return range(1, last + 1);
}

/** How far the rounds at some lags have the same people, less those at others; also in standard errors. */
function likenessOf(rounds: Counts[], people: number) {
  const byLag = new Overlaps(rounds, people).levelled().byLag(LONGEST_LAG);
  const sumOf = (lags: number[], part: 'total' | 'squares') =>
    sum(lags.map((lag) => byLag[lag][part]));
  return (like: number[], unlike: number[] = []) => {
    const total = sumOf(like, 'total') - sumOf(unlike, 'total');
    return { total, clarity: total / Math.sqrt(sumOf([...like, ...unlike], 'squares')) };
  };
}

/**
 * By how many standard errors two rounds over `gap` apart that share one sender share more. Those
 * who stay together also leave all distant rounds alike in sharing fewer, which `varying` leaves out.
 * That marks a turnover, but many short conversations do it too.
 */
function groupingOf(problem: Problem, { inputs: rounds }: Tallies, gap: number) {
  const { sent, observed } = problem;
  const overlaps = new Overlaps(rounds, sent.length).levelled();
  const everyone = new Map(Array.from(indices(sent.length), (person) => [person, person]));
  const singly = overlaps.times(overlaps, everyone);
  const lags = Math.ceil(MAX_STEPS / observed);
  let [pairs, shared, total, squares] = [0, 0, 0, 0];
  for (let t = 0; t < rounds.length; t++) {
    overlaps.select(t);
    singly.select(t);
    for (let u = Math.max(0, t - gap - lags); u < t - gap; u++) {
      const overlap = overlaps.with(u);
      const together = overlap ** 2 - singly.with(u);
      pairs++;
      shared += overlap;
      total += together;
      squares += together ** 2;
    }
  }
  const error = Math.sqrt(squares);
  return { inAll: total / error, varying: (total - shared ** 2 / pairs) / error };
}
