import type { Problem } from '../problem';
import { type Market, rivalsOf } from './market';

/** Keeps a forced link short of certainty, so that its odds are finite. */
const ALMOST = 1 - 1e-9;
const LEAP = 0.25;

/**
 * One receiver's part of the market, listed by sender. A meeting is a group of inputs that can have
 * gone to the receiver. It has one cell in a threshold mix, and one for each round in a pool.
 */
export class Meetings {
  /** Each sender's meetings, as lists that end in -1. */
  readonly first: Int32Array;
  readonly next: Int32Array;
  /** After `assess`, a meeting counts as `trials` messages, each with this likelihood ratio. */
  readonly ratio: Float64Array;
  readonly trials: Float64Array;
  /** And so many of its inputs are expected to have gone to the receiver. */
  readonly links: Float64Array;
  /** By sender: how many independent messages are heeded. */
  readonly sent: Float64Array;
  /** Set once beliefs have failed to settle. Short steps before that would stall a busy sender's. */
  isSwinging = false;

  /** Also by meeting. */
  private readonly group: Int32Array;
  private readonly inputs: Int32Array;
  private readonly outputs: Int32Array;
  private readonly mainOutputs: Int32Array;
  private readonly weight: Float64Array;
  private readonly firstCell: Int32Array;
  /** By the receiver's own cells. `reach` is the offer for each unit of weight. */
  private readonly nextCell: Int32Array;
  private readonly cellRow: Int32Array;
  private readonly reach: Float64Array;
  /** By row: the sum of the offers to one output. */
  private readonly supply: Float64Array;
  /** By group. An entry holds only if that meeting points back to the group. */
  private readonly meetingOf: Int32Array;
  private readonly senders: Int32Array;
  private senderCount = 0;
  private receiver = 0;
  private readonly isThreshold: boolean;
  /** By group: 1 while its round is left out of account. */
  private readonly isIgnored: Uint8Array;

  constructor(
    private readonly market: Market,
    private readonly problem: Problem,
    private readonly stride: number,
  ) {
    const { trace, sent } = problem;
    const { cellStart, groupSize, rowSize, untraced } = market.panels;
    let cells = 0;
    for (let receiver = 0; receiver < untraced; receiver++) {
      const add = (total: number, row: number) => total + cellStart[row + 1] - cellStart[row];
      cells = Math.max(cells, market.rowsOf(receiver).reduce(add, 0));
    }
    const meetings = Math.min(cells, groupSize.length);
    this.first = new Int32Array(sent.length).fill(-1);
    this.next = new Int32Array(meetings);
    this.ratio = new Float64Array(meetings);
    this.trials = new Float64Array(meetings);
    this.links = new Float64Array(meetings);
    this.group = new Int32Array(meetings);
    this.inputs = new Int32Array(meetings);
    this.outputs = new Int32Array(meetings);
    this.mainOutputs = new Int32Array(meetings);
    this.weight = new Float64Array(meetings);
    this.firstCell = new Int32Array(meetings);
    this.nextCell = new Int32Array(cells);
    this.cellRow = new Int32Array(cells);
    this.reach = new Float64Array(cells);
    this.supply = new Float64Array(rowSize.length);
    this.meetingOf = new Int32Array(groupSize.length);
    this.senders = new Int32Array(sent.length);
    this.isThreshold = trace.spans === null;
    this.isIgnored = new Uint8Array(groupSize.length);
    this.sent = market.bursts.sent.slice();
  }

  /** Takes evidence only from the messages sent in the rounds marked true, or in all of them. */
  heed(rounds: boolean[] | null): void {
    const { sent, isIgnored } = this;
    const { bursts, panels } = this.market;
    const { inputStart, sender } = this.problem.trace;
    sent.set(bursts.sent);
    isIgnored.fill(0);
    rounds?.forEach((isHeeded, t) => {
      for (let input = inputStart[t]; !isHeeded && input < inputStart[t + 1]; input++) {
        const [group, person] = [panels.groupOf[input], sender[input]];
        isIgnored[group] = 1;
        sent[person] = Math.max(0, sent[person] - bursts.worthOf(person, panels.groupSize[group]));
      }
    });
  }

  /** Turns to a receiver. Returns the senders who can have written to it. */
  open(receiver: number): Int32Array {
    const { panels, weight, bid, demand } = this.market;
    const { cellStart, columnStart, columnGroup, columnWeight, columnIsMain } = panels;
    const { groupSender, groupSize } = panels;
    const { senders, first, next, firstCell, outputs, mainOutputs, meetingOf, nextCell } = this;
    for (let k = 0; k < this.senderCount; k++) first[senders[k]] = -1;
    this.receiver = receiver;
    let senderCount = 0;
    let meetingCount = 0;
    let place = 0;
    for (const row of this.market.rowsOf(receiver)) {
      const panel = panels.rowPanel[row];
      const sharpness = this.market.sharpness[panel];
      const size = panels.rowSize[row];
      let column = columnStart[panel];
      let supply = 0;
      for (let cell = cellStart[row], end = cellStart[row + 1]; cell < end; cell++, column++) {
        const group = columnGroup[column];
        let meeting = meetingOf[group];
        if (meeting < meetingCount && this.group[meeting] === group) {
          outputs[meeting] += size;
          mainOutputs[meeting] += size * columnIsMain[column];
          nextCell[place] = firstCell[meeting];
        } else {
          meeting = meetingOf[group] = meetingCount++;
          const sender = groupSender[group];
          if (first[sender] < 0) senders[senderCount++] = sender;
          next[meeting] = first[sender];
          first[sender] = meeting;
          this.group[meeting] = group;
          this.inputs[meeting] = groupSize[group];
          this.weight[meeting] = weight[cell];
          outputs[meeting] = size;
          mainOutputs[meeting] = size * columnIsMain[column];
          nextCell[place] = -1;
        }
        const reach = columnWeight[column] / rivalsOf(demand[group], bid[cell], sharpness);
        supply += groupSize[group] * reach * weight[cell];
        this.cellRow[place] = row;
        this.reach[place] = reach;
        firstCell[meeting] = place++;
      }
      this.supply[row] = supply;
    }
    this.senderCount = senderCount;
    return senders.subarray(0, senderCount);
  }

