import { describe, expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { edgesOf, file, fixture, fixtureText, readText } from './samples';

const asPowerShellSaves = (text) =>
  Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

describe.each([
  [['graph.graphml']],
  [['graph.gexf']],
  [['graph.gml']],
  [['graphology.json']],
  [['node-link.json']],
  [['gephi-edges.csv', 'gephi-nodes.csv']],
])('%s', (names) => {
  test.each([
    ['as it is', (text) => text],
    ['with a byte-order mark and an empty line', (text) => `\ufeff\n${text}`],
    ['in UTF-16 with CRLF', asPowerShellSaves],
  ])('keeps labels, positions, attributes, weights and direction %s', async (_, save) => {
    const network = await readNetwork(names.map((name) => file('x', save(fixtureText(name)))));
    const { ids, labels, attributes } = network.topology;
    expect(ids).toEqual(['a', 'b', 'c', 'alone']);
    expect(labels).toEqual(['Alice', 'Bob', 'Carol', '']);
    expect(attributes).toEqual(new Map([['stake', Float64Array.of(2.5, 1, Number.NaN, 4)]]));
    expect([...network.positions]).toEqual([0, 0, 10, 0, 10, 5, -3, 2]);
    expect(edgesOf(network)).toEqual(['a>b weight=1.5', 'b-c weight=2']);
  });
});

test.each([
  'a,b,1.5\nb,c,2',
  'a b 1.5\r\nb  c\t2 # last',
  'a\tb\t1.5\rb\tc\t2\r',
  'a;b;1,5\nb;c;2,0',
  'a, "b", 1.5\r\nb, c, 2\n',
  'sep=;\nSOURCE;Target;Weight\n;;\na;b;1,5\n\nb;c;2\n;;\n',
  'Our network, 2024\n\nweight,to,from,\n1.5,b,a,\n2,c,b,\n',
  'A list of our links\nsource target weight\na b 1.5\nb c 2',
  'Links\na,b,1.5\nb,c,2',
  '```csv\na,b,1.5\nb,c,2\n```',
  '{"links": [{"source": "a", "target": "b", "weight": 1.5, "fee": NaN}, {"from": "b", "to": "c", "cost": 2}]}',
  '% sym weighted\n# nodes: 3, edges: 2\na b 1.5\n# more\nb c 2',
  '# target,source,weight\nb,a,1.5\nc,b,2',
  'u,v,length\na,b,1.5\nb,c,2',
  'source,target,weight\na,b,1.5\nsource,target,weight\nb,c,2',
  "a b {'weight': 1.5, 'colour': 'red'}\nb c {'weight': np.float64(2.0)}",
  '[["a", "b", 1.5], ["b", "c", 2]]',
])('%j is one edge list', async (text) => {
  expect(edgesOf(await readText(text))).toEqual(['a-b weight=1.5', 'b-c weight=2']);
});

test('an edge list is one-way when asked, unless a Type column says otherwise', async () => {
  const text = 'source,target,type\na,b,friend\nb,c,Undirected';
  expect(edgesOf(await readText(text, { directed: true }))).toEqual(['a>b', 'b-c']);
});

test('beside decimal commas, points divide thousands', async () => {
  const network = await readText('source;target;weight;capacity\na;b;0,5;250.000\nb;c;1,250;1 000');
  expect(edgesOf(network)).toEqual([
    'a-b weight=0.5 capacitySat=250000',
    'b-c weight=1.25 capacitySat=1000',
  ]);
});

test('ids stay strings', async () => {
  const ids = ['007', '7', '02e5', '802401595832598529', '__proto__'];
  expect((await readNetwork([fixture('edges.csv')])).topology.ids).toEqual(['Zoë', ...ids]);
  const json = `{"nodes": [{"id": 802401595832598529, "label": "a\\":[802401595832598529]"}],
    "edges": [{"source": 802401595832598529, "target": 802401595832598530}]}`;
  expect((await readText(json)).topology).toMatchObject({
    ids: ['802401595832598529', '802401595832598530'],
    labels: ['a":[802401595832598529]', ''],
  });
});

test('parallel edges, self-loops and lone nodes are kept', async () => {
  const network = await readText('a b\na b\nb b\nc\nb d');
  expect(edgesOf(network)).toEqual(['a-b', 'a-b', 'b-b', 'b-d']);
  expect(network.report).toMatchObject({ nodes: 4, skipped: { 'self-loops': 1 } });
  expect(network.positions).toBeNull();
});

test.each([
  ['[{"id": "x"}, {"id": "y"}]', 'x-y'],
  ['[{"name": "x"}, {"name": "y"}]', 'x-y'],
  ['[{"id": 5}, {"id": 1}]', '5-1'],
  ['[{"id": 1}, {"id": 0}]', '0-1'],
  ['[{"id": [0, 0]}, {"id": [0, 1]}]', '0,0-0,1'],
])('ends 0 and 1 among the nodes %s give %s', async (nodes, edge) => {
  const network = await readText(`{"nodes": ${nodes}, "links": [{"source": 0, "target": 1}]}`);
  expect(edgesOf(network)).toEqual([edge]);
});

test('an undirected adjacency list gives each edge once', async () => {
  expect(edgesOf(await readNetwork([fixture('adjacency.json')]))).toEqual([
    'a-b baseFeeMsat=1 minHtlcMsat=5',
    'a-b baseFeeMsat=2',
    'b-c timelockBlocks=40',
  ]);
});

test('GML keeps its ids when labels repeat, and adds an undeclared node', async () => {
  const network = await readText(
    'graph [ node [ id 1 label "x" ] node [ id 2 label "x" ] edge [ source 1 target 3 ] ]',
  );
  expect(network.topology).toMatchObject({ ids: ['1', '2', '3'], labels: ['x', 'x', ''] });
  expect(network.report.assumptions).toContain('Added 1 node that only edges name.');
});

test.each([
  ['', /input is empty/],
  ['0 1 2 3\n1 2 3\n2 3', /could be an adjacency list/],
  ['source;target;capacity\na;b;250.000', /line 2: .*could be 250000 or 250.000/],
  ['target,weight,capacity\na,1,2', /line 1: the header needs/],
  ['a,b\nb;c\nc,d', /line 2: "b;c" is not divided like the other lines/],
  ['# title\na,b,1\n"x\ny",b,1\nb,c,-2', /input, line 5: weight "-2" is negative/],
  ['source,target,weight\na,b,heavy', /line 2: weight "heavy" is not a number/],
  ['a\tb\t1,234', /line 1: .*could be 1234 or 1.234/],
  ['source,target,weight\na,b,1,5', /line 2: there are 4 cells/],
  ['source,target\n,b', /line 2: the source is missing/],
  ['source,target\na,b\n"c,d\ne,f', /line 3: a quotation mark/],
  ['{"nodes": [],\n"links": [{"source": 1}]}', /edge 1: target is missing/],
  [
    '{"nodes": [1, 2, 3, 4, 5, 6, 7, 8, 9],\n"links": [oops], "and": "some more text"}',
    /line 2: this is not valid JSON/,
  ],
  ['{"nodes": [\n{"id": "a', /ends in the middle/],
  ['<graphml>\n<graph>\n<node id="a">', /line 3: the XML is broken/],
  ['graph [\nnode [ id 1 ]\nedge [ source 1 target 1 weight -1 ]\n]', /line 3: weight/],
  ['<!DOCTYPE html><html></html>', /web page/],
  ['Id,Label\na,Alice', /Add the table of edges/],
  ['{"rounds": []}', /mix trace/],
  ['round,sender,receiver\n1,a,b', /mix trace/],
  [
    '{"version": 1, "network": {}, "settings": {}}',
    /saved scenario.*"anonscope": "scenario" as its first field/,
  ],
  ['{"hello": 1}', /JSON with "hello"/],
])('%j is refused with its place and cause', async (text, message) => {
  await expect(readText(text)).rejects.toThrow(message);
});

test('two networks are not mixed', async () => {
  const files = [fixture('graph.gml'), fixture('edges.csv')];
  await expect(readNetwork(files)).rejects.toThrow(/one network at a time/);
});

test('a network past the node limit is refused', async () => {
  const text = Array.from({ length: 30_001 }, (_, i) => `a${i} b${i}`).join('\n');
  await expect(readText(text)).rejects.toThrow(/more than 60,000 nodes/);
});

test.each([
  ['source,target\nRen\xe9,Ren\xe8', /line 2: the source "Ren.*Save the file as UTF-8/],
  ['a,b\nb,c\nRen\xe9', /line 3: .*Save the file as UTF-8/],
  ['{"links": [{"source": "a", "target": "\xe9"}]}', /edge 1: .*Save the file as UTF-8/],
])('an id in another encoding is refused: %j', async (text, message) => {
  await expect(readNetwork([file('old', Buffer.from(text, 'latin1'))])).rejects.toThrow(message);
});

test.each([
  [['listnodes.json'], 'incomplete'],
  [['graph.gml', 'edges.csv'], 'unrelated'],
])('%j is a mismatch of the kind %s', async (names, mismatch) => {
  await expect(readNetwork(names.map(fixture))).rejects.toMatchObject({ mismatch });
});
