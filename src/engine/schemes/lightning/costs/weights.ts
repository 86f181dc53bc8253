import { InputError } from '../../../errors';
import { nodeNames } from '../../../graph/nodeNames';
import type { Topology } from '../../../graph/topology';
import type { Policy } from './policies';

const USUAL_UNITS = 1e6;
/** What the least weight must come to, and what is plenty. */
const LEAST_COST = { needed: 1e3, ample: 1e7 };
/** Costs up to this add up exactly along any route. */
const SAFE_COST = 1e11;

/** An edge's weight in whole units, for costs that are capped at `maxCost`. */
export function weightCost(topology: Topology, maxCost: number): (policy: Policy) => number {
  const units = unitsPerWeight(topology, maxCost);
  return ({ edge }) => units * weightOf(topology, edge);
}

/** Millionths, unless they would round weights away or the cap would change a route. */
function unitsPerWeight({ fields, ids }: Topology, maxCost: number): number {
  const rising = fields.weight?.filter((weight) => weight > 0).sort();
  if (!rising?.length) return USUAL_UNITS;
  const least = rising[0];
  const [second, greatest] = twoGreatest(rising, fields.weight?.some(Number.isNaN));
  // One huge weight that says "avoid" may be capped, if it stays dearer than any route without it.
  const roomUnderCap = maxCost / Math.min(greatest, second * ids.length);
  const [safe, ample] = [SAFE_COST / greatest, LEAST_COST.ample / least];
  const survives = (weight: number, units: number) => weight * units >= LEAST_COST.needed;
  const fitsCap = roomUnderCap > USUAL_UNITS;
  if (fitsCap && survives(least, USUAL_UNITS)) return USUAL_UNITS;
  const finer = Math.max(USUAL_UNITS, powerOfTen(Math.min(safe, ample)));
  if (fitsCap && survives(least, finer)) return finer;
  const utmost = powerOfTen(Math.min(roomUnderCap, Math.max(safe, ample)));
  if (survives(least, utmost)) return utmost;
  // Specks far below the median weight are noise, and may be rounded away.
  if (fitsCap && survives(rising[rising.length >> 1], finer)) return finer;
  throw new InputError(
    `The edge weights run from ${least} to ${greatest}, which is too wide a range to add up exactly. Bring them closer, or choose the cost "hops".`,
  );
}

/** The two greatest different weights, the lesser first. A missing weight is 1. */
function twoGreatest(rising: Float64Array, someAreMissing = false): [number, number] {
  const top = rising[rising.length - 1];
  const below = rising.findLast((weight) => weight < top) ?? 0;
  if (!someAreMissing || top === 1) return [below, top];
  return top < 1 ? [top, 1] : [Math.max(below, 1), top];
}

/** The greatest that is not above the value. */
function powerOfTen(value: number): number {
  return 10 ** Math.floor(Math.log10(value));
}

function weightOf(topology: Topology, edge: number): number {
  const { fields, source, target } = topology;
  const weight = fields.weight?.[edge] ?? Number.NaN;
  if (weight < 0) {
    const [from, to] = [source[edge], target[edge]].map((v) => nodeNames(topology)[v]);
    throw new InputError(
      `The edge from ${from} to ${to} has the negative weight ${weight}. Make it 0 or more, or choose the cost "hops".`,
    );
  }
  return Number.isNaN(weight) ? 1 : weight;
}
