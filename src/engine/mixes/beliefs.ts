import { sum } from '../arrays';
import type { Row } from './assignment';
import type { Evidence } from './evidence';
import { type Panel, panelsOf } from './panels';
import type { Problem } from './problem';
import { roundOf } from './trace';

export const MAX_ITERATIONS = 40;
const SETTLED = 0.005;
/** The weight of a pair that are not contacts, so that every round keeps a matching. */
const FLOOR = 1e-6;
/** Keeps a sum above its own largest term. */
const SLACK = 1 + 1e-9;
const MAX_FACTOR = 1000;
/** Evidence past this is held in steps of OVERFLOW_STEP, since a double would overflow. */
const OVERFLOW = 1e100;
const OVERFLOW_STEP = 1e50;
const MIN_PRIOR_ODDS = 1e-30;
/** More messages than this for each contact would swamp the prior odds, so they count for less. */
const FULL_MESSAGES = 25;

/**
 * Belief propagation between "is this receiver a contact of this sender?" and the matchings of
 * the rounds. Each sender is taken to have about `assumedContacts` equally used contacts.
 */
export class Beliefs implements Evidence {
  private readonly panels: Panel[];
  private readonly groupOf: Int32Array;
  private readonly senders: number;
  private readonly contacts: number;
  /** By receiver, then sender: the likelihood ratio of being a contact, over all rounds. */
  private readonly evidence: Float64Array;
  private readonly overflows: Int32Array;
  private readonly lastProbability: Float32Array;
  private readonly priorOdds: Float64Array;
  /** The power to which each sender's evidence is raised. */
  private readonly temper: Float64Array;
  /** For each panel, by cell: its factor in `evidence`, and the input's offer to the output. */
  private readonly factors: Float32Array[];
  private readonly offers: Float32Array[];
  /** For each panel, by row: the sum of the offers. */
  private readonly supplies: Float64Array[];
  /** What outputs bid for each group: in all, and from each panel. */
  private readonly demand: Float64Array;
  private readonly panelDemand: Float64Array[];
  private readonly scratch: Record<
    'weight' | 'bid' | 'demand' | 'totalDemand' | 'odds',
    Float64Array
  >;
  private readonly columnOf: Int32Array;
  private indexedRound = -1;

  constructor(private readonly problem: Problem) {
    const { trace, observed } = problem;
    const { panels, groupOf, groupCount } = panelsOf(problem);
    const receivers = trace.receiverIds.length;
    this.panels = panels;
    this.groupOf = groupOf;
    this.senders = trace.senderIds.length;
    this.contacts = Math.min(problem.assumedContacts, 0.9 * receivers);
    this.evidence = new Float64Array(this.senders * receivers).fill(1);
    this.overflows = new Int32Array(this.evidence.length);
    this.lastProbability = new Float32Array(this.evidence.length);
    this.priorOdds = new Float64Array(this.senders).fill(this.contacts / receivers);
    this.temper = Float64Array.from(problem.sent, (sent) => (FULL_MESSAGES * this.contacts) / sent);
    const cells = panels.map((panel) => panel.group.length * panel.receivers.who.length);
    this.factors = cells.map((size) => new Float32Array(size).fill(1));
    this.offers = cells.map((size) => new Float32Array(size).fill(1));
    this.supplies = panels.map(({ receivers, count }) =>
      new Float64Array(receivers.who.length).fill(sum(count) * SLACK),
    );
    this.demand = new Float64Array(groupCount);
    this.panelDemand = panels.map(({ group }) => new Float64Array(group.length));
    this.columnOf = new Int32Array(groupCount);
    const largest = cells.reduce((a, b) => Math.max(a, b), 0);
    const room = () => new Float64Array(largest);
    this.scratch = {
      weight: room(),
      bid: room(),
      demand: room(),
      totalDemand: room(),
      odds: room(),
    };
    for (let output = 0; output < observed; output++) {
      const input = trace.known[output];
      if (input < 0) continue;
      this.evidence[trace.receiver[output] * this.senders + trace.sender[input]] = 1e30;
    }
  }

