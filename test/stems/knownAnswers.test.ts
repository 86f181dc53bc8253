import { expect, test } from 'vitest';
import { posteriorOf, rankObservations } from '../../src/engine/analysis/observations';
import { randomNodes } from '../../src/engine/analysis/placement';
import { summarize, Tally } from '../../src/engine/analysis/tally';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import cases from '../known-answers/routing.json';
import { topologyOf } from '../support/topologies';
import { graphFrom, kOutPairs, marks, modelFor, ringPairs } from './support';

test.each(cases.filter(({ options }) => options.scheme !== 'lightning'))('$name', (known) => {
  const { expected, options } = known;
  const graph = usableGraph(topologyOf(known.edges), 1);
  const node = (id) => graph.indexOfId.get(id);
  const model = modelFor(graph, { ...options, maxHops: options['max-hops'] ?? 11 });
  const view = model.against(marks(graph, known.adversaries.map(node)));
  const summary = summarize(view);
  expect(summary.intercepted).toBeCloseTo(expected.intercepted, 8);
  if (expected.entropy === null) expect(summary.entropy).toBeNull();
  else expect(summary.identified).toBeCloseTo(expected.identified, 8);
  for (const [name, bits] of Object.entries(expected.entropy ?? {})) {
    expect(summary.entropy[name]).toBeCloseTo(bits, name === 'mean' ? 8 : 3);
  }
  const ranked = rankObservations({ graph, view }, 0, 'shannon', { limit: 1000 });
  expect(ranked).toHaveLength(expected.observations.length);
  for (const { predecessor, first, probability, entropy, posterior } of expected.observations) {
    const ours = ranked.find((o) => o.predecessor === node(predecessor) && o.first === node(first));
    expect(ours.probability).toBeCloseTo(probability, 8);
    expect(ours.entropy).toBeCloseTo(entropy, 8);
    const suspects = posteriorOf(view, ours);
    expect(suspects).toHaveLength(Object.keys(posterior).length);
    for (const { node, probability } of suspects) {
      expect(probability).toBeCloseTo(posterior[graph.ids[node]], 8);
    }
  }
});

test.each([
  ['dandelion', 1000, 0.01, {}, 4.69, 0.092],
  ['dandelion', 1000, 0.15, {}, 2.96, 0.64],
  ['dandelion', 1000, 0.2, {}, 2.56, 0.715],
  ['dandelion', 5000, 0.01, {}, 4.69, 0.092],
  ['dandelion++', 1000, 0.01, {}, 8.6, 0.091],
  ['dandelion++', 5000, 0.01, {}, 9.9, 0.094],
  ['dandelion++', 1000, 0.1, {}, 7.0, 0.525],
  ['dandelion++', 1000, 0.2, {}, 5.25, 0.72],
  ['dandelion++', 1000, 0.1, { successors: 8 }, 8.1, 0.52],
  ['dandelion++', 1000, 0.01, { loops: 'cut' }, 7.4, 0.069],
  ['dandelion++', 5000, 0.01, { loops: 'cut' }, 7.8, 0.061],
  ['dandelion++', 1000, 0.1, { loops: 'cut' }, 6.3, 0.48],
  ['dandelion++', 1000, 0.2, { loops: 'cut' }, 5.1, 0.685],
])('%s, %i nodes, share %f, %o: median %f', (scheme, nodes, share, options, median, seen) => {
  const graph = graphFrom(scheme === 'dandelion' ? ringPairs(nodes) : kOutPairs(nodes, 8));
  const model = modelFor(graph, { scheme, ...options });
  const tally = new Tally('shannon');
  for (let placement = 0; placement < (nodes > 1000 || options.successors ? 8 : 40); placement++) {
    const view = model.against(marks(graph, randomNodes(nodes, share * nodes, 1, placement)));
    for (let part = 0; part < view.parts; part++) tally.addPart(view, part);
  }
  const { entropy, intercepted } = tally.summary();
  expect(Math.abs(entropy.median - median)).toBeLessThan(0.2);
  expect(Math.abs(intercepted - seen)).toBeLessThan(0.02);
});
