import fc from 'fast-check';
import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { InputError } from '../../src/engine/errors';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { writeNetwork } from '../../src/engine/files/writeNetwork';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { file, fixture, gossipStore, gossmap, nodeMap } from './samples';

const SINGLE = [
  'edges.csv',
  'edges.txt',
  'edges.csv.xz',
  'graph.graphml',
  'graph.gexf',
  'graph.gml',
  'graphology.json',
  'node-link.json',
  'adjacency.json',
  'describegraph.json',
];
const PAIRS = [
  [fixture('gephi-edges.csv'), fixture('gephi-nodes.csv')],
  [fixture('listchannels.json'), fixture('listnodes.json')],
  [fixture('allchannels.json'), fixture('allupdates.json')],
  [fixture('cloth-edges.csv'), fixture('cloth-channels.csv')],
  [file('gossmap', gossmap), file('node map', nodeMap)],
];
const { topology, positions } = await readNetwork([fixture('graph.gexf')]);
const SAMPLES = [
  ...SINGLE.map((name) => [fixture(name)]),
  ...PAIRS.flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ]),
  [file('gossip_store', gossipStore(15))],
  [file('export', writeNetwork(topology, { format: 'csv', positions }))],
  [file('gzip', gzipSync(fixture('edges.csv').bytes, { mtime: 0 }))],
  [file('zip', zipSync({ a: fixture('edges.csv').bytes }, { mtime: '2020-01-01' }))],
];

const VALUES = [
  'null',
  '[]',
  '{}',
  '[[]]',
  '-1',
  '1e999',
  '0.5',
  '""',
  'true',
  '"__proto__"',
  '{"toString":1}',
  '[ a 1 ]',
  '99999999999999999999',
];
const mutation = fc.record({
  kind: fc.constantFrom('byte', 'cut', 'delete', 'repeat', 'value', 'value', 'value'),
  at: fc.noBias(fc.nat()),
  amount: fc.nat(255),
});

function mutate(text, { kind, at, amount }) {
  const [before, after] = [
    text.slice(0, at % (text.length + 1)),
    text.slice(at % (text.length + 1)),
  ];
  if (kind === 'cut') return before;
  if (kind === 'byte') return before + String.fromCharCode(amount) + after.slice(1);
  if (kind === 'delete') return before + after.slice(amount);
  if (kind === 'repeat') return before + after.slice(0, amount) + after;
  // Swapping a whole value keeps most files well formed, and so reaches past their parser.
  const value = /(?<=[:,= ])("[^"]*"(?!:)|[\d.]+|\{[^{}]*\}|\[[^[\]]*\])/;
  return before + after.replace(value, VALUES[amount % VALUES.length]);
}

test.each(SAMPLES.map((files) => [files[0].name, files]))(
  'a damaged %s gives a clear error or a valid graph',
  async (_, [sample, ...companions]) => {
    await fc.assert(
      fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 3 }), async (mutations) => {
        const text = mutations.reduce(mutate, Buffer.from(sample.bytes).toString('latin1'));
        const files = [file(sample.name, Buffer.from(text, 'latin1')), ...companions];
        const outcome = await readNetwork(files).catch((error) => error);
        if (outcome instanceof InputError) {
          expect(outcome.message).not.toMatch(/ undefined$|\[object|NaN:/);
          return;
        }
        if (outcome instanceof Error) throw outcome;
        const { ids, labels, source, target, fields } = outcome.topology;
        expect([...ids, ...labels].every((name) => typeof name === 'string')).toBe(true);
        expect([...source, ...target].every((node) => ids[node])).toBe(true);
        const values = Object.values(fields).flatMap((column) => [...column]);
        expect(values.some((value) => value < 0 || value === Infinity)).toBe(false);
        usableGraph(outcome.topology, 1);
      }),
      { seed: 1, numRuns: Number(process.env.ANONSCOPE_FUZZ_RUNS ?? 300) },
    );
  },
);
