import { feeMsat, type Policy, partsPerMillion } from './policies';

const LOCKED_FUNDS_RISK = 1e-8;
/** Eclair divides by the whole route's probability. The sum is its tangent at this fitted value. */
const TYPICAL_PROBABILITY = 0.75;

/** In thousandths of a msat, because Eclair's scores have fractions and those decide small payments. */
export function eclairCost(policy: Policy, amountMsat: number): number {
  const fee = feeMsat(policy, amountMsat);
  const incomingMsat = amountMsat + fee;
  const riskMsat = LOCKED_FUNDS_RISK * incomingMsat * policy.timelockBlocks;
  const logProbability = Math.log1p(-amountMsat / policy.capacityMsat);
  const failureMsat = (-logProbability * failureCostMsat(incomingMsat)) / TYPICAL_PROBABILITY;
  return 1000 * (fee + hopCostMsat(amountMsat) + riskMsat + failureMsat);
}

function hopCostMsat(amountMsat: number): number {
  return 500 + partsPerMillion(amountMsat, 200);
}

function failureCostMsat(amountMsat: number): number {
  return 2000 + partsPerMillion(amountMsat, 500);
}
