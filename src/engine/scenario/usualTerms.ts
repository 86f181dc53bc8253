import { bucketBy } from '../arrays';
import type { EdgeField, EdgeValues } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';

const PRICE_FIELDS: EdgeField[] = ['weight', 'baseFeeMsat', 'feePpm', 'timelockBlocks'];

/**
 * What each node, by id, would charge on a new channel: the medians of its usable edges. `middle`
 * says which of two middle values counts.
 */
export function usualTermsIn(graph: Graph, middle: 'lower' | 'higher') {
  const { topology, arcOfEdge, tails, indexOfId, nodeCount } = graph;
  const tailOfDirection = arcOfEdge.map((arc) => (arc < 0 ? -1 : tails[arc]));
  const { offsets, order } = bucketBy(tailOfDirection, nodeCount);
  const known = new Map<string, EdgeValues>();

  const mediansOf = (node: number) => {
    const terms: EdgeValues = {};
    for (const field of PRICE_FIELDS) {
      const values: number[] = [];
      for (let i = offsets[node]; i < offsets[node + 1]; i++) {
        const value = topology.fields[field]?.[order[i] >> 1] ?? Number.NaN;
        if (Number.isFinite(value)) values.push(value);
      }
      const rank = (values.length - (middle === 'lower' ? 1 : 0)) >> 1;
      if (values.length > 0) terms[field] = values.sort((a, b) => a - b)[rank];
    }
    return terms;
  };
  return (id: string): EdgeValues => {
    const terms = known.get(id) ?? mediansOf(indexOfId.get(id) as number);
    known.set(id, terms);
    return terms;
  };
}
