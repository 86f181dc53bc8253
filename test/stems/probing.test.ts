import { expect, test } from 'vitest';
import { randomNodes } from '../../src/engine/analysis/placement';
import { probePrivacyGraph } from '../../src/engine/probing/probing';
import { graphFrom, kOutPairs, marks, modelFor } from './support';

const graph = graphFrom(kOutPairs(1000, 8));
const defaults = { pf: 0.9, successors: 2, seed: 1, refinement: 'none' };
const probe = (options, adversaries = 100) =>
  probePrivacyGraph(graph, marks(graph, randomNodes(1000, adversaries, 1)), {
    ...defaults,
    ...options,
  });

test('the graph probed is the one that Dandelion++ uses', () => {
  const { truth, learned } = probe({ probes: 10 });
  expect(truth).toEqual(modelFor(graph, {}).privacyGraph);
  expect(learned.offsets).toEqual(truth.offsets);
});

test('without probes the guess is as good as chance, and with many it is right', () => {
  expect(probe({ probes: 0 }, 0).accuracy).toBeCloseTo(2 / 8, 1);
  expect(probe({ probes: 600 }).accuracy).toBeGreaterThan(0.995);
});

test('a successor is found about as often as it broadcasts a probe, or wins the draw', () => {
  const heard = 1 - (1 - 0.9 * 0.5 * 0.1) ** 30;
  const { hiddenAccuracy } = probe({ probes: 30 });
  expect(hiddenAccuracy).toBeGreaterThan(heard - 0.02);
  expect(hiddenAccuracy).toBeLessThan(heard + (1 - heard) / 4 + 0.02);
});

test('the refinements learn more from the same probes', () => {
  const plain = probe({ probes: 25 }).accuracy;
  expect(probe({ probes: 25, refinement: 'elimination' }).accuracy).toBeGreaterThan(plain);
  expect(probe({ probes: 25, refinement: 'second-hop' }).accuracy).toBeGreaterThan(plain + 0.05);
});

test('more than can be simulated is refused', () => {
  expect(() => probe({ probes: 1000, pf: 0.999 })).toThrow(/too many to simulate/);
});
