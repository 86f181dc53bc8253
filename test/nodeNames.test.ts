import { expect, test } from 'vitest';
import { nodeNames, resolveNodes, searchNodes } from '../src/engine/graph/nodeNames';
import { TopologyBuilder } from '../src/engine/graph/topology';
import { anonscopeJson, scratchFile } from './support/cli';

const [A, B, C] = ['02aa', '03bb', '02cc'].map((start) => start.padEnd(66, '1'));

function network(labels) {
  const builder = new TopologyBuilder();
  for (const [id, label] of Object.entries(labels)) builder.node(id, label);
  return builder.build().topology;
}

test.each([
  [{ [A]: 'Twin', [B]: 'Twin ', [C]: 'Solo' }, ['Twin (02aa11)', 'Twin (03bb11)', 'Solo']],
  [{ a: 'b', b: '' }, ['b (a)', 'b']],
  [
    { customer_account_number_00001: '', customer_account_number_00002: '' },
    ['customer_a… (…_00001)', 'customer_a… (…_00002)'],
  ],
])('no two nodes are named alike, and each name leads back to its node', (labels, names) => {
  const topology = network(labels);
  expect(nodeNames(topology)).toEqual(names);
  expect(resolveNodes(topology, names)).toEqual(topology.ids);
});

test.each([
  B,
  B.toUpperCase(),
  '03bb111111',
  '03bb111111…',
  '03bb111111...',
  `${B}@203.0.113.7:9735`,
  `${B}@[2001:db8::1]:9735`,
])('the search and the command line both take %s', (typed) => {
  const topology = network({ [A]: 'Ann', [B]: 'Bob' });
  expect(searchNodes(topology, typed)).toEqual([B]);
  expect(resolveNodes(topology, [typed])).toEqual([B]);
});

test('an id with an @ in it is not taken for an address', () => {
  const topology = network({ ann: '', 'ann@example.org': '' });
  expect(searchNodes(topology, 'ann@example.org')).toEqual(['ann@example.org']);
});

test('a shared alias is refused, with the ids to choose from', () => {
  expect(() => resolveNodes(network({ [A]: 'Twin', [B]: 'Twin' }), ['Twin'])).toThrow(`${A}, ${B}`);
});

test('--adversaries takes an address', () => {
  const file = scratchFile('line.csv', `source,target\n${A},${B}\n${B},${C}\n`);
  const [result] = anonscopeJson('analyze', file, '--adversaries', `${B}@203.0.113.7:9735`);
  expect(result.adversaries).toEqual([B]);
});

test("a key's beginning names its node, as in the brackets after a shared alias", () => {
  const twin = `02aa11${'2'.repeat(60)}`;
  const topology = network({ [A]: '', [B]: '', [twin]: '', 1000001: '' });
  expect(resolveNodes(topology, ['03BB11', '02aa112', '03bb1111111111…'])).toEqual([B, twin, B]);
  for (const unclear of ['02aa11', '03bb', '100000']) {
    expect(() => resolveNodes(topology, [unclear])).toThrow(/No node has/);
  }
});
