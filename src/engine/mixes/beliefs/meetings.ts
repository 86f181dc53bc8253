import { max } from 'd3-array';
import type { Problem } from '../problem';
import type { Signs } from '../signs/signs';
import { type Market, rivalsOf } from './market';

const LEAP = 0.25;

/**
 * One receiver's part of the market, in the order of its `Seating`. A meeting is a group of inputs
 * that can have gone to the receiver. It has one seat in a threshold mix, and one for each round in
 * a pool, and goes by the number of its first.
 */
export class Meetings {
  /** By sender: its meetings go from `first`, by way of `next`, to just before `end`. */
  readonly first: Int32Array;
  readonly end: Int32Array;
  /** By seat. */
  readonly group: Int32Array;
  readonly inputs: Int32Array;
  readonly weight: Float64Array;
  /** How many seats the open receiver has. */
  protected seats = 0;
  /** See `dampSwings`. */
  private isSwinging = false;
  private stride: number;

  /** Also by seat. `reach` is the offer for each unit of weight. */
  private readonly row: Int32Array;
  private readonly column: Int32Array;
  private readonly reach: Float64Array;
  /** By row: the sum of the offers to one output. */
  private readonly supply: Float64Array;
  private receiver = 0;
  private readonly isThreshold: boolean;

  constructor(
    readonly market: Market,
    { trace, sent }: Problem,
    private readonly signs: Signs,
  ) {
    // One seat to spare marks the end.
    const seats = 1 + (max(market.seatings, ({ seatOf }) => seatOf.length) ?? 0);
    this.first = new Int32Array(sent.length);
    this.end = new Int32Array(sent.length);
    this.group = new Int32Array(seats);
    this.inputs = new Int32Array(seats);
    this.weight = new Float64Array(seats);
    this.row = new Int32Array(seats);
    this.column = new Int32Array(seats);
    this.reach = new Float64Array(seats);
    this.supply = new Float64Array(market.panels.rowSize.length);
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
    const { market, weight } = this;
    const { cellStart, groupSender } = market.panels;
    shares.forEach((share, receiver) => {
      const byPopularity = market.weightOfShare(share);
      this.open(receiver);
      for (let seat = 0; seat < this.seats; ) {
        const part = kept ? kept[groupSender[this.group[seat]]] : 0;
        const blended = part * weight[seat] + (1 - part) * byPopularity * this.boostOf(seat);
        for (const end = this.next(seat); seat < end; seat++) weight[seat] = blended;
      }
      const { seatOf } = market.seatings[receiver];
      let place = 0;
      for (const row of market.rowsOf(receiver)) {
        for (let cell = cellStart[row]; cell < cellStart[row + 1]; cell++) {
          market.weight[cell] = weight[seatOf[place++]];
        }
      }
    });
  }

  /** Turns to a receiver. Returns the senders who can have written to it. */
  open(receiver: number): Int32Array {
    const { market, first, end } = this;
    const { senders, start, seatOf } = market.seatings[receiver];
    const earlier = market.seatings[this.receiver].senders;
    for (let k = 0; k < earlier.length; k++) end[earlier[k]] = 0;
    for (let k = 0; k < senders.length; k++) {
      first[senders[k]] = start[k];
      end[senders[k]] = start[k + 1];
    }
    this.receiver = receiver;
    this.seats = 0;
    for (const row of market.rowsOf(receiver)) this.seatRow(row, seatOf);
    this.group[this.seats] = -1;
    return senders;
  }

  private seatRow(row: number, seatOf: Int32Array): void {
    const { market, group, inputs, weight, reach, row: rowOf, column: columnOf } = this;
    const { panels, weight: cellWeight, bid, demand } = market;
    const { cellStart, columnGroup, columnWeight, groupSize } = panels;
    const sharpness = market.sharpness[panels.rowPanel[row]];
    let column = panels.columnStart[panels.rowPanel[row]];
    const mayBeBurst = market.mayBeBurst(row);
    let place = this.seats;
    let supply = 0;
    for (let cell = cellStart[row], end = cellStart[row + 1]; cell < end; cell++, column++) {
      const seat = seatOf[place++];
      const own = columnGroup[column];
      const size = groupSize[own];
      const itsWeight = cellWeight[cell];
      const itsBid = mayBeBurst ? bid[cell] * market.linksAsOne(row, own) : bid[cell];
      const itsReach = columnWeight[column] / rivalsOf(demand[own], itsBid, sharpness);
      supply += size * itsReach * itsWeight;
      group[seat] = own;
      inputs[seat] = size;
      weight[seat] = itsWeight;
      reach[seat] = itsReach;
      rowOf[seat] = row;
      columnOf[seat] = column;
    }
    this.seats = place;
    this.supply[row] = supply;
  }

