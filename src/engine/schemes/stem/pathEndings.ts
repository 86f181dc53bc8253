import { withRoom } from '../../arrays';
import { outDegree } from '../../graph/digraph';
import { type Random, randomIndex } from '../../random';
import type { Steps } from '../../steps';
import type { Senders } from '../diffusion/broadcasts';
import type { Stem } from './stem';
import type { Ends } from './transactions';

/** The paths that are followed to their end: in all, and for one sender. */
const PATHS_IN_ALL = 4e5;
const MIN_PATHS_EACH = 32;
const MAX_PATHS_EACH = 4096;
/** A stem that has only this chance of going on is taken to end. */
const NEGLIGIBLE = 1e-5;

/** How many paths of each sender are followed. */
export function pathsAllowed(nodeCount: number): number {
  return Math.min(MAX_PATHS_EACH, Math.max(MIN_PATHS_EACH, PATHS_IN_ALL / nodeCount));
}

/**
 * Where stems that end at a loop are last held, as a sparse table with a row per sender. Every
 * branch is followed for as long as the sender's allowance of paths lasts, and from there on a
 * random few stand for the rest. No coin is ever tossed: each relay gets its chance of broadcasting.
 */
export function* pathEndings(
  { graph, routes, pf, maxHops }: Stem,
  { isAdversary, stops }: Ends,
  random: Random,
): Steps<Omit<Senders, 'sent'>> {
  const { nodeCount, offsets, heads } = graph;
  const allowance = pathsAllowed(nodeCount);
  const rows = new Int32Array(nodeCount + 1);
  let holders = new Int32Array(0);
  let chances = new Float32Array(0);
  const chanceAt = new Float64Array(nodeCount);
  const isOnPath = new Uint8Array(nodeCount);
  const met: number[] = [];

  function endAt(node: number, chance: number): void {
    if (chance > 0 && chanceAt[node] === 0) met.push(node);
    chanceAt[node] += chance;
  }

  function forward(node: number, fixedArc: number, chance: number, hops: number, paths: number) {
    const choices = routes ? Number(fixedArc >= 0) : outDegree(graph, node);
    if (choices === 0 || hops === maxHops || chance < NEGLIGIBLE / allowance) {
      return endAt(node, chance);
    }
    const followed = Math.min(choices, Math.floor(paths));
    const skipped = followed < choices ? randomIndex(random, choices) : 0;
    const each = chance / followed;
    isOnPath[node] = 1;
    for (let i = 0; i < followed; i++) {
      const arc = routes ? fixedArc : offsets[node] + ((skipped + i) % choices);
      const next = heads[arc];
      if (stops[next]) endAt(isAdversary[next] ? next : node, each);
      else if (isOnPath[next]) endAt(next, each);
      else {
        endAt(next, each * (1 - pf));
        forward(next, routes ? routes.next[arc] : -1, each * pf, hops + 1, paths / followed);
      }
    }
    isOnPath[node] = 0;
  }

  for (let sender = 0; sender < nodeCount; sender++) {
    if (!stops[sender]) forward(sender, routes ? routes.own[sender] : -1, 1, 0, allowance);
    rows[sender + 1] = rows[sender] + met.length;
    holders = withRoom(holders, rows[sender + 1]);
    chances = withRoom(chances, rows[sender + 1]);
    met.forEach((node, i) => {
      holders[rows[sender] + i] = node;
      chances[rows[sender] + i] = chanceAt[node];
      chanceAt[node] = 0;
    });
    met.length = 0;
    if (sender % 64 === 0) yield sender / nodeCount;
  }
  return {
    cost: rows[nodeCount],
    atLastHolder: (values) => values.map((one) => rowProducts(rows, holders, chances, one)),
  };
}

function rowProducts(
  rows: Int32Array,
  holders: Int32Array,
  chances: Float32Array,
  values: Float64Array,
): Float64Array {
  const products = new Float64Array(values.length);
  for (let sender = 0; sender < products.length; sender++) {
    let total = 0;
    for (let at = rows[sender], end = rows[sender + 1]; at < end; at++) {
      total += chances[at] * values[holders[at]];
    }
    products[sender] = total;
  }
  return products;
}