  /** One visit to every round. True once the contacts have stopped changing. */
  iterate(): boolean {
    for (let t = 0; t < this.panels.length; t++) {
      this.weigh(t);
      this.balance(t);
      this.learn(t);
    }
    return this.fitPriorOdds() < SETTLED * this.senders * this.contacts;
  }

  /** Lets each round's matching catch up with the final contacts. */
  settle(): void {
    for (let t = 0; t < this.panels.length; t++) {
      this.weigh(t);
      for (let pass = 0; pass < 4; pass++) this.balance(t);
    }
  }

  linksOf(output: number): Row {
    const { trace, graph } = this.problem;
    const row = graph.candidates(output);
    const { input, value, count } = row;
    if (count === 1) {
      value[0] = 1;
      return row;
    }
    const t = roundOf(trace.outputStart, output);
    const { group, receivers } = this.panels[t];
    const { columnOf, groupOf } = this;
    if (t !== this.indexedRound) for (let i = 0; i < group.length; i++) columnOf[group[i]] = i;
    this.indexedRound = t;
    const offers = this.offers[t];
    const first = receivers.who.indexOf(trace.receiver[output]) * group.length;
    let total = 0;
    for (let k = 0; k < count; k++) {
      value[k] = offers[first + columnOf[groupOf[input[k]]]];
      total += value[k];
    }
    for (let k = 0; k < count; k++) value[k] /= total;
    return row;
  }

  contactOf(receiver: number) {
    return (sender: number) => {
      const odds = this.priorOdds[sender] * this.evidence[receiver * this.senders + sender];
      return { probability: odds / (1 + odds) };
    };
  }

  /** Each cell's chance of being a contact, going by the other rounds; and the outputs' bids. */
  private weigh(t: number): void {
    const { receivers, sender, weight: edgeWeight } = this.panels[t];
    const supplies = this.supplies[t];
    const { evidence, priorOdds, senders } = this;
    const { weight, bid, odds, demand } = this.scratch;
    const factors = this.factors[t];
    const offers = this.offers[t];
    const width = sender.length;
    for (let i = 0; i < width; i++) odds[i] = priorOdds[sender[i]];
    demand.fill(0, 0, width);
    // A loop of loads alone lets their cache misses overlap.
    for (let j = 0, cell = 0; j < receivers.who.length; j++) {
      const base = receivers.who[j] * senders;
      for (let i = 0; i < width; i++) weight[cell++] = evidence[base + sender[i]];
    }
    for (let j = 0; j < receivers.who.length; j++) {
      const first = j * width;
      const copies = receivers.count[j];
      const supply = supplies[j];
      for (let i = 0; i < width; i++) {
        const cell = first + i;
        const overall = odds[i] * weight[cell];
        const w = edgeWeight[i] * (overall / (overall + factors[cell]) + FLOOR);
        const b = w / (supply - offers[cell]);
        weight[cell] = w;
        bid[cell] = b;
        demand[i] += copies * b;
      }
    }
    this.publishDemand(t);
  }

  /** One exchange of offers and bids: the Bethe approximation to the round's permanent. */
  private balance(t: number): void {
    const { receivers, count } = this.panels[t];
    const supplies = this.supplies[t];
    const { weight, bid, demand, totalDemand } = this.scratch;
    const offers = this.offers[t];
    const width = count.length;
    demand.fill(0, 0, width);
    for (let j = 0; j < receivers.who.length; j++) {
      const first = j * width;
      const copies = receivers.count[j];
      let supply = 0;
      for (let i = 0; i < width; i++) {
        const offer = Math.fround(clamp(weight[first + i] / (totalDemand[i] - bid[first + i])));
        offers[first + i] = offer;
        supply += count[i] * offer;
      }
      supply *= SLACK;
      supplies[j] = supply;
      for (let i = 0; i < width; i++) {
        const b = weight[first + i] / (supply - offers[first + i]);
        bid[first + i] = b;
        demand[i] += copies * b;
      }
    }
    this.publishDemand(t);
  }

