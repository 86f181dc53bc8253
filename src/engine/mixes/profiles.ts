import { randomBeta } from 'd3-random';
import { createRandom } from '../random';
import type { Posterior } from './disclosure';

export interface ProfileEntry {
  sender: number;
  /** That the sender writes to the receiver at all. */
  probability: number;
  /** The share of the sender's messages that go to the receiver, with a 95% credible interval. */
  mean: number;
  low: number;
  high: number;
}

const DRAWS = 1000;

/**
 * Who writes to a receiver, most messages first. The interval is that of a mixture: the sender has
 * sent it nothing, or has sent some, with a Beta law fitted to the uncertain count.
 */
export function profileOf(posterior: Posterior, receiver: number, limit = 20): ProfileEntry[] {
  const { contacts, sent, prior } = posterior;
  const entries: ProfileEntry[] = [];
  let pair = contacts.receiver.indexOf(receiver);
  for (
    ;
    pair >= 0 && entries.length < limit;
    pair = contacts.receiver.indexOf(receiver, pair + 1)
  ) {
    const sender = contacts.sender[pair];
    const probability = contacts.probability[pair];
    const total = sent[sender] + prior.all;
    const given = Math.min(sent[sender], contacts.messages[pair] / probability);
    const mean = Math.min(1 - 1e-9, (given + prior.one) / total);
    const variance = (mean * (1 - mean) + contacts.variance[pair] / total) / (total + 1);
    const strength = Math.max(1e-3, (mean * (1 - mean)) / variance - 1);
    const random = createRandom(0, 'profile', sender);
    const beta = randomBeta.source(random);
    const some = beta(mean * strength, (1 - mean) * strength);
    const none = beta(prior.one, total - prior.one);
    const draws = Float64Array.from({ length: DRAWS }, (_, k) =>
      k < probability * DRAWS ? some() : none(),
    ).sort();
    entries.push({
      sender,
      probability,
      mean: (contacts.messages[pair] + prior.one) / total,
      low: draws[0.025 * DRAWS],
      high: draws[0.975 * DRAWS - 1],
    });
  }
  return entries;
}
