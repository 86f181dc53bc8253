import type { Problem } from '../problem';
import type { Signs } from '../signs/signs';
import { type Market, rivalsOf } from './market';

const LEAP = 0.25;

/**
 * One receiver's part of the market, listed by sender. A meeting is a group of inputs that can have
 * gone to the receiver. It has one cell in a threshold mix, and one for each round in a pool.
 */
export class Meetings {
  /** Each sender's meetings, as lists that end in -1. */
  readonly first: Int32Array;
  readonly next: Int32Array;
  /** By meeting. */
  readonly group: Int32Array;
  readonly inputs: Int32Array;
  readonly outputs: Int32Array;
  readonly weight: Float64Array;
  /** See `dampSwings`. */
  private isSwinging = false;
  private stride: number;

  /** Also by meeting. */
  private readonly mainOutputs: Int32Array;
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
  private meetingCount = 0;
  private receiver = 0;
  private readonly isThreshold: boolean;

  constructor(
    readonly market: Market,
    { trace, sent }: Problem,
    private readonly signs: Signs,
  ) {
    const { cellStart, groupSize, rowSize, untraced } = market.panels;
    let cells = 0;
    for (let receiver = 0; receiver < untraced; receiver++) {
      const add = (total: number, row: number) => total + cellStart[row + 1] - cellStart[row];
      cells = Math.max(cells, market.rowsOf(receiver).reduce(add, 0));
    }
    const meetings = Math.min(cells, groupSize.length);
    this.first = new Int32Array(sent.length).fill(-1);
    this.next = new Int32Array(meetings);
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
    this.stride = signs.nearness.stride;
  }

  /**
   * For beliefs that have failed to settle for so many visits. Short steps before that would stall a
   * busy sender's. In a deep pool all of a sender's weights swing together, so their steps must shrink.
   */
  dampSwings(visits: number): void {
    this.isSwinging = true;
    if (!this.isThreshold) this.stride = Math.min(this.stride, 1 + 2 / (2 + visits));
  }

  /** Takes each weight from its receiver's share, but for the part that is `kept`, by sender. */
  blend(shares: Float64Array, kept?: Float64Array): void {
    const { market, weight, meetingOf } = this;
    const { cellStart, columnStart, columnGroup, groupSender, rowPanel } = market.panels;
    shares.forEach((share, receiver) => {
      const byPopularity = market.weightOfShare(share);
      this.open(receiver);
      for (let meeting = 0; meeting < this.meetingCount; meeting++) {
        const part = kept ? kept[groupSender[this.group[meeting]]] : 0;
        weight[meeting] =
          part * weight[meeting] + (1 - part) * byPopularity * this.boostOf(meeting);
      }
      for (const row of market.rowsOf(receiver)) {
        let column = columnStart[rowPanel[row]];
        for (let cell = cellStart[row]; cell < cellStart[row + 1]; cell++) {
          market.weight[cell] = weight[meetingOf[columnGroup[column++]]];
        }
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
    this.meetingCount = meetingCount;
    return senders.subarray(0, senderCount);
  }

  /** The weight that the sender's habit alone gives a link. */
  habitOf(meeting: number): number {
    return this.weight[meeting] / this.boostOf(meeting);
  }

  /** That a group's messages are no follow-ups, and the part of a meeting's links that are none. */
  freshChanceOf(_group: number): number {
    return 1;
  }

  freshPartOf(_meeting: number): number {
    return 1;
  }

  /** What the odds of a follow-up would gain if the sender and the receiver were contacts. */
  gainAsContactsOf(_meeting: number): number {
    return 0;
  }

  /** Moves a meeting's weight towards what a `habit` calls for. Returns the relative change. */
  reweigh(meeting: number, habit: number): number {
    const { supply, nextCell, stride } = this;
    const inputs = this.inputs[meeting];
    const isMerged = inputs > 1 && this.outputs[meeting] > 1;
    const before = this.weight[meeting];
    const wanted = habit * this.boostOf(meeting);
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
    return Math.abs(after - before) / (after + before);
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

  closeUntraced(): void {
    this.market.balanceUntraced();
  }

  /** The open receiver's meeting with a group, or -1. */
  protected meetingWith(group: number): number {
    const meeting = this.meetingOf[group];
    return meeting < this.meetingCount && this.group[meeting] === group ? meeting : -1;
  }

  /** See `Bursts`. Only the outputs in the group's main columns count, as chance fills the tail. */
  private boostOf(meeting: number): number {
    const [inputs, outputs] = [this.inputs[meeting], this.mainOutputs[meeting]];
    if (inputs === 1 || outputs <= 1) return 1;
    const sender = this.market.panels.groupSender[this.group[meeting]];
    return this.signs.bursts.boostOf(sender, inputs, this.receiver, outputs);
  }

  /** One input's share of the offers, summed over the receiver's outputs. */
  shareOfOffers(meeting: number): number {
    const { rowSize } = this.market.panels;
    let total = 0;
    for (let place = this.firstCell[meeting]; place >= 0; place = this.nextCell[place]) {
      const row = this.cellRow[place];
      total += (rowSize[row] * this.reach[place]) / this.supply[row];
    }
    // Until the market is balanced, several outputs can together claim more than the whole input.
    return Math.min(1, total * this.weight[meeting]);
  }
}
