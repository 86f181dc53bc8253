import type { Policy } from './policies';

/** round(10^6·base + a·ppm + 0.015·a·timelock) + 1, in millionths of a msat. */
export function paperCost(policy: Policy, amountMsat: number): number {
  // 0.015 is 3/200. The fraction is rounded on its own, so a large sum cannot blur a half.
  const risk = 3 * policy.timelockBlocks;
  const bulk =
    1e6 * policy.baseFeeMsat + amountMsat * policy.feePpm + Math.floor(amountMsat / 200) * risk;
  const whole = Math.floor(bulk);
  return whole + Math.round(bulk - whole + ((amountMsat % 200) * risk) / 200) + 1;
}
