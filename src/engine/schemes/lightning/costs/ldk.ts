import { feeMsat, type Policy } from './policies';

// The scorer's defaults in LDK 0.2.5.
const BASE_PENALTY_MSAT = 1024;
const BASE_PENALTY_RATE = 131_072 / 2 ** 30;
const ANTI_PROBING_PENALTY_MSAT = 250;
const LIQUIDITY_PENALTY_MSAT = 10_000;
const LIQUIDITY_PENALTY_RATE = 1250 / 2 ** 20;

export function ldkCost(policy: Policy, amountMsat: number): number {
  return feeMsat(policy, amountMsat) + ldkPenaltyMsat(policy, amountMsat);
}

export function ldkPenaltyMsat({ capacityMsat, maxHtlcMsat }: Policy, amountMsat: number): number {
  const capacityKnown = capacityMsat < Infinity;
  const share = amountMsat / (capacityKnown ? capacityMsat : maxHtlcMsat);
  const probability =
    ((64 / 78) * (liquidityBelow(1) - liquidityBelow(share))) /
    (liquidityBelow(1) - liquidityBelow(0));
  const doubt = -Math.log10(Math.max(0.01, probability));
  return (
    BASE_PENALTY_MSAT +
    Math.floor(BASE_PENALTY_RATE * amountMsat) +
    (capacityKnown && maxHtlcMsat >= capacityMsat / 2 ? ANTI_PROBING_PENALTY_MSAT : 0) +
    Math.floor(doubt * (LIQUIDITY_PENALTY_MSAT + LIQUIDITY_PENALTY_RATE * amountMsat))
  );
}

/** The integral of LDK's density for a channel's balance, which is highest at both ends. */
function liquidityBelow(share: number): number {
  return (share - 0.5) ** 9 + (share - 0.5) / 256;
}
