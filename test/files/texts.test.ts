import { expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { writeNetwork } from '../../src/engine/files/writeNetwork';
import { addNode, deleteNodes } from '../../src/engine/graph/edits';
import { topologyToJson } from '../../src/engine/storage/toJson';
import { topologyFromJson } from '../../src/engine/storage/topologyJson';
import { C, file, fixture, gossipStore, readText, record } from './samples';

const json = (value) => file('dump', JSON.stringify(value));
const ONION = 'aaaaaaaaaaaaaaab.onion';
const LISTED = ['35.1.2.3:9735', '[2001:db8::1]:9736', `${ONION}:80`, 'ln.example.org:9735'];
const textsOfC = ({ topology: { ids, texts } }) =>
  Object.fromEntries([...texts].map(([name, column]) => [name, column[ids.indexOf(C)]]));

const announcement = Buffer.concat([
  Buffer.from(`0101${'00'.repeat(64)}0002020a00000001${C}3399ff${'00'.repeat(32)}0039`, 'hex'),
  Buffer.from('01230102032607', 'hex'),
  Buffer.from(`0220010db8${'00'.repeat(11)}012608`, 'hex'),
  Buffer.from(`03${'00'.repeat(9)}010050`, 'hex'),
  Buffer.from('\x05\x0eln.example.org\x26\x07'),
]);
const lnd = json({
  edges: [{ node1_pub: 'a', node2_pub: C }],
  nodes: [
    {
      pub_key: C,
      color: '#3399ff',
      features: { 1: {}, 3: {}, 9: {} },
      addresses: LISTED.map((addr) => ({ network: 'tcp', addr })),
    },
  ],
});
const addresses = [
  { type: 'ipv4', address: '35.1.2.3', port: 9735 },
  { type: 'ipv6', address: '2001:db8::1', port: 9736 },
  { type: 'torv2', address: ONION, port: 80 },
  { type: 'dns', address: 'ln.example.org', port: 9735 },
];

test.each([
  ['LND', [lnd]],
  [
    'listnodes',
    [
      fixture('listchannels.json'),
      json({ nodes: [{ nodeid: C, color: '3399ff', features: '020a', addresses }] }),
    ],
  ],
  ['a gossip_store', [file('store', gossipStore(15, record(announcement)))]],
])('%s keeps addresses, colour and feature bits', async (_, files) => {
  expect(textsOfC(await readNetwork(files))).toEqual({
    addresses: LISTED.join(' '),
    color: '#3399ff',
    features: '1 3 9',
  });
});

test('Eclair names its features', async () => {
  const node = {
    nodeId: C,
    rgbColor: '#49daaa',
    features: { activated: { basic_mpp: 'optional' } },
    addresses: LISTED,
  };
  const network = await readNetwork([
    fixture('allchannels.json'),
    fixture('allupdates.json'),
    json([node]),
  ]);
  expect(textsOfC(network)).toEqual({
    addresses: LISTED.join(' '),
    color: '#49daaa',
    features: 'basic_mpp',
  });
});

test.each([
  [LISTED],
  [LISTED.map((address) => `ipv4://${address}`).join()],
  [`[${LISTED.map((addr) => `{'network': 'tcp', 'addr': '${addr}'}`).join(', ')}]`],
])("a graph's addresses may be %j", async (address) => {
  const network = await readNetwork([json({ nodes: [{ id: C, address }], links: [] })]);
  expect(textsOfC(network)).toEqual({ addresses: LISTED.join(' ') });
});

const nodes = [
  { id: 'a', ip: '192.168.100.200', note: '=1+1, "<b>"\nmore', tor: true, zip: 12 },
  { id: 'b', features: '0200', zip: 'N1', tags: ['x', 'y'], alias: 'Ben', name: 'Benjamin' },
];
const { topology } = await readNetwork([json({ nodes, links: [{ source: 'a', target: 'b' }] })]);

test('whatever is not all numbers is kept as text', () => {
  expect(topology.attributes.size).toBe(0);
  expect(Object.fromEntries(topology.texts)).toEqual({
    addresses: ['192.168.100.200', ''],
    note: [nodes[0].note, ''],
    tor: ['true', ''],
    zip: ['12', 'N1'],
    features: ['', '0200'],
    tags: ['', 'x, y'],
    'node name': ['', 'Benjamin'],
  });
});

test.each(['graphml', 'gexf', 'csv'])('texts survive a %s export', async (format) => {
  expect((await readText(writeNetwork(topology, { format }))).topology).toEqual(topology);
});

test('texts survive storage, and stay with their nodes through edits', () => {
  expect(topologyFromJson(JSON.parse(JSON.stringify(topologyToJson(topology))), 'it')).toEqual(
    topology,
  );
  const grown = addNode({ topology, positions: new Float32Array(4) }, 'c', { x: 0, y: 0 });
  expect(deleteNodes(grown, [0]).topology.texts.get('zip')).toEqual(['N1', '']);
});

test('a name is the same however its accents are composed', async () => {
  expect((await readText('from,to\na,Zo\u00eb\nZoe\u0308,b')).topology.ids).toEqual([
    'a',
    'Zoë',
    'b',
  ]);
});
