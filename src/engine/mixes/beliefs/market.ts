import { indices } from '../../arrays';
import type { Row } from '../links/assignment';
import type { Problem } from '../problem';
import type { Bursts } from '../signs/bursts';
import { followedShare } from '../signs/followUps';
import type { Signs } from '../signs/signs';
import { type Panels, panelsOf } from './panels';
import { type Seating, seatingsOf } from './seating';

const MIN_ODDS = 1e-20;
const MAX_ODDS = 1e6;
const BALANCING_PASSES = 2;
/** Twins bid again, up to so many times, while they claim more than this much of one input. */
const TWINS = { passes: 50, claim: 1.005 };
/** In rounds of up to so many messages, rivals who come back together do no harm. It is fitted. */
const FEW_RIVALS = 10;

/**
 * The matchings' side of belief propagation. Outputs bid for inputs and inputs make offers to
 * outputs, each by a link's weight over its rivals'. A link's probability is then its share of the
 * offers to its output, and equally of the bids for its input.
 */
export class Market {
  readonly panels: Panels;
  /** By receiver. */
  readonly seatings: Seating[];
  /** Red-Blue weighs Red against a Blue of 1, so by odds. Otherwise a weight is a probability. */
  readonly weighsByOdds: boolean;
  /** By cell: that the sender writes to the receiver, going by other messages; and the bid. */
  readonly weight: Float32Array;
  readonly bid: Float32Array;
  /** By group: the sum of the bids for one of its inputs, and its offer to the row in hand. */
  readonly demand: Float64Array;
  readonly offer: Float64Array;
  /** Of each panel. See `rivalsOf`. */
  readonly sharpness: Float64Array;
  private readonly recurrence: number;
  private readonly bursts: Bursts;
  /** By row. See `Bursts.cohesionOf`. */
  private readonly cohesion: Float32Array;

  /** Given a `main` market, this one has its panels and keeps to its sharpness. */
  constructor(
    private readonly problem: Problem,
    signs: Signs,
    main?: Market,
  ) {
    this.panels = main?.panels ?? panelsOf(problem);
    this.seatings = main?.seatings ?? seatingsOf(this.panels, problem.sent.length);
    const { cellStart, groupSize, rowPanel, rowSize, columnStart, columnGroup, columnWeight } =
      this.panels;
    this.weighsByOdds = problem.settings.attack === 'red-blue';
    this.weight = new Float32Array(cellStart[rowSize.length]).fill(1);
    this.bid = new Float32Array(this.weight.length);
    this.demand = new Float64Array(groupSize.length);
    this.offer = new Float64Array(groupSize.length);
    this.recurrence = main?.recurrence ?? recurrenceOf(problem, signs);
    this.sharpness = main?.sharpness ?? sharpnessOf(this.panels, this.recurrence);
    this.bursts = signs.bursts;
    this.cohesion = new Float32Array(rowSize.length);
    for (let receiver = 0; receiver < this.panels.untraced; receiver++) {
      for (const row of this.rowsOf(receiver))
        if (rowSize[row] > 1) this.cohesion[row] = this.bursts.cohesionOf(receiver);
    }
    for (let row = 0; row < rowSize.length; row++) {
      const toColumn = columnStart[rowPanel[row]] - cellStart[row];
      for (let cell = cellStart[row]; cell < cellStart[row + 1]; cell++) {
        this.bid[cell] = columnWeight[cell + toColumn];
        this.demand[columnGroup[cell + toColumn]] += rowSize[row] * this.bid[cell];
      }
    }
  }

  /** For a recurrence that has come to light, if it is more than the tallies showed. */
  soften(recurrence: number): void {
    this.sharpness.set(sharpnessOf(this.panels, Math.max(this.recurrence, recurrence)));
  }

  /** Whether the row's outputs may be one burst. Only then is `linksAsOne` more than 1. */
  mayBeBurst(row: number): boolean {
    return this.cohesion[row] > 0;
  }

  /** A burst's links are made together or not at all, so they are not each other's rivals. */
  linksAsOne(row: number, group: number): number {
    const { rowSize, groupSize, groupSender } = this.panels;
    const others = Math.min(rowSize[row], groupSize[group]) - 1;
    return 1 + others * this.cohesion[row] * this.bursts.ofSender[groupSender[group]];
  }

  balanceUntraced(): void {
    for (const row of this.rowsOf(this.panels.untraced)) this.placeBids(row, this.makeOffers(row));
  }

  /** Lets every matching catch up with the weights. Twins are slow to share out likely senders. */
  balance(): void {
    const { rowSize } = this.panels;
    for (let pass = 0; pass < BALANCING_PASSES; pass++) {
      for (let row = 0; row < rowSize.length; row++) this.placeBids(row, this.makeOffers(row));
    }
    let rows = indices(rowSize.length).filter((row) => rowSize[row] > 1);
    for (let pass = 0; pass < TWINS.passes && rows.length > 0; pass++) {
      rows = rows.filter((row) => {
        const supply = this.makeOffers(row);
        const claim = (rowSize[row] * this.highestOffer(row)) / supply;
        this.placeBids(row, supply);
        return claim > TWINS.claim;
      });
    }
  }

