import { feeMsat, type Policy, partsPerMillion } from './policies';

export const LOCKED_FUNDS_RISK = 1e-8;

/**
 * Eclair's own additive form, which its option `use-log-probability` turns on. It is in thousandths
 * of a msat, because Eclair's scores have fractions and those decide small payments.
 */
export function eclairCost(policy: Policy, amountMsat: number): number {
  const fee = feeMsat(policy, amountMsat);
  const incomingMsat = amountMsat + fee;
  const costMsat =
    fee +
    hopCostMsat(amountMsat) +
    LOCKED_FUNDS_RISK * incomingMsat * policy.timelockBlocks -
    failureCostMsat(incomingMsat) * Math.log1p(-amountMsat / policy.capacityMsat);
  return 1000 * costMsat;
}

export function hopCostMsat(amountMsat: number): number {
  return 500 + partsPerMillion(amountMsat, 200);
}

export function failureCostMsat(amountMsat: number): number {
  return 2000 + partsPerMillion(amountMsat, 500);
}
