import { randomBeta } from 'd3-random';
import { createRandom } from '../../random';
import type { Posterior, ProfilePrior } from '../disclosure';
import type { Trace } from '../trace';

interface ProfileEntry {
  sender: number;
  /** That the receiver is a contact of the sender. */
  probability: number;
  /** The share of the sender's messages that go to the receiver, with a 95% credible interval. */
  mean: number;
  low: number;
  high: number;
}

type Pair = Record<'probability' | 'messages' | 'variance', number>;

const DRAWS = 1000;

/** The contacts that are more likely than not, of one receiver or of all (-1), most messages first. */
export function likelyContactsOf(trace: Trace, { contacts }: Posterior, target: number) {
  const { sender, receiver, probability, messages } = contacts;
  return [...sender.keys()]
    .filter((pair) => probability[pair] > 0.5 && (target < 0 || receiver[pair] === target))
    .map((pair) => ({
      sender: trace.senderIds[sender[pair]],
      receiver: trace.receiverIds[receiver[pair]],
      probability: probability[pair],
      messages: messages[pair],
    }));
}

/** Who writes to a receiver, most messages first. */
export function profileOf(posterior: Posterior, receiver: number, limit = 20): ProfileEntry[] {
  const { contacts } = posterior;
  const entries: ProfileEntry[] = [];
  let pair = -1;
  while (entries.length < limit) {
    pair = contacts.receiver.indexOf(receiver, pair + 1);
    if (pair < 0) break;
    entries.push(
      entryOf(posterior, contacts.sender[pair], receiver, {
        probability: contacts.probability[pair],
        messages: contacts.messages[pair],
        variance: contacts.variance[pair],
      }),
    );
  }
  return entries;
}

/** Every sender in turn, even those who are believed to have sent the receiver nothing. */
export function wholeProfileOf(posterior: Posterior, receiver: number): ProfileEntry[] {
  const listed = new Map(profileOf(posterior, receiver, Infinity).map((e) => [e.sender, e]));
  const nothing = { probability: 0, messages: 0, variance: 0 };
  return Array.from(
    posterior.sent,
    (_, sender) => listed.get(sender) ?? entryOf(posterior, sender, receiver, nothing),
  );
}

/** The posterior mean of the share of a sender's messages that go to a receiver. */
export function meanShareOf(
  prior: ProfilePrior,
  receiver: number,
  sent: number,
  { probability, messages }: Omit<Pair, 'variance'>,
): number {
  const asContact = (messages + probability * prior.contact.count) / (sent + prior.contact.total);
  return Math.min(
    1,
    asContact +
      ((1 - probability) * strangerCount(prior, receiver, sent)) / (sent + prior.other.total),
  );
}

/** The messages, real and imagined, to a receiver who is not one of the sender's contacts. */
function strangerCount(
  { other, strayShare }: ProfilePrior,
  receiver: number,
  sent: number,
): number {
  return other.counts[receiver] * (1 + (strayShare * sent) / other.total);
}

/**
 * The interval is that of a mixture of two Beta laws: one for strangers, and one for contacts that
 * is fitted to the uncertain count.
 */
function entryOf(posterior: Posterior, sender: number, receiver: number, pair: Pair): ProfileEntry {
  const { probability } = pair;
  const { contact, other } = posterior.prior;
  const sent = posterior.sent[sender];
  const ifContact = probability > 0 ? Math.min(sent, pair.messages / probability) : 0;
  const total = sent + contact.total;
  const mean = Math.min(1 - 0.01 / total, (ifContact + contact.count) / total);
  const variance = (mean * (1 - mean) + pair.variance / total) / (total + 1);
  const strength = Math.max(1e-3, (mean * (1 - mean)) / variance - 1);
  const beta = randomBeta.source(createRandom(0, 'profile', sender));
  const some = beta(mean * strength, (1 - mean) * strength);
  const strays = strangerCount(posterior.prior, receiver, sent);
  const none = beta(strays, Math.max(1e-9, sent + other.total - strays));
  const draws = Float64Array.from({ length: DRAWS }, (_, k) =>
    k < probability * DRAWS ? some() : none(),
  ).sort();
  return {
    sender,
    probability,
    mean: meanShareOf(posterior.prior, receiver, sent, pair),
    low: draws[0.025 * DRAWS],
    high: draws[0.975 * DRAWS - 1],
  };
}

/** The share of each sender's delivered messages that really went to a receiver; NaN with none. */
export function trueSharesOf(trace: Trace, receiver: number, rounds: number): Float64Array {
  const { truth, sender, outputStart } = trace;
  const delivered = new Int32Array(trace.senderIds.length);
  const toReceiver = new Float64Array(delivered.length);
  for (let output = 0; truth && output < outputStart[rounds]; output++) {
    delivered[sender[truth[output]]]++;
    if (trace.receiver[output] === receiver) toReceiver[sender[truth[output]]]++;
  }
  return toReceiver.map((count, s) => count / delivered[s]);
}
