import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from '../../src/engine/files/csvWriter';
import { writeNetwork } from '../../src/engine/files/writeNetwork';
import { EDGE_FIELDS, TopologyBuilder } from '../../src/engine/graph/topology';
import { createLocalPool } from '../support/localPool';
import { edgesOf, fixture, readText } from './samples';

const AWKWARD = [
  '007',
  '7',
  '02e5',
  '802401595832598529',
  '__proto__',
  '=1+1',
  "'=1",
  '-1',
  '@a',
  '#b',
  ' c ',
  ' =d',
  'NA',
  'source',
  'node',
  '<script>alert(1)</script>',
  '&amp;',
  ']]>',
  '"',
  '";\t,|',
  'a\nb',
  'a\r\n#b',
  '\ngraph [',
  '{',
  'Zoë ⚡🙂',
];
const text = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ minLength: 1 }));
const optional = (value) => fc.option(value, { nil: undefined });
const amount = optional(fc.oneof(fc.nat(), fc.double({ min: 0, max: 1e25, noNaN: true })));
const coordinate = fc.float({ min: -1e6, max: 1e6, noNaN: true }).map((x) => x + 0);

const drawings = fc
  .record({
    nodes: fc.uniqueArray(fc.tuple(text, optional(text), amount, coordinate, coordinate), {
      minLength: 1,
      selector: ([id]) => id,
    }),
    edges: fc.array(
      fc.tuple(
        fc.nat(),
        fc.nat(),
        fc.record({
          twoWay: fc.boolean(),
          disabled: fc.boolean(),
          ...Object.fromEntries(EDGE_FIELDS.map((field) => [field, amount])),
          updatedAtSeconds: optional(fc.integer({ min: 1 })),
        }),
      ),
    ),
    attribute: fc.constantFrom(
      'stake',
      'type',
      'weight',
      'source',
      'disabled',
      '__proto__',
      '=a, "b"',
    ),
    placed: fc.boolean(),
  })
  .map(({ nodes, edges, attribute, placed }) => {
    const builder = new TopologyBuilder();
    for (const [id, label, value, x, y] of nodes) {
      const node = builder.node(id, label === id ? '' : label);
      if (value !== undefined) builder.setAttribute(node, attribute, value);
      if (placed) builder.place(node, x, y);
    }
    for (const [a, b, values] of edges) builder.edge(a % nodes.length, b % nodes.length, values);
    return builder.build();
  });

test.each(['graphml', 'gexf', 'csv'])('a %s export imports again unchanged', async (format) => {
  await fc.assert(
    fc.asyncProperty(drawings, async ({ topology, positions }) => {
      const again = await readText(writeNetwork(topology, { format, positions }));
      expect(again.topology).toEqual(topology);
      expect(again.positions).toEqual(positions);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.each(['graphml', 'gexf', 'csv'])('workers add results to a %s export', async (format) => {
  const pool = createLocalPool();
  const network = await pool.run('files.read', null, { files: [fixture('describegraph.json')] });
  const nodeColumns = [{ name: 'entropy_bits', values: Float64Array.of(1.5, Number.NaN, 0) }];
  const again = await readText(
    await (await pool.run('files.write', network.topology, { format, nodeColumns })).text(),
  );
  pool.close();
  expect(edgesOf(again)).toEqual(edgesOf(network));
  expect(again.topology.attributes.get('entropy_bits')).toEqual(nodeColumns[0].values);
});

test('a formula stays text in a spreadsheet, and a negative number stays a number', () => {
  expect(toCsv([['=1+1', '@x\ny', -1, Number.NaN, 'a']])).toBe(`"'=1+1","'@x\ny",-1,,a\n`);
});
