import type { View } from '../model/view';
import type { Settings } from '../schemes/settings';
import { posteriorsOf } from './posteriors';

/** Indexed like the topology's nodes. NaN where a node sends nothing, or none of it is seen. */
export interface Exposure {
  /** The weight of the node's transactions, which is 0 where it sends nothing. */
  sent: Float64Array;
  /** The share of the node's transactions that are intercepted. */
  intercepted: Float64Array;
  /** The share of the node's transactions for which it is the only suspect. */
  named: Float64Array;
  /** The mean probability that the adversaries put on it; an unseen transaction counts as 0. */
  suspicion: Float64Array;
  /** The mean entropy of those intercepted. */
  meanBits: Float64Array;
}

/** Per node, sums over the weight of its own intercepted transactions. Parts add up. */
export interface ExposureSums {
  seen: Float64Array;
  named: Float64Array;
  /** Weight times the node's own posterior. */
  blamed: Float64Array;
  /** Weight times entropy. */
  bits: Float64Array;
}

export function exposureSums(view: View, part: number, measure: Settings['entropy']): ExposureSums {
  const [seen, named, blamed, bits] = [0, 1, 2, 3].map(() => new Float64Array(view.sent.length));
  view.forEachBlock(part, (block) => {
    const posteriors = posteriorsOf(block, measure);
    const { cells, group, column, scale, groups } = block;
    const { entropyBits, suspects, evidence } = posteriors;
    const likelihood = block.actual ?? block.likelihood;
    // A run of cells from one group is summed first, then handed to its members once.
    for (let cell = 0; cell < cells; ) {
      const row = group[cell];
      let rowSeen = 0;
      let rowNamed = 0;
      let rowBlamed = 0;
      let rowBits = 0;
      for (; cell < cells && group[cell] === row; cell++) {
        for (let at = column[cell], end = block.endOf(cell); at < end; at++) {
          const weight = likelihood[cell] * scale[at];
          rowSeen += weight;
          rowBlamed += (weight * block.likelihood[cell]) / evidence[at];
          rowBits += weight * entropyBits[at];
          if (suspects[at] === 1) rowNamed += weight;
        }
      }
      for (let i = groups.members.offsets[row]; i < groups.members.offsets[row + 1]; i++) {
        const node = groups.members.order[i];
        seen[node] += groups.prior[node] * rowSeen;
        named[node] += groups.prior[node] * rowNamed;
        blamed[node] += groups.prior[node] ** 2 * rowBlamed;
        bits[node] += groups.prior[node] * rowBits;
      }
    }
  });
  return { seen, named, blamed, bits };
}
