import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import cases from '../known-answers/snapshots.json';
import { lacksSnapshots, snapshotPath } from '../support/snapshots';

const open = (names) =>
  readNetwork(names.map((name) => ({ name, bytes: readFileSync(snapshotPath(name)) })));

describe.skipIf(lacksSnapshots)('real snapshots', () => {
  test.each([...new Set(cases.map(({ files }) => files.join()))])('%s', async (names) => {
    const { topology, report } = await open(names.split(','));
    for (const { options, expected } of cases.filter(({ files }) => files.join() === names)) {
      const { ids, arcOfEdge } = usableGraph(topology, options.amount);
      const arcs = new Set(arcOfEdge.filter((arc) => arc >= 0)).size;
      expect(expected).toMatchObject({ channels: report.channels, nodes: ids.length, arcs });
    }
  });

  test.each([
    [
      ['cln_gossip_store_v15_part2.xz', 'cln_gossip_store_v15_part1.xz'],
      { nodes: 126, channels: 88 },
    ],
    [['cln_gossip_store_v9_part1.xz', 'cln_gossip_store_v9_part2.xz'], { channels: 4134 }],
    [['graphml_2018-08-24.graphml'], { nodes: 1507, channels: 8537 }],
    [['lngraphviz_2025-04-30_subset.json'], { nodes: 1924, channels: 10_275 }],
    [['lnresearch_json_2022_tiny_fixture.json'], { channels: 6 }],
  ])('%s opens', async (names, expected) => {
    expect((await open(names)).report).toMatchObject(expected);
  });

  test.each([
    ['cln_gossip_store_v15_part2.xz', /add the first part/],
    ['cln_gossip_store_v9_part2.xz', /add the first part/],
    ['cln_gossmap_2024-09-22.compressed', /Add its node map/],
    ['cln_gossmap_2026-02-03_node-map.xz', /Add the gossmap/],
    ['cln_listnodes_2019-05-14.json.xz', /listchannels/],
    ['cloth_2020_edges_ln.csv', /Add its channels file/],
    ['cloth_2020_nodes_ln.csv', /Add the table of edges/],
  ])('%s alone names what is missing', async (name, message) => {
    await expect(open([name])).rejects.toThrow(message);
  });
});
