import { sum } from '../../arrays';
import { Counter, timesIn } from '../links/roundCounts';
import type { Problem } from '../problem';
import type { Rhythm } from './rhythm';
import { BEYOND_DOUBT, type Tallies } from './tallies';

/** So many senders are each set against all the others. */
const SAMPLE = 300;
/** Those who are in more of the rounds meet everyone, and by another law than the rest. */
const MOST_PRESENT = 2 / 3;
const FITTING_PASSES = 20;

/**
 * Whether certain senders keep sharing rounds, as two do if one answers the other at once. Their
 * meetings then vary more than chance allows. Shared hours would do the same, so they give no sign.
 */
export function comeInTwos(
  { trace, rounds }: Problem,
  { inputs }: Tallies,
  { kind }: Rhythm,
): boolean {
  if (kind !== 'steady') return false;
  const times = timesIn(
    inputs.map(({ who }) => who),
    trace.senderIds.length,
  );
  const attended = trace.senderIds.map(() => [] as Int32Array[]);
  for (const { who } of inputs) {
    const company = who.filter((sender) => times[sender] < MOST_PRESENT * rounds);
    for (const sender of company) attended[sender].push(company);
  }
  const pull = pullsFor(attended.map((own) => sum(own.map(({ length }) => length - 1))));
  const away = attended.map(({ length }) => 1 - length / rounds);
  const met = new Counter(attended.length);
  let [total, squares] = [0, 0];
  for (let one = 0; one < attended.length; one += Math.ceil(attended.length / SAMPLE)) {
    for (const company of attended[one]) met.addEach(company);
    for (let other = 0; other < one; other++) {
      const expected = pull[one] * pull[other];
      const variance = (expected * away[one] * away[other] * rounds) / (rounds - 1);
      // Two busy senders count for less, or they would drown out the rest.
      const excess = ((met.totals[other] - expected) ** 2 - variance) / Math.sqrt(variance + 1);
      total += excess;
      squares += excess ** 2;
    }
    met.clear();
  }
  return total > BEYOND_DOUBT * Math.sqrt(squares);
}

/** By sender, such that the product of two is their expected meetings and all add up as they did. */
function pullsFor(meetings: number[]): number[] {
  const scale = Math.sqrt(sum(meetings));
  let pull = meetings.map((own) => own / scale);
  for (let pass = 0; pass < FITTING_PASSES; pass++) {
    const all = sum(pull);
    pull = pull.map((own, sender) => Math.sqrt((own * meetings[sender]) / (all - own)));
  }
  return pull;
}
