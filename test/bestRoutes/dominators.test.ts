import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bucketBy } from '../../src/engine/arrays';
import { successorsOf } from '../../src/engine/graph/digraph';
import { Dominators } from '../../src/engine/schemes/lightning/bestRoutes/dominators';
import { networkOf } from './support';

function reachedWithout(graph, root, removed) {
  const reached = new Set(root === removed ? [] : [root]);
  for (const node of reached) {
    for (const next of successorsOf(graph, node)) if (next !== removed) reached.add(next);
  }
  return reached;
}

test('a node dominates exactly those that its removal cuts off', () => {
  const arcs = fc.array(fc.tuple(fc.nat(19), fc.nat(19)), {
    minLength: 20,
    maxLength: 60,
    size: 'max',
  });
  fc.assert(
    fc.property(arcs, (pairs) => {
      const { graph } = networkOf(20, pairs);
      const dominators = new Dominators(graph, bucketBy(graph.heads, 20));
      for (const root of [0, 1]) {
        dominators.from(root);
        const all = [...reachedWithout(graph, root, -1)];
        for (const gate of all) {
          const left = reachedWithout(graph, root, gate);
          const dominated = all.filter((node) => dominators.dominates(gate, node));
          expect(dominated).toEqual(all.filter((node) => !left.has(node)));
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
