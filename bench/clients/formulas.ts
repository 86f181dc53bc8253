import { type Direction, feeOn } from './channels';

/** A route from some node to the recipient. */
export interface Label {
  node: string;
  score: number;
  /** What the node must receive. */
  amountMsat: number;
  /** The additive part of the score. */
  sum: number;
  probability: number;
  timelockBlocks: number;
  minHtlcMsat: number;
  edges: number;
  rest: Label | null;
}

/** One search of a client. If it gives no route that it accepts, the client runs its next. */
export interface Pass {
  /** Which of the parallel channels that can carry the amount are tried; by default, all. */
  channels?(parallel: Direction[], amountMsat: number): Direction[];
  /** Completes a label that has just gained an edge, and says whether it is within all limits. */
  score(label: Label, rest: Label, edge: Direction, own: boolean): boolean;
  accepts?(label: Label): boolean;
}

export interface Client {
  /** Whether a direction is still in its graph. */
  remembers(edge: Direction): boolean;
  passes(known: Direction[], paidMsat: number): Pass[];
}

const isLive = (edge?: Direction) => edge !== undefined && !edge.isStale;

const lnd: Client = {
  remembers: (edge) => isLive(edge) || isLive(edge.back),
  passes(_, paidMsat) {
    const budgetMsat = paidMsat <= 1e6 ? paidMsat : 0.05 * paidMsat;
    const attemptMsat = 100_000 + Math.floor(paidMsat / 1000);
    const channels: Pass['channels'] = (parallel, amountMsat) => [
      {
        ...parallel.toSorted((a, b) => feeOn(b, amountMsat) - feeOn(a, amountMsat))[0],
        delayBlocks: Math.max(...parallel.map((edge) => edge.delayBlocks)),
        capacityMsat: Math.max(...parallel.map((edge) => edge.capacityMsat)),
      },
    ];
    const score: Pass['score'] = (label, { amountMsat }, edge, own) => {
      const { capacityMsat, delayBlocks } = edge;
      const fullness = Math.exp(-(amountMsat - 0.9999 * capacityMsat) / (0.025 * capacityMsat));
      if (!own) label.sum += feeOn(edge, amountMsat) + Math.floor(amountMsat * delayBlocks * 15e-9);
      label.probability *= own ? 0.95 : 0.6 * (1 - 0.5 / (1 + fullness));
      label.score = Math.floor(label.sum + attemptMsat / label.probability);
      const affordable = label.amountMsat - paidMsat <= budgetMsat;
      return affordable && label.probability >= 0.01 && label.timelockBlocks <= 2016;
    };
    return [{ channels, score }];
  },
};

/** A stretch of a channel, as askrene prices it. */
interface Piece {
  units: number;
  fee: number;
  risk: number;
}

function askrenePieces(edge: Direction, paidMsat: number): Piece[] {
  const { baseMsat, ppm, delayBlocks, capacityMsat, minMsat, maxMsat } = edge;
  if (baseMsat >= 2 ** 24 || ppm >= 2 ** 20 || minMsat > paidMsat) return [];
  if (paidMsat <= 1e6) {
    if (paidMsat > maxMsat || paidMsat > capacityMsat) return [];
    const fee = Math.trunc(feeOn(edge, paidMsat) + delayBlocks / 1e6);
    return [{ units: 1, fee, risk: -Math.log(1 - paidMsat / (capacityMsat + 1)) }];
  }
  const unit = Math.ceil(paidMsat / 1000);
  const size = Math.floor(capacityMsat / unit) + 1;
  const fee = Math.trunc(ppm + (1e7 * baseMsat) / paidMsat + delayBlocks / 1e6);
  // Each piece prices the chord of −ln(1 − x) between two shares of the capacity.
  const pivots = [0, 50, 80, 95];
  const pieces: Piece[] = [];
  let wanted = Math.min(Math.floor(maxMsat / unit), Math.ceil(paidMsat / unit));
  for (let i = 1; i < pivots.length; i++) {
    const percent = pivots[i] - pivots[i - 1];
    const slope = (100 * Math.log((100 - pivots[i - 1]) / (100 - pivots[i]))) / percent;
    const units = Math.min(wanted, Math.floor((percent * size) / 100));
    if (units > 0) pieces.push({ units, fee, risk: (1000 * slope * (paidMsat / unit)) / size });
    wanted -= units;
  }
  return pieces;
}

