import { expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { edgesOf, fixture } from './samples';

// Each of these files has the shape of one that some tool or person really writes.
const read = (...names) => readNetwork(names.map((name) => fixture(`found/${name}`)));

test.each([
  [['own-headings.csv'], 5, 5],
  [['title-with-comma.csv'], 4, 3],
  [['node-peer.csv'], 3, 2],
  [['pandas-index.csv'], 5, 6],
  [['r-write-csv.csv'], 5, 6],
  [['src-trg.csv'], 4, 6],
  [['networkx.adjlist'], 5, 6],
  [['matrix-bare.csv'], 4, 3],
  [['market.mtx'], 4, 3],
  [['arrows.txt'], 4, 3],
  [['paper-channels.json', 'paper-policies.json'], 3, 2],
  [['paper-policies.json', 'paper-channels-2018.json'], 3, 2],
  [['lnd-wrapped.json'], 4, 3],
  [['simln.json'], 4, 3],
  [['cytoscape.json'], 5, 6],
  [['two-members.csv.gz'], 4, 4],
])('%j has %i nodes and %i edges or channels', async (names, nodes, channels) => {
  expect((await read(...names)).report).toMatchObject({ nodes, channels });
});

test.each([
  ['title-with-comma.csv', 'Anna-Ben weight=1.5|Ben-Cleo weight=2.5|Cleo-Dev weight=0.5'],
  ['node-peer.csv', 'A-B weight=5|B-C weight=1'],
  [
    'pandas-index.csv',
    '0-1 weight=1|0-2 weight=5|1-2 weight=1|1-4 weight=7|2-3 weight=2|3-4 weight=1',
  ],
  ['r-write-csv.csv', 'n0-n1|n0-n2|n1-n2|n1-n4|n2-n3|n3-n4'],
  ['networkx.adjlist', '0-1|0-2|1-2|1-4|2-3|4-3'],
  ['matrix-bare.csv', '0-1|1-2|2-3'],
  ['market.mtx', '2-1|3-2|4-3'],
  ['arrows.txt', 'ash-elm|elm-yew|yew-oak'],
])('%s has the right edges', async (name, edges) => {
  expect(edgesOf(await read(name))).toEqual(edges.split('|'));
});

test('a row per direction gives one-way edges, and a disabled one stays out', async () => {
  expect([...(await read('src-trg.csv')).topology.twoWay]).toEqual([0, 0, 0, 0, 0, 0]);
  const graph = usableGraph((await read('cln-rows.csv')).topology, 1);
  expect([graph.ids.length, graph.offsets.at(-1)]).toEqual([3, 3]);
});

test("the paper's closed channel is skipped, and each direction has its policy", async () => {
  const network = await read('paper-channels.json', 'paper-policies.json');
  expect(network.report.skipped).toEqual({ 'closed channels': 1 });
  expect(edgesOf(network).map((edge) => edge.replace(/02(.)\1+/g, '$1'))).toEqual(
    ['a>b', 'b>a', 'b>c', 'c>b'].map(
      (ends) => `${ends} baseFeeMsat=5 feePpm=1 timelockBlocks=6 capacitySat=900000`,
    ),
  );
});

test('a stale direction is counted', async () => {
  const { report } = await read('lnd-stale.json');
  expect(report.staleDirections).toBe(1);
  expect(report.notes.join()).toContain('1 direction is stale');
});

test("sim-ln's units are kept apart", async () => {
  const network = await read('simln.json');
  expect(network.topology.labels.slice(0, 3)).toEqual(['ash', 'elm', 'yew']);
  expect(edgesOf(network)[0]).toContain(
    'baseFeeMsat=5 feePpm=7 timelockBlocks=18 capacitySat=1000000 minHtlcMsat=1 maxHtlcMsat=900000000',
  );
});

test("yEd's labels and GML's named characters are read", async () => {
  expect((await read('yed-labels.graphml')).topology.labels).toEqual(['Ana', 'Ben', 'Cy']);
  expect((await read('entities.gml')).topology.ids).toEqual(['Zoë', 'Ben']);
});

test.each([
  ['lnd-getnodeinfo.json', /lncli getnodeinfo.*Use the output of lncli describegraph/],
  ['latin1-label.graphml', /line 6: label "Zo.*not UTF-8.*Save the file as UTF-8/],
  ['bad-crc.zip', /damaged.*checksum/],
  ['check-sha256.csv.xz', /SHA-256 check.*unxz/],
  ['paper-channels.json', /Add the file of policies/],
  ['paper-policies.json', /Add the file of channels/],
])('%s is refused with its true cause', async (name, message) => {
  await expect(read(name)).rejects.toThrow(message);
});
