import type { Graph } from '../../../graph/usableGraph';

/** The terms on which one edge forwards. What is absent is 0, or infinite for an upper limit. */
export interface Policy {
  arc: number;
  baseFeeMsat: number;
  feePpm: number;
  timelockBlocks: number;
  capacityMsat: number;
  minHtlcMsat: number;
  maxHtlcMsat: number;
}

/** One policy per usable direction of each edge; parallel edges share their `arc`. */
export function policiesOf({ topology: { fields }, arcOfEdge }: Graph): Policy[] {
  const policies: Policy[] = [];
  for (let direction = 0; direction < arcOfEdge.length; direction++) {
    if (arcOfEdge[direction] < 0) continue;
    const edge = direction >> 1;
    policies.push({
      arc: arcOfEdge[direction],
      baseFeeMsat: fields.baseFeeMsat?.[edge] || 0,
      feePpm: fields.feePpm?.[edge] || 0,
      timelockBlocks: fields.timelockBlocks?.[edge] || 0,
      capacityMsat: 1000 * (fields.capacitySat?.[edge] || Infinity),
      minHtlcMsat: fields.minHtlcMsat?.[edge] || 0,
      maxHtlcMsat: fields.maxHtlcMsat?.[edge] || Infinity,
    });
  }
  return policies;
}

/** floor(amount · ppm / 10^6), in two parts because the product can pass 2^53. */
export function partsPerMillion(amountMsat: number, ppm: number): number {
  return Math.floor(amountMsat / 1e6) * ppm + Math.floor(((amountMsat % 1e6) * ppm) / 1e6);
}

/** BOLT 7's fee for sending the amount out over this edge. */
export function feeMsat({ baseFeeMsat, feePpm }: Policy, amountMsat: number): number {
  return baseFeeMsat + partsPerMillion(amountMsat, feePpm);
}
