import { expect, test } from 'vitest';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { createRandom, randomIndex } from '../../src/engine/random';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { withSybils } from '../../src/engine/sybils/join';
import { analyze } from '../../src/workers/jobs/analyze';
import { arcsOf, attack, isSybil, pool } from './support';

/** Few prices, so that routes tie; some edges one-way, so that some pairs have no route. */
function randomNetwork(seed) {
  const random = createRandom(seed);
  const builder = new TopologyBuilder();
  for (let node = 0; node < 11; node++) {
    builder.setAttribute(builder.node(`n${node}`), 'rate', 1 + randomIndex(random, 4));
  }
  for (let edge = 1; edge < 15; edge++) {
    const from = edge < 11 ? edge : randomIndex(random, 11);
    builder.edge(from, randomIndex(random, Math.min(edge, 11)), {
      twoWay: random() < 0.8,
      baseFeeMsat: 1000 * randomIndex(random, 3),
      timelockBlocks: 40,
    });
  }
  return builder.build().topology;
}

const CASES = ['hops', 'paper', 'lnd'].flatMap((cost) => [1, 2, 3, 4].map((seed) => [cost, seed]));

test.each(CASES)(
  'under %s, each channel is the best of all tried in turn (%i)',
  async (cost, seed) => {
    const original = randomNetwork(seed);
    const prior = seed % 2 ? 'uniform' : 'rate';
    const changes = { cost, prior, sybils: 2, sybilLinks: 4, sybilTargets: 'greedy' };
    const settings = { ...DEFAULT_SETTINGS, ...changes };
    const seenWith = async (peers) => {
      const topology = withSybils(original, { settings, adversaries: [], placement: 0, peers });
      const result = await analyze(pool, { topology, settings, adversaries: [] });
      return result.intercepted * result.transactions;
    };
    const { topology, intercepted } = await attack(original, changes);
    expect(intercepted).toBeGreaterThan(0);
    const channels = arcsOf(topology).filter(([from]) => isSybil(from));
    expect(channels).toHaveLength(8);
    const peers = [[], []];
    for (const [at, [, peer]] of channels.entries()) {
      const sybil = at >> 2;
      const withPeer = (id) => seenWith(peers.with(sybil, [...peers[sybil], id]));
      const others = original.ids.filter((id) => !peers[sybil].includes(id));
      const best = Math.max(...(await Promise.all(others.map(withPeer))));
      expect(await withPeer(peer)).toBeCloseTo(best, 3);
      peers[sybil].push(peer);
    }
  },
);