  /** Adds the panel's new demand to that of the others. */
  private publishDemand(t: number): void {
    const { group } = this.panels[t];
    const { demand, totalDemand } = this.scratch;
    const own = this.panelDemand[t];
    for (let i = 0; i < group.length; i++) {
      const total = Math.max(0, this.demand[group[i]] - own[i]) + demand[i];
      own[i] = demand[i];
      this.demand[group[i]] = total;
      totalDemand[i] = total * SLACK;
    }
  }

  /** Replaces the round's factor in each pair's evidence. */
  private learn(t: number): void {
    const { receivers, sender, count, weight: edgeWeight } = this.panels[t];
    const supplies = this.supplies[t];
    const { evidence, overflows, senders, temper } = this;
    const { bid, totalDemand } = this.scratch;
    const factors = this.factors[t];
    const offers = this.offers[t];
    const width = sender.length;
    for (let j = 0; j < receivers.who.length; j++) {
      const base = receivers.who[j] * senders;
      const first = j * width;
      const copies = receivers.count[j];
      const supply = supplies[j];
      for (let i = 0; i < width; i++) {
        const cell = first + i;
        const m = count[i];
        const rivals = (totalDemand[i] - copies * bid[cell]) * (supply - m * offers[cell]);
        const u = edgeWeight[i] / rivals;
        const gain = 1 + m * copies * u * (1 + 0.5 * (m - 1) * (copies - 1) * u);
        const capped = Math.min(gain, MAX_FACTOR);
        const power = temper[sender[i]];
        const factor = Math.fround(power < 1 ? capped ** power : capped);
        const pair = base + sender[i];
        let updated = (evidence[pair] * factor) / factors[cell];
        if (updated > OVERFLOW) {
          updated /= OVERFLOW_STEP;
          overflows[pair]++;
        } else if (updated > 1e40 && updated < OVERFLOW_STEP && overflows[pair] > 0) {
          updated *= OVERFLOW_STEP;
          overflows[pair]--;
        }
        evidence[pair] = updated;
        factors[cell] = factor;
      }
    }
  }

  /** Newton steps towards the assumed number of contacts. Returns how far the beliefs moved. */
  private fitPriorOdds(): number {
    const { evidence, priorOdds, lastProbability, senders } = this;
    const total = new Float64Array(senders);
    const slope = new Float64Array(senders);
    let moved = 0;
    for (let step = 0; step < 3; step++) {
      total.fill(0);
      slope.fill(1e-9);
      for (let base = 0; base < evidence.length; base += senders) {
        for (let s = 0; s < senders; s++) {
          const odds = priorOdds[s] * evidence[base + s];
          const q = odds / (1 + odds);
          total[s] += q;
          slope[s] += q * (1 - q);
          if (step < 2) continue;
          moved += Math.abs(q - lastProbability[base + s]);
          lastProbability[base + s] = q;
        }
      }
      for (let s = 0; s < senders; s++) {
        // Beliefs that are all saturated do not move, yet have not settled.
        if (step === 2 && total[s] > this.contacts + 1) moved += total[s] - this.contacts;
        const change = Math.max(-2, Math.min(2, (this.contacts - total[s]) / slope[s]));
        priorOdds[s] = Math.max(MIN_PRIOR_ODDS, priorOdds[s] * Math.exp(change));
      }
    }
    return moved;
  }
}

/** Offers are stored in single precision, where a forced link would reach 0 or infinity. */
function clamp(offer: number): number {
  if (offer > 1e-30 && offer < 1e30) return offer;
  return offer > 1 ? 1e30 : 1e-30;
}
