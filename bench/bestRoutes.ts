import { deepStrictEqual } from 'node:assert';
import { readNetwork } from '../src/engine/files/readNetwork';
import { usableGraph } from '../src/engine/graph/usableGraph';
import { createRandom, randomIndex } from '../src/engine/random';
import { BestRoutes } from '../src/engine/schemes/lightning/bestRoutes/bestRoutes';
import { arcCosts } from '../src/engine/schemes/lightning/costs/arcCosts';
import { routeCost, unpack } from '../test/bestRoutes/support';
import {
  cpuMs,
  formatMs,
  formatRatio,
  lacksSnapshots,
  type Row,
  runPython,
  snapshotFiles,
} from './measure';

const K = 5;
const SAMPLED_PAIRS = 200;

/** Both sides get the whole graph, leaves included, and only pairs that have a route count. */
export async function run(): Promise<Row[]> {
  if (lacksSnapshots) return [];
  const { topology } = await readNetwork(snapshotFiles('lnd_describegraph_2018-05-10.json'));
  const graph = usableGraph(topology, 1);
  const { costs } = arcCosts(graph, 'paper', 1);
  const best = new BestRoutes(graph, costs, { k: K, seed: 1 });

  // The stops of each pair sum to 1.
  let pairCount = 0;
  const ourMs = await cpuMs(() => {
    for (let root = 0; root < graph.nodeCount; root++) {
      const { stop } = best.from(root, null);
      for (let i = 0; i < stop.length; i++) pairCount += stop[i];
    }
  });

  const random = createRandom(1, 'pairs');
  const pairs: number[][] = [];
  const ourCosts: number[][] = [];
  while (pairs.length < SAMPLED_PAIRS) {
    const [root, target] = [0, 1].map(() => randomIndex(random, graph.nodeCount));
    const routes: { arcs: number[] }[] = unpack(graph, root, best.from(root, null))[target];
    if (routes.length === 0) continue;
    pairs.push([root, target]);
    const found = routes.map(({ arcs }) => routeCost(costs, arcs, null));
    ourCosts.push(found.sort((a, b) => a - b).slice(0, K));
  }
  const peer = runPython(new URL('networkx_best_routes.py', import.meta.url), {
    tails: [...graph.tails],
    heads: [...graph.heads],
    costs: [...costs],
    k: K,
    pairs,
  });
  deepStrictEqual(ourCosts, peer.costs, 'networkx finds routes of other costs.');

  const ourMsPerPair = ourMs / pairCount;
  const peerMsPerPair = peer.cpuMs / SAMPLED_PAIRS;
  const ratio = peerMsPerPair / ourMsPerPair;
  return [
    {
      work: `Best ${K} routes, all ${Math.round(pairCount).toLocaleString('en')} pairs, 2018`,
      figure: `${formatMs(ourMs)} CPU, ${(1000 * ourMsPerPair).toFixed(2)} µs a pair`,
      against: `${formatRatio(ratio)} networkx ${peer.version} (${formatMs(peerMsPerPair)} a pair on ${SAMPLED_PAIRS} pairs, same costs)`,
      target: '1,000× networkx',
      met: ratio >= 1000,
    },
  ];
}
