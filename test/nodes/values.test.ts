import { expect, test } from 'vitest';
import { toCsv } from '../../src/engine/files/csvWriter';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { grow } from '../../src/engine/graph/growth';
import { nameIn, nodeNames, resolveNodes, searchNodes } from '../../src/engine/graph/nodeNames';
import { ADDRESSES } from '../../src/engine/graph/topology';
import { withIsolatesAsMarkup } from '../../src/engine/isolates';
import { folded, formatValue } from '../../src/engine/nodes/columns';
import { columnNamed } from '../../src/engine/nodes/filter';
import { nodesCsv } from '../../src/report/results/nodeTable';
import { aligned } from '../../src/report/results/plainText';
import { shadeColumn } from '../../src/ui/panels/graph/columnLooks';
import { columnsOf, smallSnapshot } from './support';

async function lineWith(nodeTable) {
  const texts = { 'edges.csv': 'source,target\na,b\nb,c\n', 'nodes.csv': nodeTable };
  const files = Object.entries(texts).map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
  return (await readNetwork(files)).topology;
}

test('an alias cannot turn round the text that follows it, nor pass for another', () => {
  const topology = { ids: ['a', 'b', 'c'], labels: ['ev\u202eil', 'evil', '\u2067'] };
  expect(nodeNames(topology)).toEqual(['evil (a)', 'evil (b)', 'c']);
  expect(resolveNodes(topology, ['ev\u202eil'])).toEqual(['a']);
});

test('a code keeps its leading zero', async () => {
  const topology = await lineWith('id,zip,score\na,01230,0\nb,75001,0.5\nc,,10\n');
  expect(topology.texts.get('zip')).toEqual(['01230', '75001', '']);
  expect([...topology.attributes.get('score')]).toEqual([0, 0.5, 10]);
});

test('the exported table gives its addresses back, and no others', async () => {
  const before = await lineWith('id,address\na,35.1.2.3:9735 x.onion:9735\nb,[::1]:1\nc,\n');
  const after = await lineWith(nodesCsv(columnsOf(before), Int32Array.of(0, 1, 2), 'Assumes'));
  expect(after.texts.get(ADDRESSES)).toEqual(['35.1.2.3:9735 x.onion:9735', '[::1]:1', '']);
  expect(after.texts.has('About')).toBe(false);
});

test('values that a filter takes for one share a colour', () => {
  const { shading, legend } = shadeColumn(columnNamed(columnsOf(smallSnapshot()), 'country'), '');
  expect([...shading.values.slice(0, 3)]).toEqual([0, 0, 1]);
  expect(legend[0].label).toBe('DE (3)');
});

test('capacities under 1 BTC keep three digits', () => {
  const shown = [1e6, 1_490_000, 16_777_215, 44_919e6].map((sat) =>
    formatValue({ format: 'sat' }, sat),
  );
  expect(shown).toEqual(['0.01 BTC', '0.0149 BTC', '0.168 BTC', '449.19 BTC']);
});

test('a right-to-left alias is isolated in a sentence, and plain in a terminal and a CSV', () => {
  const topology = { ids: ['a', 'b', 'c'], labels: ['דנה', 'علي', 'Eve'] };
  const sentence = topology.ids.map((id) => nameIn(topology, id)).join(' → ');
  expect(sentence).toBe('\u2068דנה\u2069 → \u2068علي\u2069 → Eve');
  expect(aligned([[sentence]])).toEqual(['דנה → علي → Eve']);
  expect(toCsv([[sentence]])).toBe('דנה → علي → Eve\n');
});

test('a figure isolates names by markup, and keeps no mark', () => {
  const name = '\u2068דנה\u2069';
  const svg = `<g aria-label="${name}"><text x="1">by ${name}, \u2068علي</text></g>`;
  expect(withIsolatesAsMarkup(svg)).toBe(
    '<g aria-label="דנה"><text x="1">by <tspan unicode-bidi="isolate" direction="rtl">דנה</tspan>, علي</text></g>',
  );
});

test.each(['\u2068דנה\u2069', 'דנה\u2069', '\u200fדנה ', 'Jose\u0301'])(
  'the name %j is found as it looks',
  (typed) => {
    const topology = { ids: ['a', 'b'], labels: ['דנה', 'Jos\u00e9'] };
    const wanted = typed.startsWith('J') ? 1 : 0;
    expect(searchNodes(topology, typed)).toEqual([topology.ids[wanted]]);
    expect(resolveNodes(topology, [typed])).toEqual([topology.ids[wanted]]);
    expect(folded(typed)).toBe(topology.labels[wanted].toLowerCase());
  },
);

test('a node whose channels state no capacity has none, and one without usable channels has 0', () => {
  const growth = {
    nodes: [{ id: 'w', role: 'wallet' }],
    edges: [{ from: 'w', to: 'a', twoWay: true }],
  };
  const { values } = columnNamed(columnsOf(grow(smallSnapshot(), growth)), 'capacity');
  expect([values[0], values[5], values[6]]).toEqual([2.6e6, 0, Number.NaN]);
});
