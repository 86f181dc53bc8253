import { expect, test } from 'vitest';
import { study } from '../../src/engine/analysis/study';
import { sum } from '../../src/engine/arrays';
import { priorWeights } from '../../src/engine/graph/prior';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { growTopology } from '../../src/engine/scenario/additions';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { graphOf } from '../../src/engine/schemes/graphOf';
import { arcCosts } from '../../src/engine/schemes/lightning/costs/arcCosts';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';
import { slowPayments, slowView } from './slowLightning';

/** A hub with four peers, of which a and b know each other. */
function star() {
  const builder = new TopologyBuilder();
  const channel = (from, to, feePpm, timelockBlocks) => {
    const values = { twoWay: true, feePpm, timelockBlocks, capacitySat: 1e6 };
    builder.edge(builder.node(from), builder.node(to), values);
  };
  channel('hub', 'a', 10, 144);
  channel('hub', 'b', 20, 80);
  channel('hub', 'c', 30, 40);
  channel('hub', 'd', 40, 18);
  channel('a', 'b', 5, 34);
  return builder.build().topology;
}
const settingsWith = (changes) => ({ ...DEFAULT_SETTINGS, ...changes });
const atHub = [{ kind: 'wallet', host: 'hub' }];
const LINE = 'source,target\na,b\nb,c\nc,d';

test('a wallet has one channel, with the lower medians of its host and no limit', () => {
  const { ids, twoWay, fields } = growTopology(star(), atHub, DEFAULT_SETTINGS);
  expect(ids.slice(5)).toEqual(['wallet:hub']);
  const { feePpm, timelockBlocks, capacitySat } = fields;
  expect(
    [twoWay, feePpm, timelockBlocks, capacitySat].map((column) => [...column.slice(5)]),
  ).toEqual([[1], [20], [40], [Number.NaN]]);
});

test('wallets spread by seed, in proportion to degree, over nodes with two neighbours', () => {
  const hostsOf = (seed) => {
    const { ids, source } = growTopology(star(), [], settingsWith({ wallets: 4000, seed }));
    return Array.from(source.slice(5), (host) => ids[host]);
  };
  const hosts = hostsOf(1);
  const share = (id) => hosts.filter((host) => host === id).length / 4000;
  for (const [id, degree] of Object.entries({ hub: 4, a: 2, b: 2 })) {
    expect(Math.abs(share(id) - degree / 8)).toBeLessThan(0.03);
  }
  expect(share('c') + share('d')).toBe(0);
  expect(hostsOf(1)).toEqual(hosts);
  expect(hostsOf(2)).not.toEqual(hosts);
});

test('wallets are added once, and only under Lightning', () => {
  const settings = settingsWith({ wallets: 3 });
  const grown = growTopology(star(), [], settings);
  expect(
    growTopology(grown, [{ kind: 'channel', between: ['c', 'd'] }], settings).ids,
  ).toHaveLength(8);
  expect(growTopology(star(), [], { ...settings, scheme: 'dandelion' }).ids).toHaveLength(5);
});

test('a wallet weighs the median node, and leaves its host as it was', () => {
  const graph = graphOf(growTopology(star(), atHub, DEFAULT_SETTINGS), DEFAULT_SETTINGS);
  expect(graph.ids).toEqual(['a', 'b', 'c', 'd', 'hub', 'wallet:hub']);
  expect([...priorWeights(graph, 'degree')]).toEqual([2, 2, 1, 1, 4, 2]);
  expect(priorWeights(graph, 'capacity')[5]).toBe(2e6);
});

test("unannounced channels do not move Core Lightning's medians", () => {
  const costOfFirstArc = (wallets) => {
    const settings = settingsWith({ cost: 'cln', wallets });
    return arcCosts(graphOf(growTopology(star(), [], settings), settings), 'cln', 1e4).costs[0];
  };
  expect(costOfFirstArc(50)).toBe(costOfFirstArc(0));
});

