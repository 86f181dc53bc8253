import { groups, quickselect } from 'd3-array';
import { indices, sum } from '../../arrays';
import { Counter, type Counts, timesIn } from '../links/roundCounts';
import { outputsTo, type Problem } from '../problem';
import { roundOf } from '../trace';
import type { Rhythm } from './rhythm';
import { BEYOND_DOUBT, type Tallies } from './tallies';
import { comeInTwos } from './twos';

/** A sender is in a round if more than this part of a message of theirs is expected to leave in it. */
const PRESENT = 0.05;
/** The senders that are kept for each receiver. */
const SHORTLIST = 6;
/** The sign is looked for among so many receivers, and at most so many of their possible links. */
const SAMPLE = { receivers: 300, links: 3e6 };
/** People's closest contacts are seldom one to one for more than this share of the messages. */
const ONE_TO_ONE = 0.9;

/** A sender who may be the same person as the receiver. */
interface Candidate {
  sender: number;
  receiver: number;
  score: number;
  /** See `Pairing.beside`. */
  beside: number;
}

/**
 * Finds who is who when names do not say. Someone who gets an answer shares rounds with their own
 * address, just as with a contact's. But only their own address also gets mail just before they
 * write or just after, in a round that holds nothing of theirs.
 */
export class Pairing {
  /** By round: the senders in it, and those who are only in a round next to it. */
  private readonly present: Int32Array[];
  private readonly nearby: Int32Array[];
  /** By sender: how often they are in each of those, and how far their counts vary. */
  private readonly timesPresent: Float64Array;
  private readonly timesNearby: Float64Array;
  private readonly variation: Float64Array;
  /** For the receiver in hand. */
  private readonly mail: Counter;
  private readonly met: Counter;
  private readonly metPresent: Counter;
  private readonly metNearby: Counter;

  constructor(
    private readonly problem: Problem,
    private readonly tallies: Tallies,
  ) {
    const { trace, sent, rounds } = problem;
    this.present = tallies.leaving.map(({ who, count }) =>
      who.filter((_, k) => count[k] > PRESENT),
    );
    this.nearby = nearbySenders(this.present, tallies.inputs, trace.spans ? [1] : [1, -1]);
    this.timesPresent = timesIn(this.present, sent.length);
    this.timesNearby = timesIn(this.nearby, sent.length);
    this.variation = Float64Array.from(sent, (count) => -(count ** 2) / rounds);
    for (const { who, count } of tallies.leaving) {
      for (let k = 0; k < who.length; k++) this.variation[who[k]] += count[k] ** 2;
    }
    this.mail = new Counter(rounds);
    this.met = new Counter(sent.length);
    this.metPresent = new Counter(sent.length);
    this.metNearby = new Counter(sent.length);
  }

  /** For each receiver, the sender who is most likely the same person. Empty without answers. */
  answeredSelves(rhythm: Rhythm): Map<number, number> {
    const { problem, tallies } = this;
    const sample = this.sample();
    // A pool leaves only the round after to go by.
    if (areBorneOut(sample)) return this.selves(problem.trace.spans ? 1 / 2 : 1);
    // Answers within the round show in no other, but they bring senders in twos.
    const areAtOnce =
      mutualShare(problem, sample) > ONE_TO_ONE && comeInTwos(problem, tallies, rhythm);
    return areAtOnce ? this.selves(0) : new Map();
  }

  /** The shortlists of some receivers, going only by the rounds that they share with senders. */
  private sample(): Map<number, Candidate[]> {
    const { trace, links } = this.problem;
    const all = indices(trace.receiverIds.length);
    const stride = Math.ceil(Math.max(all.length / SAMPLE.receivers, links / SAMPLE.links));
    const lists = new Map<number, Candidate[]>();
    for (const receiver of all.filter((index) => index % stride === 0)) {
      lists.set(receiver, this.shortlistFor(receiver, 0));
    }
    return lists;
  }

  private selves(besideWeight: number): Map<number, number> {
    const candidates = this.problem.trace.receiverIds.flatMap((_, receiver) =>
      this.shortlistFor(receiver, besideWeight),
    );
    return new Map(oneToOne(candidates).map(({ receiver, sender }) => [receiver, sender]));
  }

