import { feeMsat, type Policy } from './policies';

const SINGLE_PATH_LIMIT_MSAT = 1_000_000;
const DELAY_FACTOR = 1e-6;
/** The flow solver moves a payment in this many units. */
const FLOW_UNITS = 1000;
/** It cuts each direction into three pieces, each dearer than the last. */
const PIECES = [
  { share: 0.5, slope: Math.log(2) / 0.5 },
  { share: 0.3, slope: Math.log(2.5) / 0.3 },
  { share: 0.15, slope: Math.log(4) / 0.15 },
];
/** Askrene's μ: the percentage of an arc's weight that goes on fees. The rest goes on risk. */
const FEE_PERCENT = 1;
/** Askrene's weights can be 0. Scaling them leaves room for a last unit that counts hops. */
const HOP_ROOM = 32;

/** How one of askrene's two solvers prices a direction. */
interface Solver {
  fee(policy: Policy): number;
  /** The risk of each piece that the solver makes of the direction. */
  pieceRisks(policy: Policy): number[];
  /** The risk of sending the whole amount over it. */
  risk(policy: Policy): number;
}

/** Askrene's weight. `known` has every enabled direction, even if it cannot carry the amount. */
export function clnCost(known: Policy[], amountMsat: number) {
  const solver = (amountMsat <= SINGLE_PATH_LIMIT_MSAT ? singlePath : flow)(amountMsat);
  const riskFactor = (100 - FEE_PERCENT) * feePerRisk(known.filter(fitsGossipMap), solver);
  return (policy: Policy) => {
    if (!fitsGossipMap(policy)) return Infinity;
    const weight = FEE_PERCENT * solver.fee(policy) + riskFactor * solver.risk(policy);
    return HOP_ROOM * Math.trunc(weight) + 1;
  };
}

/** Askrene's k, which puts risks on the scale of fees. */
function feePerRisk(policies: Policy[], solver: Solver): number {
  const fees: number[] = [];
  const risks: number[] = [];
  for (const policy of policies) {
    for (const risk of solver.pieceRisks(policy)) {
      fees.push(solver.fee(policy));
      risks.push(risk);
    }
  }
  const medianRisk = median(risks);
  return medianRisk >= 0.001 ? median(fees) / medianRisk : 1;
}

function singlePath(amountMsat: number): Solver {
  const risk = ({ capacityMsat }: Policy) => -Math.log1p(-amountMsat / (capacityMsat + 1));
  const carries = ({ minHtlcMsat, maxHtlcMsat, capacityMsat }: Policy) =>
    minHtlcMsat <= amountMsat && amountMsat <= Math.min(maxHtlcMsat, capacityMsat);
  return {
    fee: (policy) => Math.trunc(feeMsat(policy, amountMsat) + DELAY_FACTOR * policy.timelockBlocks),
    pieceRisks: (policy) => (carries(policy) ? [risk(policy)] : []),
    risk,
  };
}

function flow(amountMsat: number): Solver {
  const unitMsat = Math.ceil(amountMsat / FLOW_UNITS);
  const amountUnits = Math.ceil(amountMsat / unitMsat);
  /** The pieces that so many units fill, cheapest first. */
  const fill = ({ capacityMsat }: Policy, units: number) => {
    const capacityUnits = 1 + Math.floor(capacityMsat / unitMsat);
    let left = units;
    return PIECES.map(({ share, slope }) => {
      const held = Math.min(left, Math.floor(share * capacityUnits));
      left -= held;
      return { held, risk: (1000 * slope * amountMsat) / unitMsat / capacityUnits };
    });
  };
  return {
    fee: ({ feePpm, baseFeeMsat, timelockBlocks }) =>
      Math.trunc(feePpm + (baseFeeMsat * 1e7) / amountMsat + DELAY_FACTOR * timelockBlocks),
    pieceRisks(policy) {
      if (policy.minHtlcMsat > amountMsat) return [];
      const units = Math.min(amountUnits, Math.floor(policy.maxHtlcMsat / unitMsat));
      return fill(policy, units).flatMap(({ held, risk }) => (held > 0 ? risk : []));
    },
    // The mean over the units. What the first two pieces cannot hold pays the price of the third.
    risk(policy) {
      const [first, second, third] = fill(policy, amountUnits);
      const rest = amountUnits - first.held - second.held;
      return (
        (first.held * first.risk + second.held * second.risk + rest * third.risk) / amountUnits
      );
    },
  };
}

/** Core Lightning treats a fee too large for its packed fields as a disabled direction. */
function fitsGossipMap({ baseFeeMsat, feePpm }: Policy): boolean {
  return baseFeeMsat < 2 ** 24 && feePpm < 2 ** 20;
}

function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}
