import { InputError } from '../../../errors';
import { nodeNames } from '../../../graph/nodeNames';
import type { Topology } from '../../../graph/topology';
import type { Policy } from './policies';

const UNITS_PER_WEIGHT = 1e6;
/** Below this, millionths leave a typical weight too few digits. */
const LEAST_MEDIAN = 1e-3;

/** An edge's weight in whole units. Costs past `maxCost` count as that, so they must not differ. */
export function weightCost(topology: Topology, maxCost: number): (policy: Policy) => number {
  const units = unitsPerWeight(topology.fields.weight, maxCost);
  let capped: number | undefined;
  return ({ edge }) => {
    const weight = weightOf(topology, edge);
    if (units * weight < maxCost) return units * weight;
    capped ??= weight;
    if (capped === weight) return maxCost;
    throw new InputError(
      `The weights ${capped} and ${weight} are too far above the others to be told apart. Make them equal or smaller, or choose the cost "hops".`,
    );
  };
}

/** Where millionths do not suit, weights are first scaled so that their median is from 1 to 10. */
function unitsPerWeight(weights: Float64Array | undefined, maxCost: number): number {
  const rising = weights?.filter((weight) => weight > 0 && weight < Infinity).sort();
  if (!rising?.length) return UNITS_PER_WEIGHT;
  const median = rising[(rising.length - 1) >> 1];
  const suits = median >= LEAST_MEDIAN && UNITS_PER_WEIGHT * rising[rising.length - 1] < maxCost;
  return suits ? UNITS_PER_WEIGHT : UNITS_PER_WEIGHT / 10 ** Math.floor(Math.log10(median));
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