test.each([
  { about: 'sender', timelock: 'hidden' },
  { about: 'recipient', timelock: 'seen', padding: 0 },
  { about: 'recipient', timelock: 'seen', padding: 50, cost: 'eclair', routes: 3 },
  { about: 'sender', timelock: 'seen', padding: 20, cost: 'eclair', routes: 2 },
])('with wallets and both priors, %j agrees with listing every path', (changes) => {
  const settings = settingsWith({
    wallets: 7,
    prior: 'degree',
    recipientPrior: 'capacity',
    ...changes,
  });
  const { graph, view } = study(growTopology(star(), [], settings), {
    settings,
    adversaries: ['a'],
  });
  const priors = {
    senders: priorWeights(graph, 'degree'),
    recipients: priorWeights(graph, 'capacity'),
  };
  const isAdversary = graph.ids.map((id) => id === 'a');
  const { observations } = slowView(slowPayments(graph, settings), priors, isAdversary, settings);
  expect(observations.size).toBeGreaterThan(0);
  for (const { observation, weights } of observations.values()) {
    const gaps = view
      .jointWeights(observation)
      .map((weight, node) => Math.abs(weight - weights[node]));
    expect(sum(gaps) / sum(weights)).toBeLessThan(1e-9);
  }
});

test('a scenario keeps its wallet', () => {
  const scenario = { ...FIRST_SCENARIO, additions: atHub };
  expect(scenarioFromJson(scenarioToJson(scenario)).additions).toEqual(atHub);
});

test.each(['degree:5%', 'betweenness:3', 'random:5%', 'greedy:2'])(
  '%s chooses among the nodes as they were',
  (rule) => {
    const asked = ['analyze', '--generate', 'scale-free:60:2', '--adversaries', rule];
    const [[without], [crowded]] = [[], ['--wallets', '300']].map((more) =>
      anonscopeJson(...asked, ...more),
    );
    expect(crowded).toMatchObject({ nodes: 360, adversaries: without.adversaries });
  },
);

test('node and linked report on a wallet', () => {
  const asked = [scratchFile('line.csv', LINE), '--wallet-of', 'a', '--adversaries', 'b'];
  // It pays a, c and d. Those to c and d pass b, and could as well be from a.
  const [report] = anonscopeJson('node', ...asked);
  expect(report).toMatchObject({ node: 'wallet:a', named: 0, entropy: { median: 1 } });
  expect(report.intercepted).toBeCloseTo(2 / 3, 12);
  expect(anonscope('node', ...asked).stdout).toContain('provider, a, knows of every payment');
  expect(anonscopeJson('linked', ...asked)[0].steps.at(-1).entropy.mean).toBeCloseTo(1, 9);
  expect(anonscope('linked', ...asked).stdout).toContain('payments, the wallet is named 0%');
  expect(anonscope('node', asked[0], '--node', 'a').stdout).toMatch(/upper\s+bound/);
});

test('wallets and the recipient prior can be swept', () => {
  const asked = ['--generate', 'scale-free:40:2', '--adversaries', 'degree:2'];
  const axes = ['--vary', 'wallets=0,100', '--series', 'recipient-prior=uniform,degree'];
  const swept = anonscope('sweep', ...asked, ...axes, '--json').stdout;
  for (const flags of [
    [],
    ['--wallets', '100'],
    ['--wallets', '100', '--recipient-prior', 'degree'],
  ]) {
    const [{ intercepted }] = anonscopeJson('analyze', ...asked, ...flags);
    expect(swept).toContain(String(intercepted).slice(0, 10));
  }
});

test.each([
  [['--wallet-of', 'a', '--node', 'c'], /not both/],
  [['--wallet-of', 'nobody'], /nobody/],
  [['--wallet-of', 'a', '--scheme', 'dandelion'], /belong to Lightning/],
  [['--wallet-of', 'a', '--suggest'], /none to suggest/],
  [[], /--wallet-of/],
])('node %j is refused', (flags, message) => {
  const { status, stderr } = anonscope('node', scratchFile('line.csv', LINE), ...flags);
  expect(status).not.toBe(0);
  expect(stderr).toMatch(message);
});
