import { expect, test } from 'vitest';
import { grownPositions, originalOf } from '../../src/engine/graph/growth';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { formatSpec, generate, parseSpec } from '../../src/engine/networks/generators';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { conditionsOf } from '../../src/report/results/setup';
import { arcsOf, attack, generated, isSybil } from './support';

const peers = generated('k-out:60:4');
const SUPERNODE = { sybils: 1, sybilLinks: 'all' };

test.each(['dandelion', 'dandelion++', 'monero'])(
  'Sybils that only dial change nothing about the stems of %s',
  async (scheme) => {
    // Ids on both sides of the Sybils' own, since draws go in the order of ids.
    const named = { ...peers, ids: peers.ids.map((id) => `${'az'[id % 2]}${id}`) };
    const settings = { scheme, offline: 0.1 };
    const spies = ['a2', 'z7', 'a30'];
    const alone = await attack(named, settings, spies);
    const joined = await attack(named, { ...settings, sybils: 3, sybilLinks: 20 }, spies);
    expect(joined.adversaries).toEqual([...spies, 'sybil#1', 'sybil#2', 'sybil#3']);
    const tolerance = alone.sampled ? 1 : 6;
    expect(joined.intercepted).toBeCloseTo(alone.intercepted, tolerance);
    expect(joined.bestGuess).toBeCloseTo(alone.bestGuess, tolerance);
  },
);

test('against a supernode, Clover on a one-way ring follows its rules', async () => {
  const builder = new TopologyBuilder();
  const nodes = [...'abcde'].map((id) => builder.node(id));
  for (const node of nodes) builder.edge(node, (node + 1) % 5);
  // The first relay broadcasts with chance 0.2. Its only other inbound peer is the supernode.
  const result = await attack(builder.build().topology, { scheme: 'clover', ...SUPERNODE });
  expect(result.intercepted).toBeCloseTo(0.8, 9);
  expect(result.identified).toBeCloseTo(1, 9);
});

test.each(['random', 'degree'])('%s links go to that many honest nodes', async (sybilTargets) => {
  const hubs = generated('scale-free:40:2');
  const settings = { scheme: 'clover', sybils: 3, sybilLinks: 5, sybilTargets };
  const { topology, adversaries } = await attack(hubs, settings, { by: 'degree', count: 4 });
  const degreeOf = (id) => arcsOf(hubs).filter(([from]) => from === id).length;
  const byDegree = hubs.ids.map(degreeOf).sort((a, b) => b - a);
  for (const sybil of adversaries.filter(isSybil)) {
    const targets = arcsOf(topology).flatMap(([from, to]) => (from === sybil ? to : []));
    expect(new Set(targets).size).toBe(5);
    expect(targets.filter((id) => adversaries.includes(id))).toEqual([]);
    if (sybilTargets === 'degree') expect(targets.map(degreeOf)).toEqual(byDegree.slice(4, 9));
  }
  expect(arcsOf(topology).filter(([, to]) => isSybil(to))).toEqual([]);
});

test.each([
  ['k-out:500:8', 'dandelion++'],
  ['k-out:500:8', 'dandelion'],
  ['k-out:500:8', 'clover'],
  ['random:500:12', 'dandelion++'],
  ['random:500:12', 'clover'],
])('on %s under %s, a pull of 30% takes that share of first hops', async (spec, scheme) => {
  const original = generated(spec);
  const settings = { scheme, pf: 0, 'set.p': 1, sybils: 20, sybilLinks: 0, sybilPull: 0.3 };
  const { topology, intercepted } = await attack(original, settings);
  // 500 senders leave a standard error of at most 0.02.
  expect(Math.abs(intercepted - 0.3)).toBeLessThan(0.05);
  if (spec.startsWith('k-out')) {
    expect(Math.abs(arcsOf(topology).length - 4000)).toBeLessThan(25);
  }
  expect(originalOf(structuredClone(topology))).toEqual(original);
  expect(conditionsOf(topology, { ...DEFAULT_SETTINGS, ...settings })).toEqual([
    '20 Sybils join the network, pulling 30% of outbound connections.',
  ]);
});

test('a lone Sybil that pulls everything names every sender', async () => {
  const settings = { scheme: 'dandelion++', sybils: 1, sybilPull: 1 };
  expect(await attack(peers, settings)).toMatchObject({ intercepted: 1, identified: 1 });
});

test("a Sybil's channel is free at the least timelock, and its peer asks its medians", async () => {
  const builder = new TopologyBuilder();
  [10, 20, 30, 40].forEach((fee, leaf) => {
    const terms = { baseFeeMsat: fee, feePpm: 1, timelockBlocks: 50 - fee, capacitySat: 1e6 };
    builder.edge(builder.node('hub'), builder.node(`leaf${leaf}`), { twoWay: true, ...terms });
  });
  const settings = { sybils: 1, sybilLinks: 1, sybilTargets: 'degree' };
  const { topology } = await attack(builder.build().topology, settings);
  const added = (field) => [...topology.fields[field].slice(4)];
  expect(arcsOf(topology).slice(-2).map(String)).toEqual(['sybil#1,hub', 'hub,sybil#1']);
  expect(added('baseFeeMsat')).toEqual([0, 20]);
  expect(added('timelockBlocks')).toEqual([10, 20]);
  expect(added('capacitySat')).toEqual([Number.NaN, Number.NaN]);
});

test('supernodes are drawn clear of each other and of the hub', async () => {
  const { topology: star, positions } = generate(parseSpec('star:9'), 1);
  const { topology } = await attack(star, { ...SUPERNODE, sybils: 4 });
  const at = grownPositions(topology, positions);
  const gaps = [9, 10, 11, 12].flatMap((sybil) =>
    Array.from({ length: sybil }, (_, other) =>
      Math.hypot(at[2 * sybil] - at[2 * other], at[2 * sybil + 1] - at[2 * other + 1]),
    ),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(Math.hypot(at[2], at[3]) / 4);
});

test('impossible requests are refused', async () => {
  const greedy = { scheme: 'clover', sybils: 1, sybilTargets: 'greedy' };
  await expect(attack(peers, greedy)).rejects.toThrow('Clover has none');
  const crowd = { scheme: 'clover', sybils: 10_000, sybilLinks: 'all' };
  await expect(attack(generated('ring:200'), crowd)).rejects.toThrow('edges with its Sybils');
  expect(() => parseSpec('p2p:100:8:5%')).toThrow('more than 8 nodes must listen');
});

test('in p2p, everyone dials K of the nodes that listen', () => {
  const arcs = arcsOf(generated('p2p:200:4:10%'));
  expect(new Set(arcs.map(String)).size).toBe(800);
  expect(new Set(arcs.map(([, to]) => to)).size).toBe(20);
  expect(arcs.filter(([from, to]) => from === to)).toEqual([]);
  expect(generated(formatSpec(parseSpec('p2p:60:4:100%')))).toEqual(peers);
});
