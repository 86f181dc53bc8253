import { type Buckets, bucketBy, inBucket } from '../../arrays';
import type { Row } from '../links/assignment';
import { Counter, type Counts } from '../links/roundCounts';
import type { Problem } from '../problem';
import type { Tallies } from './tallies';

/**
 * Senders who put as many messages into every round, as under constant cover traffic. Nothing in
 * the trace tells them apart, so each is as likely as the next to have sent a message. Beliefs
 * settle on one way of sharing the contacts out among them, and must be averaged over all ways.
 */
export class Lookalikes {
  /** By sender. Lookalikes have one kind, which is the index of the first of them. */
  readonly kindOf: Int32Array;
  private readonly members: Buckets;
  /** By input: the first of its round with a sender of the same kind; -1 without a lookalike. */
  private readonly leadOf: Int32Array;
  private readonly totals: Counter;
  private readonly inputs: Counter;

  constructor(
    private readonly problem: Problem,
    tallies: Tallies,
  ) {
    const { sender, inputStart } = problem.trace;
    this.kindOf = kindsOf(problem, tallies.inputs);
    this.members = bucketBy(this.kindOf, this.kindOf.length);
    this.leadOf = new Int32Array(sender.length).fill(-1);
    for (let t = 0; t < problem.rounds; t++) {
      const leads = new Map<number, number>();
      for (let input = inputStart[t]; input < inputStart[t + 1]; input++) {
        if (this.of(sender[input]).length === 1) continue;
        const kind = this.kindOf[sender[input]];
        this.leadOf[input] = leads.get(kind) ?? input;
        leads.set(kind, this.leadOf[input]);
      }
    }
    this.totals = new Counter(sender.length);
    this.inputs = new Counter(sender.length);
  }

  /** The sender is among them. */
  of(sender: number): Int32Array {
    return inBucket(this.members, this.kindOf[sender]);
  }

  /** Evens out an output's probabilities among lookalikes, other than the one sender `apart`. */
  even(row: Row, apart: number | undefined): Row {
    const { leadOf, totals, inputs } = this;
    const { sender } = this.problem.trace;
    const { input, value, count } = row;
    for (let k = 0; k < count; k++) {
      if (leadOf[input[k]] < 0 || sender[input[k]] === apart) continue;
      totals.add(leadOf[input[k]], value[k]);
      inputs.add(leadOf[input[k]], 1);
    }
    for (let k = 0; inputs.size > 0 && k < count; k++) {
      const lead = leadOf[input[k]];
      if (lead >= 0 && sender[input[k]] !== apart)
        value[k] = totals.totals[lead] / inputs.totals[lead];
    }
    totals.clear();
    inputs.clear();
    return row;
  }
}

/** All start alike, and each round splits them by how many messages they put in. */
function kindsOf({ trace }: Problem, rounds: Counts[]): Int32Array {
  const { senderIds, sender, known, spans } = trace;
  const history = new Int32Array(senderIds.length);
  let histories = 0;
  for (const { who, count } of rounds) {
    const continued = new Map<number, number>();
    who.forEach((person, k) => {
      const key = history[person] * (sender.length + 1) + count[k];
      history[person] = continued.get(key) ?? ++histories;
      continued.set(key, history[person]);
    });
  }
  // A known link, or a weight for a single input, tells its sender from the rest.
  const singleOut = (input: number) => {
    history[sender[input]] = -1 - sender[input];
  };
  for (const input of known) if (input >= 0) singleOut(input);
  spans?.from.forEach((from, span) => {
    if (spans.to[span] === from + 1) singleOut(from);
  });
  const firstWith = new Map<number, number>();
  return history.map((own, person) => {
    if (!firstWith.has(own)) firstWith.set(own, person);
    return firstWith.get(own) ?? person;
  });
}
