import { sum } from '../../arrays';
import { Counter, type Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import type { Lookalikes } from './lookalikes';
import type { Tallies } from './tallies';

/** How many messages are sampled. Each one's sender is compared with all who share a round with it. */
const PROBES = 60;
/** Senders are near alike once this share of the messages has a rival within this distance. */
const NEAR = { share: 0.1, distance: 0.5 };
/** Added to each difference, as among many rivals one shares a few rounds by chance. */
const BY_CHANCE = 3;
/** A shorter stride would run out of iterations; with a longer one a weight can swing for ever. */
const STRIDE = { shortest: 1.2, longest: 100 };
/** `Nearness.recurrence` at a distance of 0. Fitted on crowded rounds and on half-solved large ones. */
const RECURRENCE = 0.13;

/** Senders who differ in only a few rounds: in a crowded mix, or as a team that writes together. */
export interface Nearness {
  isSeen: boolean;
  /**
   * The factor by which a weight may change in one visit. Only a few rounds tell such senders apart,
   * while a hasty step skews all that they share. With long steps, the first receivers visited
   * would seize the wrong senders.
   */
  stride: number;
  /** How much of a belief comes back to itself, because the same rivals keep meeting. */
  recurrence: number;
}

/** Lookalikes do not differ at all, and are left out of this. */
export function nearnessOf(
  problem: Problem,
  { inputs }: Tallies,
  { kindOf }: Lookalikes,
): Nearness {
  // With several messages each in a round, senders differ by only a small part of their counts.
  const each = sum(problem.sent) / problem.rounds / problem.sent.filter(Boolean).length;
  const distance = Math.min(nearDistance(problem, inputs, kindOf), 1 / each || Infinity);
  const isSeen = distance < NEAR.distance;
  return {
    isSeen,
    stride: isSeen ? Math.max(STRIDE.shortest, Math.exp(2 * distance)) : STRIDE.longest,
    recurrence: RECURRENCE * Math.max(0, 1 - distance),
  };
}

/**
 * The `NEAR.share` quantile, over messages, of the distance from the sender to its nearest rival
 * that is no lookalike. A distance is the sum of the squared differences between two senders' counts
 * in each round, divided by the rounds that they attend: 0 if always together, about 1 if never.
 */
function nearDistance({ trace, sent }: Problem, rounds: Counts[], kindOf: Int32Array): number {
  const inputs = trace.inputStart[rounds.length];
  const probed = Array.from(
    { length: Math.min(PROBES, inputs) },
    (_, k) => trace.sender[Math.floor((inputs * k) / Math.min(PROBES, inputs))],
  );
  const roundsOf = new Map(probed.map((person) => [person, [] as [Counts, number][]]));
  const squares = new Float64Array(sent.length);
  const attendance = new Int32Array(sent.length);
  for (const round of rounds) {
    round.who.forEach((person, k) => {
      attendance[person]++;
      squares[person] += round.count[k] ** 2;
      roundsOf.get(person)?.push([round, round.count[k]]);
    });
  }
  const products = new Counter(sent.length);
  const nearest = new Map<number, number>();
  for (const [person, attended] of roundsOf) {
    for (const [{ who, count }, own] of attended) {
      for (let k = 0; k < who.length; k++) products.add(who[k], own * count[k]);
    }
    let least = Infinity;
    for (const rival of products.who.subarray(0, products.size)) {
      if (kindOf[rival] === kindOf[person]) continue;
      const difference = squares[person] + squares[rival] - 2 * products.totals[rival];
      // Rivals share one round by definition, so that one is not counted.
      least = Math.min(
        least,
        (difference + BY_CHANCE) / (attendance[person] + attendance[rival] - 2),
      );
    }
    nearest.set(person, least);
    products.clear();
  }
  const distances = Float64Array.from(probed, (person) => nearest.get(person) ?? Infinity).sort();
  return distances[Math.floor(NEAR.share * distances.length)] ?? Infinity;
}
