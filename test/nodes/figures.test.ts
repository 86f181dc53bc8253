import { expect, test } from 'vitest';
import { sum } from '../../src/engine/arrays';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { generate, parseSpec } from '../../src/engine/networks/generators';
import { participationOf } from '../../src/engine/nodes/overview';
import { graphOf, obstaclesOf } from '../../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { analyze } from '../../src/workers/jobs/analyze';
import { measureExposure } from '../../src/workers/jobs/inspect';
import { measureGain, measureRelays } from '../../src/workers/jobs/nodeFigures';
import { reportOnNode } from '../../src/workers/jobs/questions';
import { rankGroups } from '../../src/workers/jobs/rankGroups';
import { slowPayments, slowView } from '../lightning/slowLightning';
import { createLocalPool } from '../support/localPool';
import { smallSnapshot } from './support';

const pool = createLocalPool(2);
const network = (spec, seed = 1) => generate(parseSpec(spec), seed).topology;

test.each([1, 2, 3, 4, 5, 6])(
  'every figure matches a listing of all payments (seed %i)',
  async (seed) => {
    const topology = network('random:11:3', seed);
    const settings = {
      ...DEFAULT_SETTINGS,
      about: seed % 2 ? 'sender' : 'recipient',
      prior: seed > 3 ? 'degree' : 'uniform',
    };
    const graph = usableGraph(topology, 1);
    const payments = slowPayments(graph, settings);
    const recipients = graph.ids.map(() => 1);
    const priors = { senders: seed > 3 ? graph.degree : recipients, recipients };
    const slowly = (ids) => {
      const { sent, observations } = slowView(
        payments,
        priors,
        graph.ids.map((id) => ids.includes(id)),
        settings,
      );
      const seen = [...observations.values()].map(({ weights }) => weights);
      return { sent, seen, share: sum(seen.map(sum)) / sum(sent) };
    };
    const adversaries = graph.ids.slice(0, 2);
    const inspection = { topology, settings, adversaries };
    const exposure = await measureExposure(pool, inspection);
    const gain = await measureGain(pool, inspection, exposure);
    const relays = await measureRelays(pool, inspection);
    const { sent, seen, share } = slowly(adversaries);
    const bitsOf = (weights) =>
      -sum(weights.map((w) => w && (w / sum(weights)) * Math.log2(w / sum(weights))));
    graph.ids.forEach((id, node) => {
      const row = graph.topologyNode[node];
      expect(relays[row]).toBeCloseTo(slowly([id]).share, 9);
      if (adversaries.includes(id)) {
        expect([exposure.suspicion[row], gain[row]]).toEqual([NaN, NaN]);
        return;
      }
      const mean = (value) =>
        sum(seen.map((weights) => weights[node] * value(weights))) / sent[node];
      expect(gain[row]).toBeCloseTo(slowly([...adversaries, id]).share - share, 9);
      expect(exposure.intercepted[row]).toBeCloseTo(
        mean(() => 1),
        9,
      );
      expect(exposure.named[row]).toBeCloseTo(
        mean((weights) => +(weights.filter(Boolean).length === 1)),
        9,
      );
      expect(exposure.suspicion[row]).toBeCloseTo(
        mean((weights) => weights[node] / sum(weights)),
        9,
      );
      expect(exposure.meanBits[row] * exposure.intercepted[row] || 0).toBeCloseTo(mean(bitsOf), 9);
    });
  },
);

const SCHEMES = [
  { scheme: 'lightning', routes: 2, prior: 'degree' },
  { scheme: 'lightning', about: 'recipient', timelock: 'seen', padding: 2 },
  { scheme: 'dandelion' },
  { scheme: 'dandelion++' },
  { scheme: 'dandelion++', loops: 'cut', maxHops: 3 },
  { scheme: 'dandelion++', offline: 0.2, liveness: 'unknown' },
  { scheme: 'crowds' },
  { scheme: 'diffusion' },
];

test.each(SCHEMES)(
  'rows equal the report on each node, and whole analyses: %o',
  async (given) => {
    const topology = network('scale-free:14:2');
    const settings = { ...DEFAULT_SETTINGS, ...given };
    const adversaries = topology.ids.slice(0, 2);
    const inspection = { topology, settings, adversaries };
    const seenBy = async (ids) =>
      (await analyze(pool, { ...inspection, adversaries: ids })).intercepted;
    const exposure = await measureExposure(pool, inspection);
    const gain = await measureGain(pool, inspection, exposure);
    const relays = await measureRelays(pool, inspection);
    const rows = [...topology.ids.keys()].filter((row) => exposure.sent[row] > 0);
    expect(rows.length).toBeGreaterThan(8);
    for (const row of rows) {
      const report = await reportOnNode(pool, inspection, topology.ids[row]);
      for (const name of ['intercepted', 'named', 'suspicion']) {
        expect(exposure[name][row]).toBeCloseTo(report[name], 9);
      }
      if (report.entropy) expect(exposure.meanBits[row]).toBeCloseTo(report.entropy.mean, 6);
    }
    const now = await seenBy(adversaries);
    for (const row of given.scheme === 'diffusion' ? rows.slice(0, 1) : rows) {
      const id = topology.ids[row];
      expect(relays[row]).toBeCloseTo(await seenBy([id]), 6);
      expect(gain[row]).toBeCloseTo((await seenBy([...adversaries, id])) - now, 6);
    }
  },
  60_000,
);

test.each([{ scheme: 'lightning', prior: 'degree' }, { scheme: 'dandelion++' }])(
  'the groups that see most are those that analysing every group finds: %o',
  async (given) => {
    const topology = network('scale-free:60:2');
    const subject = { topology, settings: { ...DEFAULT_SETTINGS, ...given } };
    const groups = Array.from({ length: 30 }, (_, at) => ({
      members: Array.from({ length: 1 + (at % 6) }, (_, i) => (7 * at + 11 * i) % 60),
    }));
    const shares = [];
    for (const { members } of groups) {
      const adversaries = members.map((row) => topology.ids[row]);
      shares.push((await analyze(pool, { ...subject, adversaries })).intercepted);
    }
    for (const limit of [1, 4, 30]) {
      const ranked = await rankGroups(pool, subject, { groups, limit });
      const best = shares.toSorted((a, b) => b - a).slice(0, limit);
      expect(ranked.map((one) => one.intercepted)).toEqual(
        best.map((one) => expect.closeTo(one, 6)),
      );
    }
  },
);

test('rules choose among the nodes that take part', async () => {
  const topology = smallSnapshot();
  const chosenBy = async (adversaries) =>
    (await analyze(pool, { topology, settings: DEFAULT_SETTINGS, adversaries })).adversaries;
  expect(await chosenBy({ by: 'where', filter: 'alias=LNBiG*' })).toEqual(['a', 'b']);
  expect(await chosenBy({ by: 'where', filter: 'relays>0' })).toEqual(['a', 'd']);
  expect(await chosenBy({ by: 'capacity', count: 2 })).toEqual(['d', 'e']);
  await expect(chosenBy({ by: 'where', filter: 'named>0' })).rejects.toThrow(/depends on the adv/);
});

test('the overview accounts for every node and direction', () => {
  const topology = smallSnapshot();
  const settings = { ...DEFAULT_SETTINGS, cost: 'hops', amount: 300_000 };
  expect(participationOf(graphOf(topology, settings), obstaclesOf(topology, settings))).toEqual({
    nodes: 6,
    nodesTakingPart: 4,
    idleNodes: { disabled: 1, capacity: 1 },
    directions: 12,
    usableDirections: 6,
    unusableDirections: { disabled: 3, capacity: 3 },
  });
});
