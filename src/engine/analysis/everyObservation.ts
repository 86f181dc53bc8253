import { sum } from '../arrays';
import type { View } from '../model/view';
import type { Settings } from '../schemes/settings';
import type { RankedObservation, Suspect } from './observations';
import { posteriorsOf } from './posteriors';

/** Hands over each observation of a part with its posterior, keeping none of them. */
export function forEachObservation(
  view: View,
  part: number,
  measure: Settings['entropy'],
  visit: (observation: RankedObservation, posterior: Suspect[]) => void,
  afterColumn?: (weight: number) => void,
): void {
  const transactions = sum(view.sent);
  view.forEachBlock(part, (block) => {
    const posteriors = posteriorsOf(block, measure);
    const { weight, entropyBits, suspects, evidence } = posteriors;
    const { members, prior } = block.groups;
    const cellsIn = Array.from({ length: block.columns }, (): number[] => []);
    for (let cell = 0; cell < block.cells; cell++) {
      for (let at = block.column[cell]; at < block.endOf(cell); at++) cellsIn[at].push(cell);
    }
    for (let column = 0; column < block.columns; column++) {
      if (weight[column] === 0) continue;
      const posterior: Suspect[] = [];
      for (const cell of cellsIn[column]) {
        const group = block.group[cell];
        const perPrior = block.likelihood[cell] / evidence[column];
        for (const node of members.order.subarray(
          members.offsets[group],
          members.offsets[group + 1],
        )) {
          if (prior[node] > 0) posterior.push({ node, probability: prior[node] * perPrior });
        }
      }
      for (const { observation, scale } of block.observationsOf(column)) {
        const probability = (weight[column] / transactions) * (scale / block.scale[column]);
        const entropy = entropyBits[column];
        visit({ ...observation, probability, entropy, suspects: suspects[column] }, posterior);
      }
      afterColumn?.(weight[column]);
    }
  });
}

/**
 * The weight of all that is listed, at a small part of the listing's cost. It follows the time
 * better than columns do, since one column can stand for thousands of observations.
 */
export function weighListing(view: View, measure: Settings['entropy']): number {
  let total = 0;
  for (let part = 0; part < view.parts; part++) {
    view.forEachBlock(part, (block) => {
      total += sum(posteriorsOf(block, measure).weight.subarray(0, block.columns));
    });
  }
  return total;
}
