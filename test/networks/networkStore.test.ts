import { afterAll, expect, test, vi } from 'vitest';
import { followNetwork, useNetwork } from '../../src/ui/panels/network/networkStore';
import { changeScenario, changeSettings, useScenario } from '../../src/ui/workspace/scenarioStore';
import { topologyOf } from '../support/topologies';

vi.mock('../../src/ui/panels/network/dropsAndPastes', () => ({
  watchDropsAndPastes: () => vi.fn(),
}));
vi.mock('../../src/workers/pool/browserPool', async () => ({
  createBrowserPool: (await import('../support/localPool')).createLocalPool,
}));

afterAll(followNetwork());

const shown = () => useNetwork.getState().loaded?.topology;
const settled = () => vi.waitUntil(() => !useNetwork.getState().layingOut && shown(), 60_000);
const generate = (spec) => changeScenario({ network: { kind: 'generated', spec } });

test('an older network is never shown for a newer one', async () => {
  await settled();
  generate('k-out:3000:8');
  expect(useNetwork.getState()).toMatchObject({ loaded: null, positions: null });
  const topology = topologyOf([['a', 'b']]);
  changeScenario({ network: { kind: 'custom', name: 'pair', topology, positions: null } });
  expect(shown()).toBe(topology);
  expect(await settled()).toBe(topology);
  expect(useNetwork.getState().positions.length).toBe(4);
});

test('the seed reloads only a network that uses it, and undo finds the same one again', async () => {
  generate('ring:9');
  const ring = await settled();
  changeSettings({ seed: 2 });
  expect(shown()).toBe(ring);

  generate('random:20:3');
  const random = await settled();
  const { positions } = useNetwork.getState();
  changeSettings({ seed: 3 });
  expect(await settled()).not.toEqual(random);
  useScenario.temporal.getState().undo();
  expect(shown()).toBe(random);
  expect(useNetwork.getState().positions).toBe(positions);
});

test('a network that cannot be loaded leaves its message', async () => {
  changeScenario({ network: { kind: 'teaching', name: 'nowhere' } });
  expect(await vi.waitUntil(() => useNetwork.getState().error)).toContain('"nowhere"');
  expect(shown()).toBeUndefined();
});