  /** What the matchings add to the belief that the meeting's inputs went to the receiver. */
  assess(meeting: number): void {
    const inputs = this.inputs[meeting];
    // Until the market is balanced, several outputs can together claim more than the whole input.
    const links = ALMOST * inputs * Math.min(1, this.shareOfOffers(meeting));
    this.links[meeting] = links;
    this.trials[meeting] = 1;
    if (this.isIgnored[this.group[meeting]]) this.ratio[meeting] = 0;
    else if (inputs > 1) this.assessSeveral(meeting);
    else this.ratio[meeting] = this.ratioOf(links, 1 - links, this.weight[meeting]);
  }

  private assessSeveral(meeting: number): void {
    const { bursts, panels } = this.market;
    const sender = panels.groupSender[this.group[meeting]];
    const inputs = this.inputs[meeting];
    const outputs = this.outputs[meeting];
    const links = this.links[meeting];
    let spare = 1 - links;
    let weight = this.weight[meeting];
    if (outputs > 1) {
      // The binomial law with the mean and variance of the hypergeometric one.
      spare = ((inputs - links) * (outputs - links)) / (inputs + outputs - 1 - links);
      // That law has too few trials to reach the most links there can be, which would hold back a
      // busy sender's contacts. A burst, being all or nothing, needs them even more.
      const widening = Math.max(0.5, bursts.followingOf(sender));
      spare += widening * (Math.min(inputs, outputs) - links - spare);
      weight /= this.boostOf(meeting);
    }
    const trials = (outputs > 1 ? links + spare : 1) * bursts.worthOf(sender, inputs);
    // Less than one trial is taken for a whole one that says less.
    this.trials[meeting] = Math.max(1, trials);
    this.ratio[meeting] = this.ratioOf(links, spare, weight) * Math.min(1, trials);
  }

  /** The odds of a link, over those that its weight gave it. */
  private ratioOf(links: number, spare: number, weight: number): number {
    const hits = this.market.weighsByOdds ? links : links * Math.max(1 - ALMOST, 1 - weight);
    return hits / (spare * weight);
  }

  /** Sets the odds that an assessed meeting's sender writes to the receiver. Returns the change. */
  reweigh(meeting: number, odds: number): number {
    const { market, supply, nextCell, stride } = this;
    const inputs = this.inputs[meeting];
    const isMerged = inputs > 1 && this.outputs[meeting] > 1;
    const before = this.weight[meeting];
    const wanted = isMerged ? market.weightOf(odds) * this.boostOf(meeting) : market.weightOf(odds);
    // Messages that can leave in several rounds hear their own echo, as merged ones may. And a leap
    // outruns the sender's other weights. These take half a step, or they would swing to and fro.
    const isEchoed = !this.isThreshold || (isMerged && this.isSwinging);
    const isSteady = !isEchoed && Math.abs(wanted - before) < LEAP;
    const stepped = isSteady ? wanted : (before + wanted) / 2;
    const after = Math.min(before * stride, Math.max(before / stride, stepped));
    this.weight[meeting] = after;
    for (let place = this.firstCell[meeting]; place >= 0; place = nextCell[place]) {
      const row = this.cellRow[place];
      const reach = inputs * this.reach[place];
      supply[row] = Math.max(0, supply[row] - reach * before) + reach * after;
    }
    return (this.links[meeting] * Math.abs(after - before)) / (after + before);
  }

  /** Hands the new weights to the market, where the receiver's outputs bid by them. */
  close(receiver: number): void {
    const { market, meetingOf, reach } = this;
    const { weight, offer } = market;
    const { cellStart, columnStart, columnGroup, rowPanel } = market.panels;
    let place = 0;
    for (const row of market.rowsOf(receiver)) {
      let column = columnStart[rowPanel[row]];
      for (let cell = cellStart[row], end = cellStart[row + 1]; cell < end; cell++) {
        const group = columnGroup[column++];
        const updated = this.weight[meetingOf[group]];
        weight[cell] = updated;
        offer[group] = updated * reach[place++];
      }
      market.placeBids(row, this.supply[row]);
    }
  }

  private boostOf(meeting: number): number {
    return this.market.boostOf(this.group[meeting], this.receiver, this.mainOutputs[meeting]);
  }

  /** One input's share of the offers, summed over the receiver's outputs. */
  private shareOfOffers(meeting: number): number {
    const { rowSize } = this.market.panels;
    let total = 0;
    for (let place = this.firstCell[meeting]; place >= 0; place = this.nextCell[place]) {
      const row = this.cellRow[place];
      total += (rowSize[row] * this.reach[place]) / this.supply[row];
    }
    return total * this.weight[meeting];
  }
}
