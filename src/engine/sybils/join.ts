import { topNodes } from '../analysis/placement';
import { indices } from '../arrays';
import { findArc } from '../graph/digraph';
import { freeNumbers, type Growth, grow, ID_PREFIXES, originalOf } from '../graph/growth';
import { MAX_EDGES, MAX_NODES, refuseOverLimit, type Topology } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';
import { createRandom, randomIndex, shuffle } from '../random';
import { graphOf } from '../schemes/graphOf';
import { peersOf } from '../schemes/mechanics';
import { schemeOf } from '../schemes/registry';
import type { Settings } from '../schemes/settings';
import { channelsIn } from './channels';

export interface Joining {
  settings: Settings;
  /** Those chosen in the network. No Sybil connects to them. */
  adversaries: string[];
  /** Each has its own random draws. */
  placement: number;
  /** Each Sybil's peers, where a search has found them. */
  peers?: string[][];
}

/** The network with its Sybils. Their peers are nodes of the original, so never wallets. */
export function withSybils(topology: Topology, joining: Joining): Topology {
  const { settings, adversaries, placement, peers } = joining;
  const { sybils, sybilLinks, seed } = settings;
  const { sourceRouted } = schemeOf(settings).capabilities;
  const graph = graphOf(originalOf(topology), settings);
  const honest = honestNodes(graph, adversaries);
  const links = sybilLinks === 'all' ? honest.length : Math.min(sybilLinks, honest.length);
  refuseOverLimit(topology.ids.length + sybils, MAX_NODES, 'nodes with its Sybils');
  const edgeCount = topology.source.length + sybils * links * (sourceRouted ? 2 : 1);
  refuseOverLimit(edgeCount, MAX_EDGES, 'edges with its Sybils');

  const nodes = sybilNodes(topology, sybils);
  const { cut, pulledTo } = sourceRouted
    ? { cut: [], pulledTo: nodes.map(() => new Set<number>()) }
    : pull(graph, honest, joining);
  const connect = sourceRouted ? channelsIn(graph) : (from: string, to: string) => [{ from, to }];
  const byDegree = honestByDegree(graph, honest);
  const targetsOf = (sybil: number) => {
    const pulled = pulledTo[sybil];
    const random = createRandom(seed, 'sybil links', placement, sybil);
    // Drawn among all nodes, so that one more adversary leaves the other links as they were.
    const enough = Math.min(graph.nodeCount, links + pulled.size + graph.nodeCount - honest.length);
    const order =
      settings.sybilTargets === 'random' && sybilLinks !== 'all'
        ? Array.from(shuffle(indices(graph.nodeCount), random, enough).subarray(0, enough))
        : byDegree.slice(0, enough);
    // Two nodes have one connection, so a Sybil does not dial a node that has dialled it.
    const free = order.filter((node) => isHonest.has(node) && !pulled.has(node));
    return free.slice(0, links).map((node) => graph.ids[node]);
  };
  const isHonest = new Set(honest);
  const edges = nodes.flatMap(({ id }, sybil) => [
    ...(peers?.[sybil] ?? targetsOf(sybil)).flatMap((peer) => connect(id, peer)),
    ...Array.from(pulledTo[sybil], (node) => ({ from: graph.ids[node], to: id })),
  ]);
  const { removed, kept } = withoutArcs(graph, cut);
  return grow(topology, { nodes, edges: [...kept, ...edges], removed });
}

export function honestNodes({ ids }: Graph, adversaries: string[]): number[] {
  const isAdversary = new Set(adversaries);
  return [...ids.keys()].filter((node) => !isAdversary.has(ids[node]));
}

export function honestByDegree({ degree }: Graph, honest: number[]): number[] {
  const degrees = honest.map((node) => degree[node]);
  return topNodes(degrees, honest.length).map((at) => honest[at]);
}

export function sybilNodes(topology: Topology, count: number): Growth['nodes'] {
  return freeNumbers(topology, ID_PREFIXES.sybils, count).map((number) => ({
    id: `${ID_PREFIXES.sybils}${number}`,
    label: `Sybil ${number}`,
    role: 'adversary',
  }));
}

/**
 * The arcs that honest nodes give up, and by Sybil the nodes that dial it instead. A privacy graph
 * takes both ways of a two-way edge for outbound; other schemes, the way that the seed decides.
 */
function pull(graph: Graph, honest: number[], { settings, placement }: Joining) {
  const { sybils, sybilPull, seed } = settings;
  const cut: number[] = [];
  const pulledTo = Array.from({ length: sybils }, () => new Set<number>());
  if (sybilPull === 0) return { cut, pulledTo };
  const peers = schemeOf(settings).capabilities.privacyGraph ? null : peersOf(graph, seed);
  for (const node of honest) {
    const random = createRandom(seed, 'sybil pull', placement, node);
    for (let arc = graph.offsets[node], dialled = 0; arc < graph.offsets[node + 1]; arc++) {
      const peer = graph.heads[arc];
      if (random() >= sybilPull || peers?.dialled[findArc(peers, node, peer)] === 0) continue;
      cut.push(arc, ...(peers ? [findArc(graph, peer, node)] : []));
      if (dialled++ >= sybils) continue;
      let sybil = randomIndex(random, sybils);
      while (pulledTo[sybil].has(node)) sybil = randomIndex(random, sybils);
      pulledTo[sybil].add(node);
    }
  }
  return { cut: cut.filter((arc) => arc >= 0), pulledTo };
}

/** The edges that carry those arcs, and the other way of any that carries two. */
function withoutArcs({ arcOfEdge, tails, heads, ids }: Graph, arcs: number[]) {
  const isCut = new Set(arcs);
  const removed: number[] = [];
  const kept: Growth['edges'] = [];
  for (let edge = 0; isCut.size > 0 && 2 * edge < arcOfEdge.length; edge++) {
    const ways = [arcOfEdge[2 * edge], arcOfEdge[2 * edge + 1]];
    if (!ways.some((arc) => isCut.has(arc))) continue;
    removed.push(edge);
    const left = ways.find((arc) => arc >= 0 && !isCut.has(arc));
    if (left !== undefined) kept.push({ from: ids[tails[left]], to: ids[heads[left]] });
  }
  return { removed, kept };
}
