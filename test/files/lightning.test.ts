import { expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { reportLines } from '../../src/engine/files/report';
import {
  A,
  announcement,
  B,
  C,
  capacity,
  closing,
  edgesOf,
  file,
  fixture,
  fixtureText,
  gossipStore,
  gossmap,
  nodeMap,
  readText,
  record,
  update,
} from './samples';

const EDGES = [
  `${A}>${B} baseFeeMsat=1000 feePpm=1 timelockBlocks=40 capacitySat=100000 minHtlcMsat=1000 maxHtlcMsat=90000000`,
  `${B}>${A} baseFeeMsat=0 feePpm=250 timelockBlocks=144 capacitySat=100000 minHtlcMsat=1 maxHtlcMsat=50000000 disabled`,
  `${C}>${B} baseFeeMsat=5 feePpm=10 timelockBlocks=80 capacitySat=20000 minHtlcMsat=1 maxHtlcMsat=7000000`,
];
const store = gossipStore(15);

test.each([
  ['LND', [fixture('describegraph.json')]],
  ['Core Lightning', [fixture('listnodes.json'), fixture('listchannels.json')]],
  ['a gossip_store', [file('store', store)]],
  ['a gossip_store whose version looks like a tab', [file('store', gossipStore(9))]],
  [
    'a gossip_store in parts',
    [
      file('p10', store.subarray(900)),
      file('p9', store.subarray(500, 900)),
      file('p8', store.subarray(0, 500)),
    ],
  ],
])('%s gives each direction its own policy', async (_, files) => {
  const network = await readNetwork(files);
  expect(edgesOf(network)).toEqual(EDGES);
  expect(network.topology.labels).toEqual(['Zoë ⚡', '=1+1', '']);
  expect(network.report).toMatchObject({ nodes: 3, channels: 2 });
});

test('the report says what was skipped', async () => {
  const { report } = await readNetwork([fixture('describegraph.json')]);
  expect(reportLines(report)).toEqual([
    'LND describegraph: 3 nodes and 2 channels.',
    'Skipped nodes without a channel: 1.',
    'Skipped directions with no policy: 1.',
    'Skipped disabled directions: 1.',
  ]);
});

test("Eclair's two files are joined, with flags old and new", async () => {
  const network = await readNetwork([fixture('allupdates.json'), fixture('allchannels.json')]);
  expect(edgesOf(network)).toEqual(EDGES.map((edge) => edge.replace(/ capacitySat=\d+/, '')));
});

test('CLoTH takes capacities in msat from the channels file', async () => {
  const files = [
    file('nodes', 'id\n5\n6\n'),
    fixture('cloth-edges.csv'),
    fixture('cloth-channels.csv'),
  ];
  expect(edgesOf(await readNetwork(files))).toEqual([
    '5>6 baseFeeMsat=700 feePpm=3 timelockBlocks=30 capacitySat=8000 minHtlcMsat=10',
    '6>5 baseFeeMsat=0 feePpm=9 timelockBlocks=18 capacitySat=8000 minHtlcMsat=1',
  ]);
});

test("a gossmap's first slot is the smaller key's, and maximums of 0 and 1 follow the capacity", async () => {
  const network = await readNetwork([file('map', nodeMap), file('gossmap', gossmap)]);
  const edges = edgesOf(network);
  expect(edges[0]).toBe(EDGES[0]);
  expect(edges[1]).toBe(EDGES[1].replace('=50000000', '=100000000'));
  expect(edges[3]).toBe(EDGES[2].replace('=7000000', '=19800000'));
  expect(network.topology.labels).toEqual(['Zoë ⚡', 'a:b', '']);
});

test('a deleted announcement does not lend its capacity to the channel before it', async () => {
  const more = [record(announcement(3, A, C), 0xa000), record(capacity(1))];
  expect(edgesOf(await readText(gossipStore(15, ...more)))).toEqual(EDGES);
});

test('a closing channel is counted, but carries nothing', async () => {
  const network = await readText(gossipStore(15, record(closing(2))));
  expect(edgesOf(network)).toEqual(EDGES.slice(0, 2));
  expect(network.report).toMatchObject({ channels: 2, skipped: { 'closed channels': 1 } });
});

test('a record without the completed flag ends a store only from version 15', async () => {
  const late = record(update(2, 9, 0, [1, 1, 1, 1, 9]), 0);
  expect(edgesOf(await readText(gossipStore(14, late)))).toHaveLength(4);
  const network = await readText(gossipStore(15, late));
  expect(edgesOf(network)).toEqual(EDGES);
  expect(network.report.assumptions.join()).toContain('middle of a record');
});

test("LND's maximum of 0 is no limit, and its absent fee is 0", async () => {
  const edges = [{ node1_pub: 'a', node2_pub: 'b', node1_policy: { max_htlc_msat: '0' } }];
  expect(edgesOf(await readText(JSON.stringify({ edges })))).toEqual([
    'a>b baseFeeMsat=0 feePpm=0 timelockBlocks=0 minHtlcMsat=0',
  ]);
});

test('channels with no policies at all run both ways', async () => {
  const network = await readText(
    '{"edges": [{"node1_pub": "a", "node2_pub": "b", "capacity": 9}]}',
  );
  expect(edgesOf(network)).toEqual(['a-b capacitySat=9']);
  expect(network.report.notes.join()).toContain('by hops');
});

test.each([
  [fixture('listnodes.json'), /Add that of listchannels/],
  [fixture('allchannels.json'), /Add the output of allupdates/],
  [fixture('allupdates.json'), /Add the output of allchannels/],
  [fixture('cloth-edges.csv'), /Add its channels file/],
  [fixture('cloth-channels.csv'), /Add its edges file/],
  [file('gossmap', gossmap), /Add its node map/],
  [file('map', nodeMap), /Add the gossmap/],
  [file('part', store.subarray(500)), /add the first part/],
  [file('old', gossipStore(6)), /version 6/],
  [file('history', 'GSP\x01\x01'), /raw gossip history.*timemachine/],
  [file('history', 'BZh91AY&SY'), /bzip2.*gossip history/],
  [file('sync', 'LDK\x02\x01'), /rapid gossip sync.*describegraph/],
  [
    file('bad', fixtureText('listchannels.json').replace('250', '"much"')),
    /bad, entry 2: fee_per_millionth is "much"/,
  ],
])('case %#: a file that is no whole network gets a message', async (input, message) => {
  await expect(readNetwork([input])).rejects.toThrow(message);
});
