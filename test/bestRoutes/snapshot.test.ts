import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bucketBy } from '../../src/engine/arrays';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { usableGraph } from '../../src/engine/graph/usableGraph';
import { createRandom } from '../../src/engine/random';
import { BestRoutes } from '../../src/engine/schemes/lightning/bestRoutes/bestRoutes';
import { Detours } from '../../src/engine/schemes/lightning/bestRoutes/detours';
import { Dominators } from '../../src/engine/schemes/lightning/bestRoutes/dominators';
import { searchPair } from '../../src/engine/schemes/lightning/bestRoutes/pairSearch';
import { arcCosts } from '../../src/engine/schemes/lightning/costs/arcCosts';
import { lacksSnapshots, snapshotPath } from '../support/snapshots';
import { expectBest, unpack } from './support';

test.skipIf(lacksSnapshots)(
  'on a real network the sweep agrees with a search per pair',
  async () => {
    const name = 'lnd_describegraph_2018-05-10.json';
    const { topology } = await readNetwork([{ name, bytes: readFileSync(snapshotPath(name)) }]);
    const graph = usableGraph(topology, 1);
    const { costs } = arcCosts(graph, 'paper', 1);
    const arcsInto = bucketBy(graph.heads, graph.nodeCount);
    const dominators = new Dominators(graph, arcsInto);
    const detours = new Detours(graph, arcsInto, costs, dominators);
    const best = new BestRoutes(graph, costs, { k: 5, seed: 1 });
    const random = createRandom(1);

    for (const [root, free] of [
      [3, null],
      [500, null],
      [900, 'last'],
    ]) {
      const routes = unpack(graph, root, best.from(root, free));
      dominators.from(root);
      detours.prepare(root);
      const targets = [...routes.keys()].filter((node) => routes[node].length > 0);
      expect(targets.length).toBeGreaterThan(1000);
      for (const target of targets) {
        const query = { target, k: 5, freeLastArc: free === 'last', limit: Infinity, random };
        const found = searchPair(detours, query).map(({ cost }) => cost);
        expectBest(routes[target], found, costs, 5, free);
      }
    }
  },
);
