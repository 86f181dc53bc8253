import { expect, test } from 'vitest';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { createRandom, shuffle } from '../../src/engine/random';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { sweepOf } from '../../src/engine/sweeps/presets/preset';
import { sampleEnds } from '../../src/engine/sybils/ends';
import { greedyChannels } from '../../src/engine/sybils/greedy';
import { Prospects } from '../../src/engine/sybils/prospects';
import { runSweep } from '../../src/workers/jobs/sweep';
import { attack, generated, pool } from './support';

const GREEDY = { ...DEFAULT_SETTINGS, cost: 'hops', sybils: 1, sybilTargets: 'greedy' };

/** Stars whose hubs make a chain. By the attribute `rate`, only one leaf of the last star sends. */
function chainOfStars(leavesByStar) {
  const builder = new TopologyBuilder();
  const add = (id, rate) => {
    const node = builder.node(id);
    builder.setAttribute(node, 'rate', rate);
    return node;
  };
  let last = null;
  leavesByStar.forEach((leaves, star) => {
    const hub = add(`hub${star}`, 0);
    if (last !== null) builder.edge(last, hub, { twoWay: true });
    for (let leaf = 0; leaf < leaves; leaf++) {
      const isPayer = star === leavesByStar.length - 1 && leaf === 0;
      builder.edge(hub, add(`leaf${star}.${leaf}`, Number(isPayer)), { twoWay: true });
    }
    last = hub;
  });
  return builder.build().topology;
}

const peersOf = (topology, settings, mostEnds) =>
  [...greedyChannels(topology, { settings, adversaries: [] }, mostEnds)].map(({ peer }) => peer);

test('on a network too large to score whole, a Sybil still joins the two largest crowds', () => {
  const topology = chainOfStars([1500, 10, 10, 1000, 10, 400]);
  expect(peersOf(topology, { ...GREEDY, sybilLinks: 2 })).toEqual(['hub0', 'hub3']);
});

test('a sample does not miss the one node that sends', () => {
  const topology = chainOfStars([150, 10, 10, 10, 100, 10, 40]);
  for (const seed of [1, 2, 3]) {
    const settings = { ...GREEDY, sybilLinks: 2, prior: 'rate', seed };
    expect(peersOf(topology, settings, 10)).toEqual(['hub0', 'leaf6.0']);
  }
});

test('an end that stands for four wins all their payments for a neighbour, and a quarter for itself', () => {
  const counts = (...cost) => ({ cost, routes: [1, 1, 1], unseen: [1, 1, 1] });
  // Node 0 pays node 2 at a cost of 9. Through the Sybil it is 1 + 1, or by way of node 1, 2 + 1.
  const end = { root: 0, weight: 4, ownShare: 0.25 };
  const prospects = new Prospects(end, counts(0, 1, 9), () => 4, counts(1, 2, Infinity), Infinity);
  const gains = new Float64Array(3);
  prospects.addGains(counts(10, 9, 1), counts(10, 9, 1), gains);
  expect([...gains]).toEqual([1, 4, 0]);
});

test('a sweep takes one search further cell by cell, and finds what separate ones do', async () => {
  const topology = generated('scale-free:80:2');
  const changes = { sybils: 1, sybilTargets: 'greedy' };
  const links = [6, 2, 4];
  const sweep = sweepOf(
    { network: 'towns', adversaries: 'none', ...changes },
    { sybilLinks: links },
  );
  const opened = [];
  const outcomes = await runSweep(pool, sweep, {
    open: async () => ({ topology }),
    onProgress: ({ doing }) =>
      opened.push(...(/channels: (\d+ of \d+)/.exec(doing)?.slice(1) ?? [])),
  });
  expect(opened).toEqual(['1 of 2', '2 of 2', '3 of 4', '4 of 4', '5 of 6', '6 of 6']);
  for (const [at, sybilLinks] of links.entries()) {
    const settings = { ...sweep.scenario.settings, sybilLinks };
    const alone = await attack(generated('scale-free:80:2'), settings);
    expect(outcomes[at].analysis.intercepted).toBe(alone.intercepted);
  }
});

test('a large sweep’s first box is estimated before the full search, which then replaces it', async () => {
  const topology = generated('balanced:1100:3');
  const sweep = sweepOf(
    { network: 'towns', adversaries: 'none', sybils: 1, sybilTargets: 'greedy' },
    { sybilLinks: [2] },
  );
  const events = [];
  const [outcome] = await runSweep(pool, sweep, {
    open: async () => ({ topology }),
    onProgress: ({ doing, outcomes }) => /2 of 2/.test(doing) && events.push(outcomes[0]?.status),
  });
  expect(events).toEqual([undefined, 'estimate']);
  const alone = await attack(generated('balanced:1100:3'), {
    ...sweep.scenario.settings,
    sybilLinks: 2,
  });
  expect(outcome).toMatchObject({ status: 'done', analysis: { intercepted: alone.intercepted } });
});

test('over many samples, every end stands for its own share of the weight', () => {
  const weights = Float64Array.from({ length: 200 }, (_, node) => (node < 2 ? 300 : node % 4));
  const sums = new Float64Array(4);
  let heavy = 0;
  for (let seed = 0; seed < 500; seed++) {
    const shuffled = shuffle([...weights.keys()], createRandom(seed));
    for (const { root, weight } of sampleEnds(shuffled, weights, 40)) {
      if (root < 2) heavy += weight / 2;
      else sums[root % 4] += weight / (root % 4 < 2 ? 49 : 50);
    }
  }
  sums.forEach((sum, weight) => {
    expect((300 * sum) / heavy).toBeCloseTo(weight, 0.7);
  });
});
