import { sum } from '../arrays';
import { searchNodes } from '../graph/nodeNames';
import type { Graph } from '../graph/usableGraph';
import type { ScaledObservation } from '../model/block';
import type { Observation } from '../model/observation';
import { compareObservations, isSameObservation, namesNode } from '../model/observation';
import type { View } from '../model/view';
import type { Settings } from '../schemes/settings';
import { posteriorsOf } from './posteriors';

export interface RankedObservation<Node = number> extends Observation<Node> {
  /** Its share of all transactions. */
  probability: number;
  entropy: number;
  suspects: number;
  /** In a folded list: each timelock from its own up to this one has the same share and posterior. */
  alikeUpTo?: number;
}

export interface ObservationQuery {
  /** Keep only the likeliest so many. */
  limit: number;
  /** Keep only those that name a node whose id or alias contains this. */
  search?: string;
  /** Skip those less likely than this, once `limit` better ones are known. */
  floor?: number;
  /** List only the first of timelocks that tell the same, as padding makes hundreds. */
  folded?: boolean;
}

/** Rounding must not decide the order of observations that are equally likely. */
const TIE = 1e-10;

export function byRank(a: RankedObservation, b: RankedObservation): number {
  const gap = b.probability - a.probability;
  return Math.abs(gap) > TIE * a.probability ? gap : compareObservations(a, b);
}

/** The likeliest observations of one part, in memory that grows with `limit` alone. */
export function rankObservations(
  { graph, view }: { graph: Graph; view: View },
  part: number,
  measure: Settings['entropy'],
  { limit, search = '', floor = 0, folded }: ObservationQuery,
): RankedObservation[] {
  const transactions = sum(view.sent);
  const naming = matchingNodes(graph, search);
  const isWanted = (seen: Observation) => !naming || namesNode(seen, (node) => naming[node]);
  let found: RankedObservation[] = [];
  let least = floor * (1 - TIE);
  view.forEachBlock(part, (block) => {
    const posteriors = posteriorsOf(block, measure);
    const { weight, entropyBits, suspects } = posteriors;
    for (let column = 0; column < block.columns; column++) {
      const share = weight[column] / transactions;
      if (share < least || share === 0) continue;
      const filter = { least: (least / share) * block.scale[column], naming };
      const spelt = block.observationsOf(column, filter);
      for (const { observation, scale } of folded ? foldTimelocks(spelt) : spelt) {
        const probability = share * (scale / block.scale[column]);
        if (probability < least || !isWanted(observation)) continue;
        const entropy = entropyBits[column];
        found.push({ ...observation, probability, entropy, suspects: suspects[column] });
      }
      if (found.length >= 2 * limit) {
        found = found.sort(byRank).slice(0, limit);
        least = found[limit - 1].probability * (1 - TIE);
      }
    }
  });
  return found.sort(byRank).slice(0, limit);
}

/** A column's observations share a posterior, so those of equal hops and weight differ in nothing. */
function foldTimelocks(column: ScaledObservation[]): ScaledObservation[] {
  if (column[0]?.observation.timelock === undefined) return column;
  const runs: { observation: Observation & { alikeUpTo?: number }; scale: number }[] = [];
  for (const { observation, scale } of column.toSorted((a, b) =>
    compareObservations(a.observation, b.observation),
  )) {
    const run = runs.at(-1);
    const end = run?.observation.alikeUpTo ?? run?.observation.timelock ?? Number.NaN;
    const isNext = run && isSameObservation({ ...run.observation, timelock: end + 1 }, observation);
    if (isNext && Math.abs(scale - run.scale) <= TIE * scale) run.observation.alikeUpTo = end + 1;
    else runs.push({ observation: { ...observation }, scale });
  }
  return runs;
}

function matchingNodes({ ids, topology }: Graph, search: string): Uint8Array | null {
  if (search.trim() === '') return null;
  const found = new Set(searchNodes(topology, search));
  return Uint8Array.from(ids, (id) => Number(found.has(id)));
}

export interface Suspect<Node = number> {
  node: Node;
  probability: number;
}

/** Every node with a positive posterior, likeliest first. */
export function posteriorOf(view: View, observation: Observation): Suspect[] {
  const weights = view.jointWeights(observation);
  const total = sum(weights);
  const suspects: Suspect[] = [];
  weights.forEach((weight, node) => {
    if (weight > 0) suspects.push({ node, probability: weight / total });
  });
  return suspects.sort((a, b) => b.probability - a.probability);
}
