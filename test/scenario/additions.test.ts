import { describe, expect, test } from 'vitest';
import { grow, grownPositions, originalOf } from '../../src/engine/graph/growth';
import {
  growTopology,
  idleAdditions,
  withoutPopulationsIn,
} from '../../src/engine/scenario/additions';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { analyze } from '../../src/workers/jobs/analyze';
import { createLocalPool } from '../support/localPool';
import { bothWays, topologyOf } from '../support/topologies';

const settings = DEFAULT_SETTINGS;
const channel = (...between) => ({ kind: 'channel', between });
/** a - b - c - d, with e hanging off b. */
const LINE = bothWays([
  ['a', 'b', 1],
  ['b', 'c', 2],
  ['c', 'd', 3],
  ['b', 'e', 9],
]);
const line = topologyOf(LINE);
const positions = Float32Array.of(0, 0, 10, 0, 20, 0, 30, 0, 10, 10);
const ask = (topology, adversaries, changes = {}) =>
  analyze(createLocalPool(), { topology, adversaries, settings: { ...settings, ...changes } });

describe('a tried channel', () => {
  test('gives the network that has it, at each end’s median price, and leaves the original', () => {
    const before = structuredClone(line);
    const { added, ...grown } = growTopology(line, [channel('b', 'd')], settings);
    expect(grown).toEqual(topologyOf([...LINE, ['b', 'd', 2], ['d', 'b', 3]]));
    expect(added).toEqual({ firstNode: 5, firstEdge: 8, roles: [] });
    expect(line).toEqual(before);
  });

  test('costs the same whether it is added with another or after it', () => {
    const [one, other] = [channel('b', 'd'), channel('e', 'b')];
    const copy = structuredClone(growTopology(line, [one], settings));
    expect(growTopology(copy, [other], settings)).toEqual(
      growTopology(line, [one, other], settings),
    );
  });

  test('is left out when one of its ends is gone', () => {
    const gone = channel('a', 'z');
    expect(growTopology(line, [gone], settings)).toBe(line);
    expect(idleAdditions(line, [gone, channel('a', 'c')], settings)).toEqual([gone]);
  });

  test('is stored beside the network, and a file without any has none', () => {
    const scenario = { ...FIRST_SCENARIO, additions: [channel('a', 'c')] };
    const { additions, ...rest } = JSON.parse(JSON.stringify(scenarioToJson(scenario)));
    expect(scenarioFromJson({ ...rest, additions })).toEqual(scenario);
    expect(scenarioFromJson(rest)).toEqual(FIRST_SCENARIO);
    for (const bad of [channel('a'), channel('a', 'a'), channel('a', 'b', 'c')]) {
      expect(() => scenarioFromJson({ ...rest, additions: [bad] })).toThrow('two different nodes');
    }
  });
});

test('equal input gives the same objects, and nothing to add gives those that went in', () => {
  const draw = (additions, changes = {}, at = positions) => {
    const topology = growTopology(line, additions, { ...settings, ...changes });
    return { topology, positions: grownPositions(topology, at) };
  };
  expect(draw([]).topology).toBe(line);
  expect(draw([]).positions).toBe(positions);
  const first = draw([channel('a', 'c')]);
  expect(draw([channel('a', 'd')]).topology).not.toBe(first.topology);
  expect(draw([channel('a', 'c')], { entropy: 'min' }).topology).toBe(first.topology);
  expect(draw([channel('a', 'c')], {}, positions.slice()).topology).toBe(first.topology);
});

describe('added nodes', () => {
  const link = (from, to) => ({ from, to, twoWay: true, weight: 1 });
  const growth = {
    nodes: [
      { id: 'w1', role: 'endpoint' },
      { id: 'w2', role: 'endpoint' },
      { id: 'spy', role: 'adversary' },
    ],
    edges: [link('w1', 'd'), link('d', 'w2'), link('spy', 'a'), link('spy', 'd')],
  };
  const grown = grow(line, growth);

  test('come off again, even from a worker’s copy', () => {
    expect(originalOf(grown)).toBe(line);
    expect(originalOf(structuredClone(grown))).toEqual(line);
  });

  test('lie near their peers, and not on each other', () => {
    const placed = grownPositions(grown, positions);
    const distance = (node, x, y) => Math.hypot(placed[2 * node] - x, placed[2 * node + 1] - y);
    expect(placed.subarray(0, 10)).toEqual(positions);
    expect(Math.max(distance(5, 30, 0), distance(6, 30, 0), distance(7, 15, 0))).toBeLessThan(10);
    expect(distance(5, placed[12], placed[13])).toBeGreaterThan(1);
  });

  test('change no rule’s choice, and join it where they are adversaries', async () => {
    // With the additions d has the most peers; without them, b.
    expect((await ask(grown, { by: 'degree', count: 1 })).adversaries).toEqual(['b', 'spy']);
    for (const by of ['betweenness', 'greedy', 'random']) {
      const { adversaries } = await ask(line, { by, share: 0.4 });
      expect((await ask(grown, { by, share: 0.4 })).adversaries).toEqual([...adversaries, 'spy']);
    }
    expect((await ask(grown, ['w1'])).adversaries).toEqual(['w1', 'spy']);
  });

  test('are never drawn in pooled placements', async () => {
    const pooled = await ask(grown, { by: 'random', share: 1 }, { placements: 5 });
    // Only the two endpoints stay honest, and d sees both of their payments.
    expect(pooled).toMatchObject({ transactions: 2, intercepted: 1 });
  });

  test('are refused with a taken id, or with two peers if they never relay', () => {
    expect(() => grow(line, { nodes: [{ id: 'a', role: 'relay' }], edges: [] })).toThrow('taken');
    expect(() => grow(grown, { nodes: [], edges: [link('w1', 'a')] })).toThrow('only one peer');
  });
});

test('a wallet is left out of a hop-by-hop scheme, where it would relay', () => {
  const pair = topologyOf(['ab', 'ba'].map((ends) => [...ends]));
  const wallet = [{ kind: 'wallet', host: 'a' }];
  const stems = { ...DEFAULT_SETTINGS, scheme: 'dandelion++' };
  expect(growTopology(pair, wallet, DEFAULT_SETTINGS).ids).toEqual(['a', 'b', 'wallet:a']);
  expect(growTopology(pair, wallet, stems)).toBe(pair);
  expect(idleAdditions(pair, wallet, stems)).toEqual(wallet);
});

test('a network that was exported with its wallets takes more, and a named one only once', () => {
  const settings = { ...DEFAULT_SETTINGS, wallets: 2 };
  const named = [{ kind: 'wallet', host: 'b' }];
  const line = topologyOf(['ab', 'ba', 'bc', 'cb'].map((pair) => [...pair]));
  const { added: _, ...exported } = growTopology(line, named, settings);
  const { ids } = growTopology(exported, named, settings);
  expect(ids.slice(3)).toEqual(['wallet:b', 'wallet#1', 'wallet#2', 'wallet#3', 'wallet#4']);
  expect(withoutPopulationsIn(exported, { ...settings, sybils: 1 })).toMatchObject({
    wallets: 0,
    sybils: 1,
  });
  expect(withoutPopulationsIn(line, settings)).toBe(settings);
});
