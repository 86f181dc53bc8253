import { textOf } from '../src/engine/files/decode';
import { readNetwork } from '../src/engine/files/readNetwork';
import { unpack } from '../src/engine/files/unpack';
import { writeNetwork } from '../src/engine/files/writeNetwork';
import {
  formatMs,
  formatRatio,
  lacksSnapshots,
  medianCpuMs,
  type Row,
  snapshotFiles,
} from './measure';

const SNAPSHOTS = [
  ['lnd_describegraph_2018-05-10.json'],
  ['cln_listchannels_2019-01-18.json.xz'],
  ['cloth_2020_edges_ln.csv', 'cloth_2020_channels_ln.csv'],
  ['cln_listchannels_2021-04-16.json.gz'],
  ['cln_gossmap_2024-09-22.compressed', 'cln_gossmap_2024-09-22_node-map.xz'],
  ['cln_gossmap_2026-02-03.compressed', 'cln_gossmap_2026-02-03_node-map.xz'],
];
const RUNS = 3;

const fileOf = (text: string) => ({ name: 'synthetic', bytes: new TextEncoder().encode(text) });

async function againstJsonParse(
  work: string,
  file: { name: string; bytes: Uint8Array },
): Promise<Row> {
  const ours = await medianCpuMs(RUNS, () => readNetwork([file]));
  const plain = await medianCpuMs(RUNS, () => JSON.parse(textOf(file.bytes)));
  return {
    work,
    figure: formatMs(ours),
    against: `${formatRatio(ours / plain)} JSON.parse of the same bytes`,
    target: 'at most 2×',
    met: ours <= 2 * plain,
  };
}

/** One network, with ten edges a node, in each text format. */
async function syntheticFiles(nodeCount: number) {
  const nodes = Array.from({ length: nodeCount }, (_, i) => ({ id: `n${i}` }));
  const links = Array.from({ length: 10 * nodeCount }, (_, i) => ({
    source: `n${i % nodeCount}`,
    target: `n${(i * 7919 + Math.floor(i / nodeCount) + 1) % nodeCount}`,
    weight: 1 + (i % 97),
  }));
  const json = fileOf(JSON.stringify({ nodes, links }));
  const { topology } = await readNetwork([json]);
  const gmlEdges = links.map(
    (l) => `edge [ source "${l.source}" target "${l.target}" weight ${l.weight} ]`,
  );
  return {
    'node-link JSON': json,
    'edge list': fileOf(links.map((link) => Object.values(link).join()).join('\n')),
    GraphML: fileOf(writeNetwork(topology, { format: 'graphml' })),
    GEXF: fileOf(writeNetwork(topology, { format: 'gexf' })),
    GML: fileOf(`graph [\n${gmlEdges.join('\n')}\n]`),
  };
}

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const names of lacksSnapshots ? [] : SNAPSHOTS) {
    const files = snapshotFiles(...names);
    const ms = await medianCpuMs(RUNS, () => readNetwork(files));
    rows.push({ work: `Import ${names[0]}`, figure: formatMs(ms) });
    if (names[0].includes('.json')) {
      rows.push(await againstJsonParse('The same as plain JSON', (await unpack(files))[0]));
    }
  }
  const [small, large] = [await syntheticFiles(5000), await syntheticFiles(50_000)];
  for (const format of Object.keys(small) as (keyof typeof small)[]) {
    const smallMs = await medianCpuMs(RUNS, () => readNetwork([small[format]]));
    const largeMs = await medianCpuMs(RUNS, () => readNetwork([large[format]]));
    rows.push({
      work: `Import ${format}, 500,000 synthetic edges`,
      figure: formatMs(largeMs),
      against: `${formatRatio(largeMs / smallMs)} a tenth of the size`,
    });
  }
  rows.push(
    await againstJsonParse('Import node-link JSON, against parsing', large['node-link JSON']),
  );
  return rows;
}