const cln: Client = {
  remembers: (edge) => !edge.isStale && !edge.back?.isStale,
  passes(known, paidMsat) {
    const piecesOf = new Map(known.map((edge) => [edge, askrenePieces(edge, paidMsat)]));
    const all = [...piecesOf.values()].flat();
    const middle = (name: 'fee' | 'risk') =>
      all.toSorted((a, b) => a[name] - b[name])[Math.floor(all.length / 2)][name];
    const k = middle('risk') < 0.001 ? 1 : middle('fee') / middle('risk');
    const budgetMsat = Math.max(0.01 * paidMsat, 5000);
    return [1, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100].map((mu) => ({
      score(label, rest, edge, own) {
        let [units, cost] = [0, 0];
        for (const piece of piecesOf.get(edge) ?? []) {
          units += piece.units;
          cost += piece.units * Math.trunc(mu * piece.fee + (100 - mu) * k * piece.risk);
        }
        label.score = rest.score + (own ? 0 : cost / units);
        return own || units > 0;
      },
      accepts: (label) => label.amountMsat - paidMsat <= budgetMsat && label.timelockBlocks <= 2016,
    }));
  },
};

const eclair: Client = {
  remembers: (edge) => isLive(edge) && isLive(edge.back),
  passes(_, paidMsat) {
    const budgetMsat = Math.max(0.03 * paidMsat, 21_000);
    return [6, 20].map((maxEdges) => ({
      score(label, rest, edge, own) {
        if (!own) {
          label.sum += 500 + Math.floor(rest.amountMsat / 5000);
          label.probability *= 1 - rest.amountMsat / edge.capacityMsat;
        }
        const feesMsat = label.amountMsat - paidMsat;
        const riskMsat = 1e-8 * label.amountMsat * label.timelockBlocks;
        const failureMsat = (2000 + Math.floor(label.amountMsat / 2000)) / label.probability;
        label.score = feesMsat + label.sum + riskMsat + failureMsat;
        const timelockBlocks = rest.timelockBlocks + edge.delayBlocks;
        return feesMsat <= budgetMsat && timelockBlocks <= 2016 && label.edges <= maxEdges;
      },
    }));
  },
};

function ldkPenalty({ capacityMsat, maxMsat }: Direction, amountMsat: number): number {
  const g = (x: number) => (x - 0.5) ** 9 + (x - 0.5) / 256;
  const success = ((64 / 78) * (g(1) - g(amountMsat / capacityMsat))) / (g(1) - g(0));
  const liquidity = amountMsat >= capacityMsat ? 2 : Math.min(2, -Math.log10(success));
  const probing = 2 * maxMsat >= capacityMsat ? 250 : 0;
  const base = 1024 + Math.floor(amountMsat / 8192);
  return base + probing + Math.floor(liquidity * (10_000 + (1250 * amountMsat) / 2 ** 20));
}

const ldk: Client = {
  remembers: eclair.remembers,
  passes(_, paidMsat) {
    const budgetMsat = 0.01 * paidMsat + 50_000;
    return [1 / 4, 1].map((saturation) => ({
      score(label, rest, edge, own) {
        if (!own) label.sum += ldkPenalty(edge, rest.amountMsat);
        const restMinimum = rest.minHtlcMsat + (own ? 0 : feeOn(edge, rest.minHtlcMsat));
        label.minHtlcMsat = Math.max(restMinimum, edge.minMsat);
        const feesMsat = label.amountMsat - paidMsat;
        label.score = Math.max(feesMsat, label.minHtlcMsat) + label.sum;
        const open = own || rest.amountMsat <= saturation * edge.capacityMsat;
        const short = label.timelockBlocks <= 1008 - 80 && label.edges <= 19;
        return open && short && feesMsat <= budgetMsat;
      },
    }));
  },
};

export const FULL_FORMULAS = { lnd, cln, eclair, ldk };
