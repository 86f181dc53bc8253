import { describe, expect, test } from 'vitest';
import { sum } from '../../src/engine/arrays';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { changesBetween, differencesBetween } from '../../src/report/results/comparison';
import { analyze } from '../../src/workers/jobs/analyze';
import { linkTransactions, reportOnNode, suggestChannels } from '../../src/workers/jobs/questions';
import { slowPayments, slowView } from '../lightning/slowLightning';
import { createLocalPool } from '../support/localPool';
import { topologyOf } from '../support/topologies';

const pool = createLocalPool(2);
const network = (spec, seed = 1) => generate(parseSpec(spec), seed).topology;

function slowlyObserved({ topology, settings, adversaries }) {
  const graph = usableGraph(topology, 1);
  const isAdversary = graph.ids.map((id) => adversaries.includes(id));
  const prior = graph.ids.map(() => 1);
  const slow = slowView(
    slowPayments(graph, settings),
    { senders: prior, recipients: prior },
    isAdversary,
    settings,
  );
  return { graph, sent: slow.sent, seen: [...slow.observations.values()] };
}

function slowSuspicion(inspection, id) {
  const { graph, sent, seen } = slowlyObserved(inspection);
  const node = graph.indexOfId.get(id);
  return sum(seen.map(({ weights }) => weights[node] ** 2 / sum(weights))) / sent[node];
}

describe('the report on one node', () => {
  test.each([1, 2, 3, 4, 5, 6])('matches a listing of every payment (seed %i)', async (seed) => {
    const topology = network('random:11:3', seed);
    const settings = { ...DEFAULT_SETTINGS, about: seed % 2 ? 'sender' : 'recipient' };
    const { adversaries } = await analyze(pool, {
      topology,
      settings,
      adversaries: { by: 'degree', count: 2 },
    });
    const inspection = { topology, settings, adversaries };
    const { graph, sent, seen } = slowlyObserved(inspection);
    for (const [node, id] of [...graph.ids.entries()].filter(([node]) => sent[node] > 0)) {
      const report = await reportOnNode(pool, inspection, id);
      const mean = (value) => sum(seen.map((one) => one.weights[node] * value(one))) / sent[node];
      expect(report.intercepted).toBeCloseTo(
        mean(() => 1),
        9,
      );
      expect(report.named).toBeCloseTo(
        mean(({ weights }) => +(weights.filter(Boolean).length === 1)),
        9,
      );
      expect(report.suspicion).toBeCloseTo(slowSuspicion(inspection, id), 9);
      for (const { node: other, probability } of report.cover) {
        const blame = mean(({ weights }) => weights[graph.indexOfId.get(other)] / sum(weights));
        expect(probability).toBeCloseTo(blame / report.intercepted, 9);
      }
      for (const relay of report.relays) {
        const nearest = ({ observation }) =>
          graph.ids[seed % 2 ? observation.first : observation.last];
        expect(relay.intercepted).toBeCloseTo(
          mean((one) => +(nearest(one) === relay.node)),
          9,
        );
      }
    }
  });

  test('is refused for an adversary', async () => {
    const inspection = { topology: network('ring:6'), settings: DEFAULT_SETTINGS, adversaries: [] };
    const [id] = inspection.topology.ids;
    await expect(reportOnNode(pool, { ...inspection, adversaries: [id] }, id)).rejects.toThrow(
      /is an adversary/,
    );
  });
});

test('each suggested channel has the effect that opening it has, best first', async () => {
  const pairs = ['me spy', 'spy a', 'spy b', 'a b', 'b c', 'c d', 'd a', 'd e'].map((pair) =>
    pair.split(' '),
  );
  const twoWay = (links) =>
    topologyOf(
      links.flatMap(([a, b]) => [
        [a, b],
        [b, a],
      ]),
    );
  const inspection = { topology: twoWay(pairs), settings: DEFAULT_SETTINGS, adversaries: ['spy'] };
  const suggestions = await suggestChannels(pool, inspection, { node: 'me', count: 9 });
  expect(suggestions.map(({ peer }) => peer).sort()).toEqual(['a', 'b', 'c', 'd', 'e']);
  const expected = suggestions.map(({ peer }) =>
    slowSuspicion({ ...inspection, topology: twoWay([...pairs, ['me', peer]]) }, 'me'),
  );
  suggestions.forEach(({ report }, rank) => {
    expect(report.suspicion).toBeCloseTo(expected[rank], 9);
    expect(expected[rank]).toBeGreaterThanOrEqual((expected[rank - 1] ?? 0) - 1e-9);
  });
});

