import { expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { writeNetwork } from '../../src/engine/files/writeNetwork';
import {
  A,
  B,
  file,
  fixture,
  fixtureText,
  gossipStore,
  gossmap,
  nodeMap,
  readText,
} from './samples';

const EDGES = file('edges', 'source,target\na,b\nb,c');
const otherKeys = (name) => file(name, fixtureText(name).replace(/0[23](aa|bb|cc)/g, '02dd'));

test.each([
  ['another edge list', [EDGES, fixture('found/node-peer.csv')]],
  ["another network's nodes", [EDGES, file('nodes', 'id,label\na,A\nx,X\ny,Y\nz,Z')]],
  ["another network's listnodes", [fixture('listchannels.json'), otherKeys('listnodes.json')]],
  [
    "another network's updates",
    [
      fixture('allchannels.json'),
      file('updates', '[{"shortChannelId": "9x9x9", "feeBaseMsat": 1, "channelFlags": 0}]'),
    ],
  ],
  [
    'the node map of a larger gossmap',
    [file('gossmap', gossmap), file('map', `${nodeMap}3:02${'dd'.repeat(32)}:`)],
  ],
  [
    'any binary file after a store',
    [file('a', gossipStore(14)), file('b', Buffer.alloc(900, '\0\x07\x01'))],
  ],
])('%s is no companion', async (_, files) => {
  await expect(readNetwork(files)).rejects.toMatchObject({ mismatch: 'unrelated' });
});

test.each([
  'id,country\na,DE\nb,NA\nc,',
  'Name;country\na;DE\nb;NA',
  ',node,country\n0,a,DE\n1,b,NA',
  'Hosts\n\nKnoten\tcountry\nb\tNA\na\tDE',
  '"id" "country"\n"1" "a" "DE"\n"2" "b" "NA"',
])('the table of nodes %j adds a column', async (text) => {
  await expect(readText(text)).rejects.toMatchObject({ mismatch: 'incomplete' });
  const { topology } = await readNetwork([file('nodes', text), EDGES]);
  expect(topology.texts).toEqual(new Map([['country', ['DE', 'NA', '']]]));
});

test('tables of nodes add to a dump, by key or by alias, and add no node to it', async () => {
  const { topology, report } = await readNetwork([
    fixture('describegraph.json'),
    file('hosts', `pub_key,host,uptime\n${B},Hetzner,0.5\n02${'dd'.repeat(32)},OVH,1`),
    file('places', 'alias,country\nZoë ⚡,FR'),
  ]);
  expect(topology.ids.slice(0, 2)).toEqual([A, B]);
  expect(topology.texts.get('host')).toEqual(['', 'Hetzner', '']);
  expect(topology.texts.get('country')).toEqual(['FR', '', '']);
  expect([...topology.attributes.get('uptime')]).toEqual([Number.NaN, 0.5, Number.NaN]);
  expect(report).toMatchObject({ nodes: 3, skipped: { 'listed nodes that the network lacks': 1 } });
});

test.each(['graphml', 'gexf', 'csv'])(
  'a %s export reopens with its adversaries',
  async (format) => {
    const { topology } = await readNetwork([EDGES]);
    const reopen = (values) =>
      readText(writeNetwork(topology, { format, nodeColumns: [{ name: 'adversary', values }] }));
    expect(await reopen([1, 0, 1])).toMatchObject({ topology, adversaries: ['a', 'c'] });
    expect((await reopen([0, 0, 0])).adversaries).toEqual([]);
    expect((await readText(writeNetwork(topology, { format }))).adversaries).toBeUndefined();
  },
);

test('a table of nodes can mark adversaries', async () => {
  const nodes = file('nodes', 'Id;Label;Adversary\nc;Cy;WAHR\na;Ana;FALSCH');
  expect((await readNetwork([EDGES, nodes])).adversaries).toEqual(['c']);
});

test.each([
  ['network,nodes,adversaries,intercepted,entropy.median\nring,5,"[""0""]",0.2,1', /holds results/],
  ['count,Intercepted,Median (bits)\n1,0.2,1.7\n2,0.4,1', /holds results/],
  ['Suspect,Probability\na,0.5\nb,0.5', /holds results/],
  ['round,output,receiver,sender,probability\n0,1,a,b,0.5', /holds results/],
  ['{"network": "Ring", "intercepted": 0.2, "settings": {}}', /holds results/],
  ['// made by hand\ndigraph G\n{\na -> b\n}', /Graphviz DOT/],
  ['*Network lab\n*Vertices 2', /Pajek/],
  ['graph TD\nA --> B', /Mermaid/],
  ['DL n=3\nformat = edgelist1\ndata:\n1 2', /UCINET/],
  ['nodedef>name VARCHAR\na\nedgedef>node1 VARCHAR,node2 VARCHAR', /GDF/],
  ['c a graph\np edge 2 1\ne 1 2', /DIMACS/],
  ['1 Ana\n2 Ben\n#\n1 2', /Trivial Graph Format/],
  ['#x\n# GMT now\n# \na 1\nb {}\nb 0', /multiline adjacency/],
  ['(1, 2)\n(2, 3)', /pairs in brackets/],
  ["[('a', 'b'), ('b', 'c')]", /pairs in brackets/],
  ['edges:\n  - [a, b]', /YAML/],
  ['{"source": "a", "target": "b"}\n{"source": "b", "target": "c"}', /JSON Lines/],
  ['\x80\x04\x95\x10\0', /pickle/],
  ['\x89PNG\r\n', /picture/],
  ['%%MatrixMarket matrix array real general\n2 2\n0\n1\n1\n0', /coordinate form/],
  ['%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1', /promises 2 entries/],
])('%j is named for what it is', async (text, message) => {
  await expect(readText(Buffer.from(text, 'latin1'))).rejects.toThrow(message);
});
