import { firstAbove } from '../arrays';
import { freeNumbers, type Growth, ID_PREFIXES } from '../graph/growth';
import { nameIn } from '../graph/nodeNames';
import type { Graph } from '../graph/usableGraph';
import { withoutIsolates } from '../isolates';
import { createRandom } from '../random';
import { usualTermsIn } from './usualTerms';

/** The id of the wallet that a scenario adds at a named host. */
export function walletIdAt(host: string): string {
  return `wallet:${host}`;
}

/**
 * A wallet at each named host, and `count` more at hosts drawn by seed. A wallet has one
 * unannounced two-way channel, with no limit on the amount. Its own price on it changes no route.
 */
export function walletsFor(graph: Graph, named: string[], count: number, seed: number): Growth {
  // An exported network may hold the named wallet already.
  const missing = [...new Set(named)].filter(
    (host) => !graph.topology.ids.includes(walletIdAt(host)),
  );
  const numbers = freeNumbers(graph.topology, ID_PREFIXES.wallets, count);
  const wallets = [
    ...missing.map((host) => ({
      id: walletIdAt(host),
      label: `A wallet at ${withoutIsolates(nameIn(graph.topology, host))}`,
      host,
    })),
    ...drawHosts(graph, count, seed).map((host, i) => ({
      id: `${ID_PREFIXES.wallets}${numbers[i]}`,
      label: '',
      host,
    })),
  ];
  const termsOf = usualTermsIn(graph, 'lower');
  return {
    nodes: wallets.map(({ id, label }) => ({ id, label, role: 'endpoint' })),
    edges: wallets.map(({ id, host }) => {
      // Spelled out, as spreading them is slow for thousands of wallets.
      const { weight, baseFeeMsat, feePpm, timelockBlocks } = termsOf(host);
      return { from: host, to: id, twoWay: true, weight, baseFeeMsat, feePpm, timelockBlocks };
    }),
  };
}

/** In proportion to degree, among nodes that could relay. A larger count keeps the earlier draws. */
function drawHosts({ ids, degree }: Graph, count: number, seed: number): string[] {
  let total = 0;
  const upTo = degree.map((neighbours) => (total += neighbours > 1 ? neighbours : 0));
  if (total === 0) return [];
  const random = createRandom(seed, 'wallets');
  return Array.from({ length: count }, () => ids[firstAbove(upTo, random() * total)]);
}
