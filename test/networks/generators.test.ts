import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sum } from '../../src/engine/arrays';
import { InputError } from '../../src/engine/errors';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import {
  defaultSpec,
  formatSpec,
  GENERATORS,
  generate,
  parseSpec,
} from '../../src/engine/networks/generators';

const make = (spec, seed = 1) => generate(parseSpec(spec), seed).topology;
const degrees = (spec) => [...usableGraph(make(spec), 1).degree].sort((a, b) => a - b);

describe.each(Object.keys(GENERATORS))('%s', (name) => {
  const { size, parameters, seeded } = GENERATORS[name];

  test('makes a simple graph of the size it announces', () => {
    const sizes = fc.integer({ min: 3, max: 25 });
    fc.assert(
      fc.property(sizes, sizes, fc.nat(), (nodes, other, seed) => {
        const values = [nodes, 1 + (other % (nodes - 1)), 1].slice(
          0,
          Object.keys(parameters).length,
        );
        const { topology, positions } = generate(parseSpec(formatSpec({ name, values })), seed);
        expect({ nodes: topology.ids.length, edges: topology.source.length }).toEqual(size(values));
        const arcs = topology.source.length + sum(topology.twoWay);
        expect(usableGraph(topology, 1).heads.length).toBe(arcs);
        expect(positions?.length).toBe(seeded ? undefined : 2 * topology.ids.length);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('depends on the seed only if it says so', () => {
    const spec = formatSpec(defaultSpec(name));
    expect(make(spec, 1)).toEqual(make(spec, 1));
    expect(
      make(spec, 1).source.join() + make(spec, 1).target.join() !==
        make(spec, 2).source.join() + make(spec, 2).target.join(),
    ).toBe(seeded);
  });
});

test('regular shapes have their degrees', () => {
  expect(degrees('ring:5')).toEqual([2, 2, 2, 2, 2]);
  expect(degrees('star:4')).toEqual([1, 1, 1, 3]);
  expect(degrees('complete:4')).toEqual([3, 3, 3, 3]);
  expect(degrees('grid:3')).toEqual([2, 2, 2, 2, 3, 3, 3, 3, 4]);
});

test('in k-out each node picks exactly k others, one way', () => {
  const { offsets } = usableGraph(make('k-out:50:8'), 1);
  expect([...offsets]).toEqual(Array.from({ length: 51 }, (_, node) => 8 * node));
});

test('a random graph joins every pair equally often', () => {
  const counts = new Map();
  for (let seed = 0; seed < 3000; seed++) {
    const { source, target } = make('random:5:1.2', seed);
    for (const [edge, from] of source.entries()) {
      const pair = `${from}-${target[edge]}`;
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  }
  expect(counts.size).toBe(10);
  for (const count of counts.values()) expect(Math.abs(count - 900)).toBeLessThan(100);
});

test('a scale-free graph grows hubs, and a balanced one does not', () => {
  expect(degrees('scale-free:3000:2').at(-1)).toBeGreaterThan(60);
  expect(degrees('balanced:3000:4').at(-1)).toBeLessThan(20);
  const fees = make('balanced:3000:4').fields.baseFeeMsat;
  expect(Math.abs(sum(fees) / fees.length - 1000)).toBeLessThan(30);
});

test.each([
  ['torus:4', 'There is no generator "torus". Use one of ring:N, k-out:N:K'],
  ['constructor:4', 'There is no generator'],
  ['k-out:10', '"k-out:10" must be written k-out:N:K, as in k-out:1000:8.'],
  ['ring:2.5', 'Nodes must be a whole number from 3'],
  ['k-out:10:10', 'Out-degree can be at most 9 with 10 nodes, not 10.'],
  ['complete:60000', 'more than 1,200,000 edges'],
  ['grid:60000', 'more than 60,000 nodes'],
])('%s is refused before anything is built', (spec, message) => {
  expect(() => parseSpec(spec)).toThrow(InputError);
  expect(() => parseSpec(spec)).toThrow(message);
});
