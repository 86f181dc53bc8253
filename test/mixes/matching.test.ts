import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cheapestMatching, Row } from '../../src/engine/mixes/links/assignment';
import { LinkGraph } from '../../src/engine/mixes/links/linkGraph';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { permutations } from './support';

const square = (cell) =>
  fc.integer({ min: 1, max: 6 }).chain((size) => {
    const exactly = { minLength: size, maxLength: size };
    return fc.array(fc.array(cell, exactly), exactly);
  });

test('the cheapest matching is the cheapest of all permutations', () => {
  const property = fc.property(square(fc.integer({ min: -5, max: 9 })), (costs) => {
    const size = costs.length;
    const total = (inputs) => inputs.reduce((sum, input, j) => sum + costs[j][input], 0);
    const found = cheapestMatching(size, size, (output) => {
      const row = new Row(size);
      row.input.set([...costs.keys()]);
      row.value.set(costs[output]);
      return Object.assign(row, { count: size });
    });
    expect(new Set(found).size).toBe(size);
    expect(total(found)).toBe(Math.min(...permutations(size).map(total)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('pruning keeps exactly the links that some matching uses', () => {
  const property = fc.property(square(fc.nat(1)), fc.boolean(), (weights, isKnown) => {
    const names = weights.map((_, i) => `p${i}`);
    const round = { senders: names, receivers: names, weights, known: isKnown ? [[0, 0]] : [] };
    const trace = traceFromJson({ rounds: [{ senders: [], receivers: [] }, round] });
    const valid = permutations(names.length).filter(
      (inputs) => inputs.every((i, j) => weights[i][j] > 0) && (!isKnown || inputs[0] === 0),
    );
    if (valid.length === 0) {
      expect(() => new LinkGraph(trace)).toThrow('Round 1 has no possible matching');
      return;
    }
    const graph = new LinkGraph(trace);
    names.forEach((_, j) => {
      const { input, count } = graph.candidates(j);
      expect(new Set(input.subarray(0, count))).toEqual(new Set(valid.map((inputs) => inputs[j])));
    });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
