import { feeMsat, type Policy } from './policies';

const SINGLE_PATH_LIMIT_MSAT = 1_000_000;
const DELAY_FACTOR = 1e-6;
/** The flow solver cuts a channel into pieces of 50%, 30% and 15%, each dearer than the last. */
const PIECE_SLOPES = [Math.log(2) / 0.5, Math.log(2.5) / 0.3, Math.log(4) / 0.15];
/** Askrene's weights can be 0. Scaling them leaves room for a last unit that counts hops. */
export const HOP_ROOM = 32;

/** Askrene's weight, with `feePercent` (its μ) on fees and the rest on the chance of failure. */
export function clnCost(policies: Policy[], amountMsat: number, feePercent = 1) {
  const singlePath = amountMsat <= SINGLE_PATH_LIMIT_MSAT;
  // A usable edge holds the whole amount in its first piece, so the cheapest flow is one route.
  const slopes = singlePath ? [1] : PIECE_SLOPES.map((slope) => 1000 * slope);
  const fee = (policy: Policy) => {
    const charge = singlePath
      ? feeMsat(policy, amountMsat)
      : policy.feePpm + (policy.baseFeeMsat * 1e7) / amountMsat;
    return Math.trunc(charge + DELAY_FACTOR * policy.timelockBlocks);
  };
  const risk = ({ capacityMsat }: Policy) =>
    singlePath ? -Math.log1p(-amountMsat / (capacityMsat + 1)) : amountMsat / capacityMsat;

  const enabled = policies.filter(fitsGossipMap);
  const risks = enabled.map(risk);
  const medianRisk = median(slopes.flatMap((slope) => risks.map((value) => slope * value)));
  const feePerRisk = medianRisk >= 0.001 ? median(enabled.map(fee)) / medianRisk : 1;
  const riskFactor = (100 - feePercent) * feePerRisk * slopes[0];
  return (policy: Policy) =>
    fitsGossipMap(policy)
      ? HOP_ROOM * Math.trunc(feePercent * fee(policy) + riskFactor * risk(policy)) + 1
      : Infinity;
}

/** Core Lightning treats a fee too large for its packed fields as a disabled direction. */
function fitsGossipMap({ baseFeeMsat, feePpm }: Policy): boolean {
  return baseFeeMsat < 2 ** 24 && feePpm < 2 ** 20;
}

function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}
