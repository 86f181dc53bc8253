import { expect, test } from 'vitest';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { componentsOf } from '../../src/engine/layout/components';
import { makeLookalike } from '../../src/engine/networks/lookalike';
import { drawChannels, syntheticNetwork } from '../../src/engine/networks/synthetic';
import { loadNetwork } from '../../src/workers/jobs/loadNetwork';
import { createHost } from './host';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const shareOf = (values, wanted) =>
  values.filter((value) => value === wanted).length / values.length;

test.each([
  {
    nodes: 1200,
    leaves: 0.27,
    degrees: [4, 359],
    capacitySat: 50_000,
    policies: {
      baseFeeMsat: { 1000: 0.95 },
      feePpm: { 10: 0.6, 1: 0.36 },
      timelockBlocks: { 14: 0.62, 144: 0.37 },
    },
  },
  {
    nodes: 6000,
    leaves: 0.44,
    degrees: [2, 1087],
    capacitySat: 870_000,
    policies: {
      baseFeeMsat: { 1000: 0.55, 1: 0.12, 0: 0.08 },
      feePpm: { 1: 0.53 },
      timelockBlocks: { 40: 0.68, 144: 0.15 },
    },
  },
  {
    nodes: 15_000,
    leaves: 0.47,
    degrees: [2, 1668],
    capacitySat: 3_000_000,
    policies: {
      baseFeeMsat: { 0: 0.45, 1000: 0.41 },
      feePpm: { 1: 0.22, 0: 0.07 },
      timelockBlocks: { 80: 0.38, 144: 0.18, 40: 0.17 },
    },
  },
])('the shipped network of $nodes nodes has the shape of its year', async (shape) => {
  const name = `synthetic-${shape.nodes}`;
  const loaded = await loadNetwork(createHost(), { kind: 'synthetic', name }, 1);
  const { topology } = loaded;
  expect(loaded).toMatchObject({ synthetic: true, title: expect.stringContaining('Synthetic') });
  expect(loaded.positions.length).toBe(2 * shape.nodes);
  expect(new Set(topology.labels).size).toBe(shape.nodes);
  expect(componentsOf(topology).length).toBe(1);

  const { degree } = usableGraph(topology, 1);
  expect(degree.length).toBe(shape.nodes);
  expect(shareOf(degree, 1)).toBeCloseTo(shape.leaves, 2);
  expect([median(degree), Math.max(...degree)]).toEqual(shape.degrees);
  expect(median(topology.fields.capacitySat)).toBe(shape.capacitySat);
  for (const [field, shares] of Object.entries(shape.policies)) {
    for (const [value, share] of Object.entries(shares)) {
      expect(Math.abs(shareOf(topology.fields[field], Number(value)) - share)).toBeLessThan(0.01);
    }
  }

  const { topology: remade } = drawChannels(makeLookalike(syntheticNetwork(name)));
  expect(JSON.stringify(topology) === JSON.stringify(remade), 'the file is up to date').toBe(true);
});
