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
  // A missing weight is 1.
  const greatest = Math.max(rising[rising.length - 1], +!!fields.weight?.some(Number.isNaN));
  const [safe, ample] = [SAFE_COST / greatest, LEAST_COST.ample / least];
  const cap = maxCost / USUAL_UNITS;
  if (greatest < cap) {
    const isTooCoarse = least * USUAL_UNITS < LEAST_COST.needed;
    return isTooCoarse ? Math.max(USUAL_UNITS, powerOfTen(Math.min(safe, ample))) : USUAL_UNITS;
  }
  // One huge weight that says "avoid" is still dearer than any route without it when it is capped.
  const second = rising.findLast((weight) => weight < greatest) ?? 0;
  if (second * ids.length < cap) return USUAL_UNITS;
  const units = powerOfTen(Math.min(maxCost / greatest, Math.max(safe, ample)));
  if (least * units >= LEAST_COST.needed) return units;
  throw new InputError(
    `The edge weights run from ${least} to ${greatest}, which is too wide a range to add up exactly. Bring them closer, or choose the cost "hops".`,
  );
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
