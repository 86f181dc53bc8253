import { sum } from '../../arrays';
import { Counter, type Counts } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { roundOf } from '../trace';
import { SideMail } from './sideMail';
import type { Tallies } from './tallies';

/** The senders that are kept for each receiver. */
const LENGTH = 6;

/** The weights of a sender's excess of shared rounds, and of side mail in each half of the trace. */
export type Ranking = [shared: number, firstHalf: number, secondHalf: number];

/** A sender who may be the same person as the receiver. */
export interface Candidate {
  sender: number;
  receiver: number;
  score: number;
  /** In each half of the trace. See `SideMail`. */
  sideMail: number[];
}

/** In standard errors, for each sender who writes in or next to a round with a receiver's mail. */
interface Excesses {
  senders: Int32Array;
  shared: Float64Array;
  first: Float64Array;
  second: Float64Array;
}

/** The senders whose timing goes best with a receiver's. */
export class Shortlists {
  private readonly halves: SideMail[];
  /** By sender: how far their counts vary. */
  private readonly variation: Float64Array;
  /** For the receiver in hand. */
  private readonly mail: Counter;
  private readonly met: Counter;
  private readonly near: Counter;

  constructor(
    private readonly problem: Problem,
    private readonly tallies: Tallies,
  ) {
    const { sent, rounds } = problem;
    this.halves = [
      new SideMail(tallies, sent.length, 0, rounds >> 1),
      new SideMail(tallies, sent.length, rounds >> 1, rounds),
    ];
    this.variation = Float64Array.from(sent, (count) => -(count ** 2) / rounds);
    for (const { who, count } of tallies.leaving) {
      for (let k = 0; k < who.length; k++) this.variation[who[k]] += count[k] ** 2;
    }
    this.mail = new Counter(rounds);
    this.met = new Counter(sent.length);
    this.near = new Counter(sent.length);
  }

  /** By ranking and then by receiver, each with the best first. */
  of(receivers: Int32Array, rankings: Ranking[]): Candidate[][][] {
    const lists = rankings.map(() => [] as Candidate[][]);
    for (const receiver of receivers) {
      const excesses = this.excessesWith(receiver);
      rankings.forEach((ranking, nth) => {
        lists[nth].push(bestBy(ranking, excesses, receiver));
      });
    }
    return lists;
  }

  private excessesWith(receiver: number): Excesses {
    const { trace, inbox } = this.problem;
    const { met, near, halves } = this;
    for (const output of outputsTo(inbox, receiver))
      this.mail.add(roundOf(trace.outputStart, output), 1);
    const mail = this.mail.take();
    mail.who.forEach((t, nth) => {
      const { who, count } = this.tallies.leaving[t];
      for (let k = 0; k < who.length; k++) met.add(who[k], mail.count[nth] * count[k]);
    });
    for (const half of halves) half.select(mail.who);
    for (const { who, size } of [met, ...halves.map(({ timesBeside }) => timesBeside)])
      near.addEach(who.subarray(0, size));
    const senders = near.who.slice(0, near.size);
    const [shared, first, second] = [0, 1, 2].map(() => new Float64Array(senders.length));
    const sharedWith = this.sharedRounds(mail);
    for (let k = 0; k < senders.length; k++) {
      shared[k] = sharedWith(senders[k]);
      first[k] = halves[0].excessFor(senders[k]);
      second[k] = halves[1].excessFor(senders[k]);
    }
    met.clear();
    near.clear();
    return { senders, shared, first, second };
  }

  private sharedRounds({ count }: Counts): (sender: number) => number {
    const { sent, rounds } = this.problem;
    const outputs = sum(count);
    const variation = sum(count.map((own) => own ** 2)) - outputs ** 2 / rounds;
    return (sender) => {
      const usual = (outputs * sent[sender]) / rounds;
      // Meetings come in lumps where either has several messages in a round.
      const lump = (variation * this.variation[sender]) / rounds / usual;
      return lump > 0 ? Math.max(0, excessOf(this.met.totals[sender] / lump, usual / lump)) : 0;
    };
  }
}

function bestBy(
  [ofShared, ofFirst, ofSecond]: Ranking,
  { senders, shared, first, second }: Excesses,
  receiver: number,
): Candidate[] {
  const best: Candidate[] = [];
  let least = -Infinity;
  for (let k = 0; k < senders.length; k++) {
    const score = ofShared * shared[k] + ofFirst * first[k] + ofSecond * second[k];
    if (!(score > least)) continue;
    const place = best.findLastIndex((other) => other.score >= score) + 1;
    best.splice(place, 0, { sender: senders[k], receiver, score, sideMail: [first[k], second[k]] });
    best.splice(LENGTH);
    least = best[LENGTH - 1]?.score ?? least;
  }
  return best;
}

/** Of a Poisson count over its mean, in standard errors. Anscombe's roots keep a small one in check. */
function excessOf(count: number, mean: number): number {
  return 2 * (Math.sqrt(count + 3 / 8) - Math.sqrt(mean + 3 / 8));
}
