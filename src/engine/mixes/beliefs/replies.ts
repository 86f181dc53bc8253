import { countsByRound } from '../links/roundCounts';
import type { Problem } from '../problem';

/** Standard errors by which answering must stand out. */
const CLEAR = 3;

/**
 * People who write are soon answered. Through a pool, the answer looks like their own message
 * coming back late. Where people clearly answer each other, this gives for each receiver the sender
 * of the same name, whom it is then not taken to be a contact of; otherwise it is empty.
 */
export function answeredSelves({ trace, rounds, settings }: Problem): Map<number, number> {
  const { senderIds, receiverIds, sender, receiver, inputStart, outputStart } = trace;
  const selves = new Map<number, number>();
  if (trace.spans === null || settings.assumedContacts !== 'auto') return selves;
  const senderNamed = new Map(senderIds.map((name, index) => [name, index]));
  receiverIds.forEach((name, index) => {
    const self = senderNamed.get(name);
    if (self !== undefined) selves.set(index, self);
  });
  // A message to oneself can arrive in the round that it is sent in, but not in the one before.
  const sent = countsByRound(sender, inputStart, rounds, senderIds.length);
  const sending = new Float64Array(senderIds.length);
  let [surplus, squares] = [0, 0];
  for (let t = 1; t < rounds; t++) {
    const { who, count } = sent[t];
    who.forEach((person, k) => {
      sending[person] = count[k];
    });
    const [before, during] = [t - 1, t].map((u) => {
      const outputs = receiver.subarray(outputStart[u], outputStart[u + 1]);
      const shared = outputs.reduce((total, r) => total + (sending[selves.get(r) ?? -1] ?? 0), 0);
      return shared / Math.max(1, outputs.length);
    });
    surplus += before - during;
    squares += (before - during) ** 2;
    for (const person of who) sending[person] = 0;
  }
  return surplus > CLEAR * Math.sqrt(squares) ? selves : new Map();
}