describe('linked transactions', () => {
  test.each(['unknown', 'known'])(
    'match an exact sum over pairs, with misses %s',
    async (missed) => {
      const topology = network('grid:3:3');
      const inspection = { topology, settings: DEFAULT_SETTINGS, adversaries: [topology.ids[4]] };
      const { sent, seen } = slowlyObserved(inspection);
      const outcomes = seen.map(({ weights }) => weights);
      const caught = sent.map((_, node) => sum(outcomes.map((weights) => weights[node])));
      if (missed === 'known') outcomes.push(sent.map((all, node) => all - caught[node]));
      const counted = missed === 'known' ? sent : caught;
      let exact = 0;
      for (const one of outcomes) {
        for (const other of outcomes) {
          const joint = counted.map((all, node) => (all ? (one[node] * other[node]) / all : 0));
          exact -=
            sum(joint.map((w) => (w > 0 ? w * Math.log2(w / sum(joint)) : 0))) / sum(counted);
        }
      }
      const { steps } = await linkTransactions(pool, inspection, {
        linked: 2,
        missed,
        trials: 4000,
      });
      expect(Math.abs(steps[1].entropy.mean - exact)).toBeLessThan(2 * steps[1].meanMargin);
      expect(steps[1].meanMargin).toBeLessThan(0.04);
    },
  );

  test('start from the single-transaction entropy of any scheme', async () => {
    const settings = { ...DEFAULT_SETTINGS, scheme: 'dandelion++' };
    const question = {
      topology: network('k-out:16:4'),
      settings,
      adversaries: { by: 'random', count: 4 },
    };
    const { adversaries, entropy } = await analyze(pool, question);
    const linked = { linked: 60, missed: 'unknown', trials: 100 };
    const { steps, halfNamed } = await linkTransactions(pool, { ...question, adversaries }, linked);
    expect(Math.abs(steps[0].entropy.mean - entropy.mean)).toBeLessThan(2 * steps[0].meanMargin);
    expect(steps[halfNamed.estimate - 1].named).toBeGreaterThanOrEqual(0.5);
    expect(steps[halfNamed.estimate - 2].named).toBeLessThan(0.5);
  });
});

test('a comparison says what changed and how the answer moved', async () => {
  const topology = topologyOf(
    ['ab', 'ba', 'bd', 'db', 'ac', 'ca', 'cd', 'dc'].map((pair) => [...pair]),
  );
  const side = async (settings, adversaries) => ({
    network: 'square',
    fingerprint: 'one',
    additions: [],
    conditions: [],
    settings,
    result: await analyze(pool, { topology, settings, adversaries }),
  });
  const before = await side(DEFAULT_SETTINGS, ['b']);
  const after = await side({ ...DEFAULT_SETTINGS, cost: 'hops' }, ['b', 'c']);
  expect(changesBetween(before, after)).toEqual([
    'Route cost: Automatic → Fewest hops',
    'Adversaries: 1 added',
  ]);
  const elsewhere = { ...before, fingerprint: 'another' };
  expect(changesBetween(before, elsewhere)).toEqual([
    'Network: square → a different one of that name',
  ]);
  const stems = {
    ...before,
    settings: { ...DEFAULT_SETTINGS, scheme: 'dandelion++', successors: 4 },
  };
  expect(changesBetween(before, stems)).toEqual([
    'Scheme: Lightning → Dandelion++',
    'Successors: 2 → 4',
  ]);
  expect(differencesBetween(before, after)).toEqual(
    expect.arrayContaining([
      'The share intercepted rises from 16.7% to 100%.',
      'Of those, median entropy stays at 0 bits.',
    ]),
  );
});
