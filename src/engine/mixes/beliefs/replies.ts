import { sum } from '../../arrays';
import { type Counts, countsByRound } from '../links/roundCounts';
import type { Problem } from '../problem';

/** Standard errors by which a sign must stand out. */
const CLEAR = 3;
/** Fewer for quick answers: to overlook them makes the attack too sure, and not merely weaker. */
const LIKELY = 2;
/** Lags, in rounds, whose trend says what shared hours alone would give at a lag of 1. */
const NEAR = [2, 3, 4, 5];
const FAR = [6, 7, 8, 9];

/**
 * People who write are soon answered, and an answer looks like their own message coming out of the
 * mix. Where that explains why people send and receive together, this gives for each receiver the
 * sender of the same name, whom it is then not taken to be a contact of; otherwise it is empty.
 *
 * A message to oneself can arrive in the round that it is sent in, but not in the one before. So
 * real ones show as a spike at a lag of 0, while conversations and shared hours leave a tail.
 */
export function answeredSelves({ trace, rounds, settings }: Problem): Map<number, number> {
  const { senderIds, receiverIds, sender, receiver, inputStart, outputStart } = trace;
  const selves = new Map<number, number>();
  if (settings.assumedContacts !== 'auto') return selves;
  const senderNamed = new Map(senderIds.map((name, index) => [name, index]));
  receiverIds.forEach((name, index) => {
    const self = senderNamed.get(name);
    if (self !== undefined) selves.set(index, self);
  });
  if (selves.size === 0) return selves;

  const sent = countsByRound(sender, inputStart, rounds, senderIds.length);
  const received = countsByRound(receiver, outputStart, rounds, receiverIds.length);
  const sendsAfter = (lags: number[]) => {
    const shares = lags.map((lag) => sharesSendingAfter(lag, sent, received, selves));
    return sent.map((_, t) => mean(shares.map((share) => share[t])));
  };
  const next = sendsAfter([1]);
  const distant = sendsAfter(NEAR.map((lag) => lag + Math.ceil(rounds / 3)));
  const tail = next.map((share, t) => share - distant[t]);
  if (!standsOut(tail, CLEAR)) return new Map();

  // Quick answers make a spike too, but their tail falls off faster than that of hours.
  const [during, near, far] = [[0], NEAR, FAR].map(sendsAfter);
  const onward = (mean(NEAR) - 1) / (mean(FAR) - mean(NEAR));
  const quickAnswers = next.map((share, t) => share - near[t] - onward * (near[t] - far[t]));
  const spike = during.map((share, t) => share - next[t] - quickAnswers[t]);
  if (standsOut(quickAnswers, LIKELY)) return selves;
  return standsOut(spike, CLEAR) ? new Map() : selves;
}

/** By round: the share of its outputs whose receiver sends as many, so many rounds later. */
function sharesSendingAfter(
  lag: number,
  sent: Counts[],
  received: Counts[],
  selves: Map<number, number>,
): number[] {
  return received.map(({ who, count }, t) => {
    const later = sent[(t + lag) % sent.length];
    const sending = new Map(Array.from(later.who, (person, k) => [person, later.count[k]]));
    const matched = count.map((n, k) => Math.min(n, sending.get(selves.get(who[k]) ?? -1) ?? 0));
    return sum(matched) / Math.max(1, sum(count));
  });
}

function standsOut(values: number[], standardErrors: number): boolean {
  return sum(values) > standardErrors * Math.sqrt(sum(values.map((value) => value ** 2)));
}

function mean(values: number[]): number {
  return sum(values) / values.length;
}
