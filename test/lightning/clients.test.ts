import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { staleDirections } from '../../src/engine/graph/staleness';
import { TopologyBuilder } from '../../src/engine/graph/topology';
import { graphOf } from '../../src/engine/schemes/graphOf';
import { inWorld, resolveSettings, worldOf } from '../../src/engine/schemes/lightning/assumptions';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { routingInWords } from '../../src/report/results/routing';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';

const DAY = 86_400;
const NOW = 1_800_000_000;
const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));

/** Edges as ['ab', values], from a to b. */
function networkOf(...edges) {
  const builder = new TopologyBuilder();
  for (const [[from, to], values] of edges)
    builder.edge(builder.node(from), builder.node(to), values);
  return builder.build().topology;
}

function arcsOf(topology, settings) {
  const { ids, tails, heads } = graphOf(topology, { ...DEFAULT_SETTINGS, ...settings });
  return Array.from(tails, (tail, arc) => ids[tail] + ids[heads[arc]]).join(' ');
}

describe('the arcs that a client uses', () => {
  const aged = (days, more = {}) => ({ feePpm: 1, updatedAtSeconds: NOW - days * DAY, ...more });
  const mixed = [
    ['ab', aged(0)],
    ['ba', aged(14)],
    ['ac', aged(0)],
    ['ca', aged(15)],
    ['ad', aged(15)],
    ['da', aged(15)],
    ['ae', aged(0)],
    ['af', aged(15)],
  ];

  test.each([
    ['paper', 'ab ac ad ae af ba ca da'],
    ['auto', 'ab ac ae ba ca'],
    ['cln', 'ab ae ba'],
    ['eclair', 'ab ba'],
    ['ldk', 'ab ba'],
  ])('%s keeps %s, in any order of the file', (cost, arcs) => {
    expect(arcsOf(networkOf(...mixed), { cost })).toBe(arcs);
    expect(arcsOf(networkOf(...mixed.toReversed()), { cost })).toBe(arcs);
  });

  test('a dump without timestamps has nothing stale', () => {
    expect(arcsOf(networkOf(['ab', { feePpm: 1 }]), { cost: 'eclair' })).toBe('ab');
  });

  test('a clock that runs years ahead does not date the dump', () => {
    const honest = Array.from({ length: 99 }, () => ['ab', aged(0)]);
    expect(staleDirections(networkOf(...honest, ['ba', aged(-900)]))).toBe(0);
    expect(staleDirections(networkOf(...mixed))).toBe(4);
  });

  test('a live channel does not keep a dead one beside it alive', () => {
    const dead = aged(99);
    const live = aged(0, { disabled: true });
    const topology = networkOf(['ab', dead], ['ba', live], ['ab', live], ['ba', dead]);
    expect(arcsOf(topology, { cost: 'lnd' })).toBe('');
  });

  test('clients fill a whole channel, the paper half, and other schemes ignore the amount', () => {
    const topology = networkOf(['ab', { feePpm: 1, capacitySat: 100 }]);
    expect(arcsOf(topology, { amount: 100 })).toBe('ab');
    expect(arcsOf(topology, { amount: 101 })).toBe('');
    expect(arcsOf(topology, { amount: 51, cost: 'paper' })).toBe('');
    expect(arcsOf(topology, { scheme: 'dandelion' })).toBe('ab');
  });
});

test('Eclair pays over a direct channel, where another client may draw a detour', () => {
  const files = ['channels', 'updates', 'nodes'].map((part) => fixture(`eclair-${part}.json`));
  const intercepted = (cost) =>
    anonscopeJson('analyze', ...files, '--cost', cost, '--routes', '3', '--adversaries', 'spy')[0]
      .intercepted;
  expect([intercepted('eclair'), intercepted('lnd')]).toEqual([0, 0.5]);
});

describe('what the settings come to', () => {
  const fees = networkOf(['ab', { feePpm: 1 }]);
  const resolved = (settings) => resolveSettings(fees, { ...DEFAULT_SETTINGS, ...settings });

  test('the timelock is seen for the recipient under a client, with its padding', () => {
    const about = 'recipient';
    expect(resolved({})).toEqual({ cost: 'lnd', padding: null });
    expect(
      ['auto', 'cln', 'eclair', 'ldk', 'paper'].map((cost) => resolved({ cost, about }).padding),
    ).toEqual([0, 0, 200, 432, null]);
    expect(resolved({ cost: 'eclair', timelock: 'seen', padding: 5 }).padding).toBe(5);
  });

  test('one switch goes to the paper and back, and leaves other settings alone', () => {
    const today = { ...DEFAULT_SETTINGS, routes: 3 };
    const paper = inWorld(today, 'paper');
    expect(resolved({ ...paper, about: 'recipient' })).toEqual({ cost: 'paper', padding: null });
    expect([today, paper, { ...today, amount: 5 }].map(worldOf)).toEqual(['today', 'paper', null]);
    expect(inWorld(paper, 'today')).toEqual(today);
  });

  test('the answer says which client and amount it assumes, and what Automatic chose', () => {
    expect(
      anonscope('analyze', fixture('found/lnd-stale.json')).stdout.replace(/\s+/g, ' '),
    ).toContain(
      'Assumes that everyone pays 10,000 sat and routes as LND does. Automatic chose LND',
    );
    const drawing = networkOf(['ab', { weight: 2, feePpm: 1 }], ['bc', { weight: 3 }]);
    expect(routingInWords(drawing, DEFAULT_SETTINGS)).toContain('ignores fees until most edges');
    expect(routingInWords(drawing, inWorld(DEFAULT_SETTINGS, 'paper'))).toContain(
      'Edge weights are ignored.',
    );
    expect(routingInWords(fees, { ...DEFAULT_SETTINGS, scheme: 'dandelion' })).toBeUndefined();
  });

  test('a timelock that is no whole number of blocks is refused by name', () => {
    const file = scratchFile('edges.csv', 'source,target,timelock\na,b,1.5\nb,c,2');
    expect(anonscope('analyze', file, '--timelock', 'seen').stderr).toMatch(/"a" and "b".*1\.5/);
  });
});
