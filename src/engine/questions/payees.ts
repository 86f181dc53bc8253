import { sum } from '../arrays';
import type { View } from '../model/view';
import type { NodeFigures } from './nodeReport';

/** How the payments between a node and one other fare. Shares are of those payments. */
export interface Payee {
  node: string;
  /** Null where the model has no such payment, and `why` then says why. */
  figures: NodeFigures | null;
  why?: 'itself' | 'no route';
  /** Set for an adversary. It relays none of its own payments, so only the others watch them. */
  takenAsHonest?: true;
}

/** More would no longer be "a few", and each takes a pass over an entry's routes. */
export const MAX_PAYEES = 50;

/**
 * `payments` holds only those that are asked about, and tells what the adversaries see of them.
 * They judge each sighting by `everyone`, since they do not know whom the node pays.
 */
export function payeeFigures(everyone: View, payments: View, node: number): NodeFigures | null {
  const sent = payments.sent[node];
  if (sent === 0) return null;
  const figures = { intercepted: 0, named: 0, suspicion: 0 };
  for (let part = 0; part < payments.parts; part++) {
    payments.forEachBlock(part, (block) => {
      for (let cell = 0; cell < block.cells; cell++) {
        const perScale = (block.likelihood[cell] * block.groups.prior[node]) / sent;
        for (let column = block.column[cell]; column < block.endOf(cell); column++) {
          for (const { observation, scale } of block.observationsOf(column)) {
            const share = perScale * scale;
            const weights = everyone.jointWeights(observation);
            const isAlone = weights.every((weight, other) => weight === 0 || other === node);
            figures.intercepted += share;
            figures.suspicion += (share * weights[node]) / sum(weights);
            if (isAlone) figures.named += share;
          }
        }
      }
    });
  }
  return figures;
}
