import { indices } from '../../arrays';
import { type Digraph, findArc, packArcs, reverse } from '../../graph/digraph';
import type { Source, Target } from '../../rules/ruleFile';
import type { Peers } from '../diffusion/flood';

// What another node is to the holder of a transaction. SUCCESSOR is added to one of the first two.
const INBOUND = 0;
const OUTBOUND = 1;
export const STRANGER = 2;
export const SELF = 3;
const SUCCESSOR = 4;
export const RELATIONS = 6;

const SOURCE_OF: Source[] = ['inbound', 'outbound', 'stranger', 'self', 'inbound', 'outbound'];
export const sourceOf = (relation: number) => SOURCE_OF[relation];

/** The relations that each target chooses among, a bit for each. */
const bits = (...relations: number[]) => relations.reduce((all, one) => all | (1 << one), 0);
const INBOUND_PEERS = bits(INBOUND, INBOUND + SUCCESSOR);
const OUTBOUND_PEERS = bits(OUTBOUND, OUTBOUND + SUCCESSOR);
export const AMONG: Record<Target, number> = {
  inbound: INBOUND_PEERS,
  outbound: OUTBOUND_PEERS,
  peer: INBOUND_PEERS | OUTBOUND_PEERS,
  successor: bits(INBOUND + SUCCESSOR, OUTBOUND + SUCCESSOR),
  anyone: INBOUND_PEERS | OUTBOUND_PEERS | bits(STRANGER),
  broadcast: 0,
};

export const isAmong = (among: number, relation: number) => ((among >> relation) & 1) === 1;

/** With so few nodes, the shortcut that `equations.ts` takes for strangers does not converge. */
const MOST_NODES_ALL_LINKED = 3;

/** An arc each way between peers. Strangers have none, so that nothing grows with nodes². */
export interface Links extends Digraph {
  /** Per arc: what its head is to its tail, and the arc back. */
  relation: Uint8Array;
  mirrorOf: Int32Array;
  /** At node × RELATIONS + relation: how many nodes are that to it. */
  counts: Int32Array;
  /** False where even strangers have arcs. */
  omitsStrangers: boolean;
}

export function linksOf(peers: Peers, privacyGraph?: Digraph): Links {
  const { nodeCount } = peers;
  const omitsStrangers = nodeCount > MOST_NODES_ALL_LINKED;
  const arcs = omitsStrangers ? peers : completeGraph(nodeCount);
  const counts = new Int32Array(nodeCount * RELATIONS);
  const relation = Uint8Array.from(arcs.heads, (head, arc) => {
    const tail = arcs.tails[arc];
    const connection = omitsStrangers ? arc : findArc(peers, tail, head);
    if (connection < 0) return STRANGER;
    const isSuccessor = privacyGraph && findArc(privacyGraph, tail, head) >= 0;
    const own = (peers.dialled[connection] ? OUTBOUND : INBOUND) + (isSuccessor ? SUCCESSOR : 0);
    counts[tail * RELATIONS + own]++;
    return own;
  });
  for (let node = 0; node < nodeCount; node++) {
    const peerCount = peers.offsets[node + 1] - peers.offsets[node];
    counts[node * RELATIONS + STRANGER] = nodeCount - 1 - peerCount;
    counts[node * RELATIONS + SELF] = 1;
  }
  const { offsets, tails, heads } = arcs;
  const mirrorOf = omitsStrangers ? peers.mirrorOf : reverse(arcs).arcOf;
  return { nodeCount, offsets, tails, heads, relation, mirrorOf, counts, omitsStrangers };
}

function completeGraph(nodeCount: number): Digraph {
  const pairs = indices(nodeCount ** 2);
  const tails = pairs.map((pair) => Math.floor(pair / nodeCount));
  const heads = pairs.map((pair) => (pair % nodeCount === tails[pair] ? -1 : pair % nodeCount));
  return packArcs(nodeCount, tails, heads).digraph;
}

/** What `other` is to `node`. */
export function relationOf(links: Links, node: number, other: number): number {
  if (node === other) return SELF;
  const arc = findArc(links, node, other);
  return arc < 0 ? STRANGER : links.relation[arc];
}

export function countAmong({ counts }: Links, node: number, among: number): number {
  let count = 0;
  for (let relation = 0; relation < RELATIONS; relation++) {
    if (isAmong(among, relation)) count += counts[node * RELATIONS + relation];
  }
  return count;
}