  /** The best senders by their excess of shared rounds, plus this much of that `beside`. */
  private shortlistFor(receiver: number, besideWeight: number): Candidate[] {
    const { inbox, sent, rounds } = this.problem;
    const { met, metPresent, metNearby } = this;
    const outputs = outputsTo(inbox, receiver);
    const mail = this.countMeetings(outputs);
    const variation = sum(mail.map((count) => count ** 2)) - outputs.length ** 2 / rounds;
    const scores = new Float64Array(met.size);
    for (let k = 0; k < met.size; k++) {
      const sender = met.who[k];
      const usual = (outputs.length * sent[sender]) / rounds;
      // Meetings come in lumps where either has several messages in a round.
      const lump = (variation * this.variation[sender]) / rounds / usual;
      const during = lump > 0 ? excessOf(met.totals[sender] / lump, usual / lump) : 0;
      scores[k] =
        besideWeight > 0 ? during + besideWeight * this.beside(sender, mail.length) : during;
    }
    // Only those at the top are worth sorting.
    const place = Math.max(0, met.size - SHORTLIST);
    const least = quickselect(scores.slice(), place)[place];
    const best = indices(met.size).filter((k) => scores[k] >= least);
    const candidates = Array.from(best, (k) => {
      const sender = met.who[k];
      return { sender, receiver, score: scores[k], beside: this.beside(sender, mail.length) };
    });
    for (const counter of [met, metPresent, metNearby]) counter.clear();
    return ranked(candidates).slice(0, SHORTLIST);
  }

  /** Fills in the counters for a receiver. Returns its outputs in each round that has any. */
  private countMeetings(outputs: Int32Array): Float64Array {
    const { outputStart } = this.problem.trace;
    for (const output of outputs) this.mail.add(roundOf(outputStart, output), 1);
    const mail = this.mail.take();
    mail.who.forEach((t, nth) => {
      const { who, count } = this.tallies.leaving[t];
      for (let k = 0; k < who.length; k++) this.met.add(who[k], mail.count[nth] * count[k]);
      this.metPresent.addEach(this.present[t]);
      this.metNearby.addEach(this.nearby[t]);
    });
    return mail.count;
  }

  /**
   * By how many standard errors the sender writes more than usual next to the receiver's rounds,
   * going by those that hold nothing of the sender's. Unlike `excessOf`, this is 0 on average.
   */
  private beside(sender: number, roundsWithMail: number): number {
    const without = roundsWithMail - this.metPresent.totals[sender];
    const absences = Math.max(1, this.problem.rounds - this.timesPresent[sender]);
    const usual = (without * this.timesNearby[sender]) / absences;
    return (this.metNearby.totals[sender] - usual) / Math.sqrt(usual + 1);
  }
}

/**
 * Whether the rounds beside the shared ones bear a pairing out. Shared hours would too, but as well
 * for the runners-up, so these are the yardstick.
 */
function areBorneOut(lists: Map<number, Candidate[]>): boolean {
  const leads = oneToOne([...lists.values()].flat()).map((chosen) => {
    const others = lists.get(chosen.receiver)?.filter((other) => other !== chosen) ?? [];
    return chosen.beside - sum(others.map(({ beside }) => beside)) / others.length || 0;
  });
  const squares = sum(leads.map((lead) => lead ** 2)) - sum(leads) ** 2 / leads.length;
  // A few leads can agree by chance, so each is taken to vary by at least a standard error.
  return sum(leads) > BEYOND_DOUBT * Math.sqrt(Math.max(squares, leads.length));
}

/** The share of these receivers' messages that is due to pairs who are each other's first choice. */
function mutualShare({ inbox, sent }: Problem, lists: Map<number, Candidate[]>): number {
  const favourites = groups(ranked([...lists.values()].flat()), ({ sender }) => sender).map(
    ([, [best]]) => best,
  );
  const mutual = favourites.filter((best) => lists.get(best.receiver)?.[0] === best);
  const mailOf = (receivers: number[]) => sum(receivers.map((to) => outputsTo(inbox, to).length));
  const written = sum(mutual.map(({ sender }) => sent[sender]));
  return (
    Math.min(written, mailOf(mutual.map(({ receiver }) => receiver))) / mailOf([...lists.keys()])
  );
}

/** In a pool the round before is no use, as its messages may be the ones that come out. */
function nearbySenders(present: Int32Array[], inputs: Counts[], sides: number[]): Int32Array[] {
  return present.map((who, t) => {
    const inside = new Set(who);
    const around: number[] = [];
    for (const side of sides) {
      for (const sender of inputs[t + side]?.who ?? [])
        if (!inside.has(sender)) around.push(sender);
    }
    return new Int32Array(around);
  });
}

/** Of a Poisson count over its mean, in standard errors. Anscombe's roots keep a small one in check. */
function excessOf(count: number, mean: number): number {
  return 2 * (Math.sqrt(count + 3 / 8) - Math.sqrt(mean + 3 / 8));
}

/** From the highest score down, each candidate whose sender and receiver are both still free. */
function oneToOne(candidates: Candidate[]): Candidate[] {
  const [senders, receivers] = [new Set<number>(), new Set<number>()];
  return ranked(candidates).filter(({ sender, receiver }) => {
    if (senders.has(sender) || receivers.has(receiver)) return false;
    senders.add(sender);
    receivers.add(receiver);
    return true;
  });
}

function ranked(candidates: Candidate[]): Candidate[] {
  return candidates.sort((a, b) => b.score - a.score);
}
