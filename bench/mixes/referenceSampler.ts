// A yardstick that shares no code with the engine: pair swaps within each round, with profiles
// integrated out under P(receiver | sender) ∝ count + α · popularity, and α sampled too.
import type { Traffic } from './traffic';

const SWEEPS = 1200;

/** The share of messages whose sender it guesses right, and the share that it expects to. */
export function sampleReference({ users, rounds }: Traffic, random: () => number) {
  const receiver = rounds.flatMap((round) => round.receivers);
  const sender = rounds.flatMap((round) => round.senders);
  const truth = rounds.flatMap((round) => round.truth.map((input) => round.senders[input]));
  const size = rounds[0].senders.length;
  const popularity = new Float64Array(users);
  const sent = new Int32Array(users);
  const count = new Int32Array(users * users);
  sender.forEach((s, j) => {
    popularity[receiver[j]] += 1 / sender.length;
    sent[s]++;
    count[s * users + receiver[j]]++;
  });
  const logLikelihood = (alpha: number) => {
    let total = 0;
    for (let s = 0; s < users; s++) {
      for (let k = 0; k < sent[s]; k++) total -= Math.log(alpha + k);
      for (let r = 0; r < users; r++) {
        for (let k = 0; k < count[s * users + r]; k++) total += Math.log(alpha * popularity[r] + k);
      }
    }
    return total;
  };

  let alpha = 10;
  const weight = (s: number, r: number) => count[s * users + r] + alpha * popularity[r];
  const link = (j: number, change: number) => {
    count[sender[j] * users + receiver[j]] += change;
  };
  const tally = new Int32Array(sender.length * users);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let j = 0; j < sender.length; j++) {
      const k = j - (j % size) + Math.floor(random() * size);
      const [a, b] = [sender[j], sender[k]];
      if (a === b) continue;
      link(j, -1);
      link(k, -1);
      const kept = weight(a, receiver[j]) * weight(b, receiver[k]);
      const swapped = weight(b, receiver[j]) * weight(a, receiver[k]);
      if (random() * (kept + swapped) < swapped) [sender[j], sender[k]] = [b, a];
      link(j, 1);
      link(k, 1);
    }
    const proposed = Math.min(1e6, alpha * Math.exp(0.3 * (random() - 0.5)));
    if (Math.log(random()) < logLikelihood(proposed) - logLikelihood(alpha)) alpha = proposed;
    if (sweep >= SWEEPS / 2) for (let j = 0; j < sender.length; j++) tally[j * users + sender[j]]++;
  }

  let [right, predicted] = [0, 0];
  truth.forEach((s, j) => {
    const draws = tally.subarray(j * users, (j + 1) * users);
    const most = Math.max(...draws);
    if (draws.indexOf(most) === s) right++;
    predicted += most / (SWEEPS / 2);
  });
  return { right: right / truth.length, predicted: predicted / truth.length };
}
