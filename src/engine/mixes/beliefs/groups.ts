import { sum } from '../../arrays';
import { MANY_MESSAGES } from './levels';

/** A sender is busy from this many times the mean number of messages. */
const BUSY = 3;

/** Senders who share a prior. A server or a newsletter does not write as everyone else does. */
export interface Groups {
  /** By sender: 1 for a busy one, and 0 for the rest. */
  of: Uint8Array;
  /** By group: its share of all messages, and of all senders. */
  parts: number[];
  people: number[];
  /** By group: how many messages the sender of a typical message has sent. */
  typicalSent: number[];
}

/** One group if nobody is busy, or nobody else has sent anything. */
export function busyAndQuiet(sent: Int32Array): Groups {
  const least = Math.max(MANY_MESSAGES, (BUSY * sum(sent)) / sent.length);
  const of = Uint8Array.from(sent, (count) => Number(count > least));
  const counts = [0, 1].map((group) => sent.filter((_, sender) => of[sender] === group));
  return counts.every((own) => sum(own) > 0) ? groupsFrom(of, counts) : oneGroup(sent);
}

export function oneGroup(sent: Int32Array): Groups {
  return groupsFrom(new Uint8Array(sent.length), [sent]);
}

function groupsFrom(of: Uint8Array, counts: Int32Array[]): Groups {
  const messages = counts.map((own) => Math.max(1, sum(own)));
  return {
    of,
    parts: messages.map((own) => own / sum(messages)),
    people: counts.map((own) => own.length / of.length),
    typicalSent: counts.map((own, g) => sum(Float64Array.from(own, (n) => n * n)) / messages[g]),
  };
}