  /** The seat after a meeting's last. */
  next(meeting: number): number {
    let seat = meeting + 1;
    while (!this.isThreshold && this.group[seat] === this.group[meeting]) seat++;
    return seat;
  }

  /** With `onlyMain`, those in the tail of a pool's delays are left out. */
  outputsOf(meeting: number, onlyMain = false): number {
    const { rowSize, columnIsMain } = this.market.panels;
    let outputs = 0;
    for (let seat = meeting, end = this.next(meeting); seat < end; seat++) {
      if (!onlyMain || columnIsMain[this.column[seat]]) outputs += rowSize[this.row[seat]];
    }
    return outputs;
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
    const { supply, stride, weight } = this;
    const inputs = this.inputs[meeting];
    const before = weight[meeting];
    const wanted = habit * this.boostOf(meeting);
    // Messages that can leave in several rounds hear their own echo, as merged ones may. And a leap
    // outruns the sender's other weights. These take half a step, or they would swing to and fro.
    const isEchoed =
      !this.isThreshold || (this.isSwinging && inputs > 1 && this.outputsOf(meeting) > 1);
    const isSteady = !isEchoed && Math.abs(wanted - before) < LEAP;
    const stepped = isSteady ? wanted : (before + wanted) / 2;
    const after = Math.min(before * stride, Math.max(before / stride, stepped));
    for (let seat = meeting, end = this.next(meeting); seat < end; seat++) {
      const row = this.row[seat];
      const reach = inputs * this.reach[seat];
      weight[seat] = after;
      supply[row] = Math.max(0, supply[row] - reach * before) + reach * after;
    }
    return Math.abs(after - before) / (after + before);
  }

  /** Hands the new weights to the market, where the receiver's outputs bid by them. */
  close(receiver: number): void {
    const { market, reach, weight: seatWeight } = this;
    const { weight, offer } = market;
    const { cellStart, columnStart, columnGroup, rowPanel } = market.panels;
    const { seatOf } = market.seatings[receiver];
    let place = 0;
    for (const row of market.rowsOf(receiver)) {
      let column = columnStart[rowPanel[row]];
      for (let cell = cellStart[row], end = cellStart[row + 1]; cell < end; cell++) {
        const seat = seatOf[place++];
        const updated = seatWeight[seat];
        weight[cell] = updated;
        offer[columnGroup[column++]] = updated * reach[seat];
      }
      market.placeBids(row, this.supply[row]);
    }
  }

  closeUntraced(): void {
    this.market.balanceUntraced();
  }

  /** See `Bursts`. Only the outputs in the group's main columns count, as chance fills the tail. */
  private boostOf(meeting: number): number {
    const inputs = this.inputs[meeting];
    const outputs = inputs > 1 ? this.outputsOf(meeting, true) : 0;
    if (outputs <= 1) return 1;
    const sender = this.market.panels.groupSender[this.group[meeting]];
    return this.signs.bursts.boostOf(sender, inputs, this.receiver, outputs);
  }

  /** One input's share of the offers, summed over the receiver's outputs. */
  shareOfOffers(meeting: number): number {
    const { rowSize } = this.market.panels;
    let total = 0;
    for (let seat = meeting, end = this.next(meeting); seat < end; seat++) {
      const row = this.row[seat];
      total += (rowSize[row] * this.reach[seat]) / this.supply[row];
    }
    // Until the market is balanced, several outputs can together claim more than the whole input.
    return Math.min(1, total * this.weight[meeting]);
  }
}
