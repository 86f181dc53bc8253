import { feeMsat, type Policy, partsPerMillion } from './policies';

const HOP_PROBABILITY = 0.6;
const OWN_CHANNEL_PROBABILITY = 0.95;
/** LND divides by the whole route's probability. The sum is its tangent at a route of three edges. */
const TYPICAL_PROBABILITY = OWN_CHANNEL_PROBABILITY * HOP_PROBABILITY ** 2;

export function lndCost(policy: Policy, amountMsat: number): number {
  const failureMsat = attemptCostMsat(amountMsat) / TYPICAL_PROBABILITY;
  return lndWeight(policy, amountMsat) - failureMsat * Math.log(lndProbability(policy, amountMsat));
}

function attemptCostMsat(amountMsat: number): number {
  return 100_000 + partsPerMillion(amountMsat, 1000);
}

function lndWeight(policy: Policy, amountMsat: number): number {
  return feeMsat(policy, amountMsat) + Math.floor((amountMsat * policy.timelockBlocks * 15) / 1e9);
}

/** The a priori estimator with no payment history. */
function lndProbability({ capacityMsat }: Policy, amountMsat: number): number {
  const nearness = (amountMsat / capacityMsat - 0.9999) / 0.025;
  return HOP_PROBABILITY * (1 - 0.5 / (1 + Math.exp(-nearness)));
}

/**
 * A peer may forward over any of its parallel channels, so LND plans for the dearest fee and the
 * longest timelock, on the largest capacity. The policies given are changed.
 */
export function mergeParallel(amountMsat: number) {
  return (one: Policy, other: Policy): Policy => {
    const dearer = feeMsat(one, amountMsat) > feeMsat(other, amountMsat) ? one : other;
    dearer.timelockBlocks = Math.max(one.timelockBlocks, other.timelockBlocks);
    dearer.capacityMsat = Math.max(one.capacityMsat, other.capacityMsat);
    return dearer;
  };
}
