import { sum } from '../../arrays';
import type { Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import { pairedByTiming } from './pairing';
import type { Rhythm } from './rhythm';
import { CLEAR, LIKELY, type Tallies } from './tallies';
import { comeInTwos } from './twos';

/** The lags, in rounds, that are near enough for shared hours and too far for quick answers. */
const NEAR = [2, 3, 4, 5];
/** On fewer rounds, chance too often makes people of one number seem to be one person. */
const ROUNDS_FOR_NUMBERS = 15;
/** Through a slow pool, answers can show this many times more at a lag of 0 than at 1. */
const SLOW_POOL = 3;
/** Where more senders than this also receive, it no longer shows whether they come in twos. */
const MOST_ON_BOTH_SIDES = 2 / 3;

/**
 * People who write are soon answered, and an answer looks like their own message coming out of the
 * mix. So where people clearly send and receive together, nobody is taken to be their own contact,
 * unless answers cannot be the cause. This gives, for each receiver, the same person as a sender,
 * who is ruled out, or is empty. Doubt rules them out: missing a message to oneself costs that one
 * guess, while taking answers for such messages makes every guess wrong, and sure.
 */
export function answeredSelves(
  problem: Problem,
  tallies: Tallies,
  rhythm: Rhythm,
): Map<number, number> {
  const { senderIds, receiverIds } = problem.trace;
  const named = sendersCalled(senderIds, receiverIds, (name) => name);
  // Most conversations have answers, but not these if the names could have shown them.
  const areExpected = rhythm.kind === 'conversations' && named.size === 0;
  return (
    answeredByName(problem, tallies, rhythm, named) ??
    pairedByTiming(problem, tallies, rhythm, areExpected)
  );
}

/** Null unless the names pair people who send and receive together. */
function answeredByName(
  problem: Problem,
  tallies: Tallies,
  rhythm: Rhythm,
  named: Map<number, number>,
): Map<number, number> | null {
  const { trace, rounds } = problem;
  const { senderIds, receiverIds } = trace;
  // People are often S7 going in and R7 coming out.
  const numberIn = (name: string) => name.replace(/^\D+(?=\d)/, '');
  const selves =
    named.size > 0 || rounds < ROUNDS_FOR_NUMBERS
      ? named
      : sendersCalled(senderIds, receiverIds, numberIn);
  if (selves.size === 0) return null;

  const { inputs: sent, outputs: received } = tallies;
  const byLag = new Map<number, number[]>();
  const sharesAt = (lag: number) => {
    const shares = byLag.get(lag) ?? sharesSendingAfter(lag, tallies, selves, senderIds.length);
    byLag.set(lag, shares);
    return shares;
  };
  const sendsAfter = (lags: number[]) => {
    const shares = lags.map(sharesAt);
    return sent.map((_, t) => mean(shares.map((share) => share[t])));
  };
  const [during, next] = [[0], [1]].map(sendsAfter);
  const distant = sendsAfter(NEAR.map((lag) => lag + Math.ceil(rounds / 3)));
  // If oneself is a receiver like any other, about one message in so many goes there.
  const usual = 2 / receiverIds.length;
  // A shared number can be chance, and so can a contact who has it. Only a tail shows it is not.
  const areTogether =
    standsOut(next.map((share, t) => share - distant[t])) ||
    (named.size > 0 && standsOut(during.map((share, t) => share - distant[t] - usual)));
  if (!areTogether) return null;

  // A message to oneself cannot arrive before it is sent, while answers and hours leave a tail.
  const near = sendsAfter(NEAR);
  const [delay, steepness] = trace.spans ? [1, SLOW_POOL] : [0, 1];
  const spike = during.map((share, t) => share - next[t] - steepness * (next[t] - near[t]));
  // That of quick answers is short. Without a pool, it shows as well in those who wait for one.
  const sides = trace.spans ? [1] : [1, -1];
  const [first, second] = [1, 2].map((lag) => sendsAfter(sides.map((side) => side * lag)));
  // Answers within the round leave none, but they come in twos, and may go back and forth.
  const weight = levelledWeights(problem);
  const returns = sent.map((round, t) => returnsWithin(round, sent[(t + 1) % rounds], weight));
  const areOwn =
    standsOut(spike, LIKELY) &&
    !standsOut(
      first.map((share, t) => share - second[t]),
      LIKELY,
    ) &&
    !standsOut(returns, LIKELY) &&
    comeSingly(sent, received, selves, delay) &&
    !comeInTwos(problem, tallies, rhythm);
  return areOwn ? new Map() : selves;
}

/** For each receiver, the sender whose name has the same key. */
function sendersCalled(
  senderIds: string[],
  receiverIds: string[],
  keyOf: (name: string) => string,
): Map<number, number> {
  const senderWith = new Map(senderIds.map((name, index) => [keyOf(name), index]));
  const selves = new Map<number, number>();
  receiverIds.forEach((name, index) => {
    const self = senderWith.get(keyOf(name));
    if (self !== undefined) selves.set(index, self);
  });
  return selves;
}

/** How many more of its sender's messages a message finds in its own round than in the next. */
function returnsWithin({ who, count }: Counts, next: Counts, weight: Float64Array): number {
  const later = new Map(Array.from(next.who, (person, k) => [person, next.count[k]]));
  const size = sum(count);
  const scale = (size - 1) / Math.max(1, sum(next.count));
  const excess = count.map(
    (own, k) => weight[who[k]] * own * (own - 1 - scale * (later.get(who[k]) ?? 0)),
  );
  return sum(excess) / Math.max(1, size);
}

/**
 * Counts the senders of each round who receive in it, or up to `delay` later. If that is a share s
 * of them, the count's variance over a binomial law's is 1 if they come singly, and 2 − s in twos.
 */
function comeSingly(
  sent: Counts[],
  received: Counts[],
  selves: Map<number, number>,
  delay: number,
): boolean {
  const onBothSides = sent.map(({ who }, t) => {
    const receivers = received.slice(t, t + 1 + delay).flatMap((round) => [...round.who]);
    const receiving = new Set(receivers.map((receiver) => selves.get(receiver)));
    return who.filter((sender) => receiving.has(sender)).length;
  });
  const senders = sent.map(({ who }) => who.length);
  const share = sum(onBothSides) / sum(senders);
  const squares = sum(onBothSides.map((count, t) => (count - share * senders[t]) ** 2));
  const dispersion = squares / (sum(senders) * share * (1 - share));
  const halfway = (3 - share) / 2;
  return share < MOST_ON_BOTH_SIDES && dispersion + CLEAR * Math.sqrt(2 / sent.length) < halfway;
}

/** By sender: about 1 for most, and less for a busy one, who would drown out the rest. */
function levelledWeights({ sent, observed }: Problem): Float64Array {
  return Float64Array.from(sent, (count) => 2 / (1 + (count * sent.length) / observed));
}

/** By round: the share of its outputs whose receiver sends as many, so many rounds later. */
function sharesSendingAfter(
  lag: number,
  { inputs: sent, outputs: received }: Tallies,
  selves: Map<number, number>,
  senders: number,
): number[] {
  const sending = new Float64Array(senders);
  return received.map(({ who, count }, t) => {
    const later = sent.at((t + lag) % sent.length) as Counts;
    for (let k = 0; k < later.who.length; k++) sending[later.who[k]] = later.count[k];
    let matched = 0;
    for (let k = 0; k < who.length; k++) {
      const self = selves.get(who[k]);
      if (self !== undefined) matched += Math.min(count[k], sending[self]);
    }
    for (let k = 0; k < later.who.length; k++) sending[later.who[k]] = 0;
    return matched / Math.max(1, sum(count));
  });
}

function standsOut(values: number[], standardErrors = CLEAR): boolean {
  const centre = mean(values);
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
  return centre > standardErrors * Math.sqrt(variance / values.length);
}

function mean(values: number[]): number {
  return sum(values) / values.length;
}