  linksOf(output: number): Row {
    const { groupOf, rowOf } = this.panels;
    const supply = this.makeOffers(rowOf[output]);
    const row = this.problem.graph.candidates(output);
    for (let k = 0; k < row.count; k++) row.value[k] = this.offer[groupOf[row.input[k]]] / supply;
    return row;
  }

  rowsOf(receiver: number): Int32Array {
    const { order, offsets } = this.panels.rows;
    return order.subarray(offsets[receiver], offsets[receiver + 1]);
  }

  /** For a receiver who gets this share of a sender's messages. */
  weightOfShare(share: number): number {
    return this.weightOf(share / (1 - share));
  }

  weightOf(odds: number): number {
    const bounded = Math.min(MAX_ODDS, Math.max(MIN_ODDS, odds));
    return this.weighsByOdds ? bounded : bounded / (1 + bounded);
  }

  /** Fills in `offer` for the row's groups, and returns the sum. */
  private makeOffers(row: number): number {
    const { cellStart, columnStart, columnGroup, columnWeight, groupSize, rowPanel } = this.panels;
    const { weight, bid, demand, offer } = this;
    const sharpness = this.sharpness[rowPanel[row]];
    const mayBeBurst = this.mayBeBurst(row);
    let column = columnStart[rowPanel[row]];
    let supply = 0;
    for (let cell = cellStart[row], end = cellStart[row + 1]; cell < end; cell++, column++) {
      const group = columnGroup[column];
      const own = mayBeBurst ? bid[cell] * this.linksAsOne(row, group) : bid[cell];
      offer[group] =
        (columnWeight[column] * weight[cell]) / rivalsOf(demand[group], own, sharpness);
      supply += groupSize[group] * offer[group];
    }
    return supply;
  }

  private highestOffer(row: number): number {
    const { columnStart, columnGroup, rowPanel } = this.panels;
    let highest = 0;
    for (let c = columnStart[rowPanel[row]]; c < columnStart[rowPanel[row] + 1]; c++)
      highest = Math.max(highest, this.offer[columnGroup[c]]);
    return highest;
  }

  /** The row's outputs bid anew, given the offers to them. */
  placeBids(row: number, supply: number): void {
    const { cellStart, columnStart, columnGroup, columnWeight, rowPanel, rowSize } = this.panels;
    const { weight, bid, demand, offer } = this;
    const sharpness = this.sharpness[rowPanel[row]];
    const mayBeBurst = this.mayBeBurst(row);
    const size = rowSize[row];
    let column = columnStart[rowPanel[row]];
    for (let cell = cellStart[row], end = cellStart[row + 1]; cell < end; cell++, column++) {
      const group = columnGroup[column];
      const before = bid[cell];
      const own = mayBeBurst ? offer[group] * this.linksAsOne(row, group) : offer[group];
      const wanted = (columnWeight[column] * weight[cell]) / rivalsOf(supply, own, sharpness);
      // Stored in single precision, which the bids for a forced link could leave.
      bid[cell] = Math.min(1e30, Math.max(1e-30, wanted));
      demand[group] = Math.max(0, demand[group] - size * before) + size * bid[cell];
    }
  }
}

function recurrenceOf(problem: Problem, { nearness, followUps }: Signs): number {
  // Red-Blue has one receiver, and so no loops that pass through two.
  if (problem.settings.attack === 'red-blue') return 0;
  // Two rivals also meet again if both their messages are followed up.
  const both = followedShare(problem, followUps) ** 2;
  const rivals = problem.observed / problem.rounds;
  return Math.max(nearness.recurrence, both * Math.max(0, 1 - FEW_RIVALS / rivals));
}

/**
 * 1 − 1/n for a panel of n candidates: see `rivalsOf`. Where the same rivals meet in several rounds,
 * a belief comes back to itself and is counted again, so their `recurrence` is taken off too.
 */
function sharpnessOf(panels: Panels, recurrence: number): Float64Array {
  const { columnStart, columnGroup, columnWeight, groupSize } = panels;
  return new Float64Array(columnStart.length - 1).map((_, panel) => {
    let sharpness = 1 - recurrence;
    for (let c = columnStart[panel]; c < columnStart[panel + 1]; c++) {
      sharpness -= groupSize[columnGroup[c]] * columnWeight[c] ** 2;
    }
    return Math.max(0.5, sharpness);
  });
}

/**
 * A sum of bids or offers without one's own. Taking it all out (a sharpness of 1) is Bethe's
 * approximation, which in a small round drives the likeliest matching to certainty. With n
 * rivals, 1 − 1/n responds to a change of weight as the exact law does; at 2 it is exact.
 */
export function rivalsOf(total: number, own: number, sharpness: number): number {
  if (own < 0.05 * total) return total - sharpness * own;
  return total * Math.max(1e-6, 1 - own / total) ** sharpness;
}
