import { type Random, randomIndex } from '../random';

export type Connect = (source: number, target: number) => void;

/** Floyd's algorithm: `count` distinct numbers below `total`, in `count` draws. */
function distinctBelow(total: number, count: number, random: Random): Set<number> {
  const chosen = new Set<number>();
  for (let top = total - count; top < total; top++) {
    const drawn = randomIndex(random, top + 1);
    chosen.add(chosen.has(drawn) ? top : drawn);
  }
  return chosen;
}

/** Each node dials k others among the first `listening`. */
export function kOut(
  nodes: number,
  k: number,
  random: Random,
  connect: Connect,
  listening = nodes,
): void {
  for (let node = 0; node < nodes; node++) {
    for (const other of distinctBelow(listening - (node < listening ? 1 : 0), k, random)) {
      connect(node, other < node ? other : other + 1);
    }
  }
}

/** Every simple graph with this many edges is equally likely. */
export function uniformPairs(nodes: number, edges: number, random: Random, connect: Connect): void {
  for (const pair of distinctBelow((nodes * (nodes - 1)) / 2, edges, random)) {
    const high = Math.floor((1 + Math.sqrt(1 + 8 * pair)) / 2);
    connect(pair - (high * (high - 1)) / 2, high);
  }
}

/** Barabási-Albert, grown from a star: each newcomer joins `links` nodes, chosen by degree. */
export function preferential(nodes: number, links: number, random: Random, connect: Connect): void {
  const ends: number[] = [];
  const join = (node: number, other: number) => {
    ends.push(node, other);
    connect(node, other);
  };
  for (let node = 1; node <= links; node++) join(node, 0);
  for (let node = links + 1; node < nodes; node++) {
    const chosen = new Set<number>();
    while (chosen.size < links) chosen.add(ends[randomIndex(random, ends.length)]);
    for (const other of chosen) join(node, other);
  }
}

export function everyPair(nodes: number, connect: Connect): void {
  for (let node = 0; node < nodes; node++) {
    for (let other = node + 1; other < nodes; other++) connect(node, other);
  }
}
