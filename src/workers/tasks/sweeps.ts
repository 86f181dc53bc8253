import { randomNodes } from '../../engine/analysis/placement';
import { graphOf, nodesOf } from '../../engine/analysis/study';
import { indices } from '../../engine/arrays';
import type { Digraph } from '../../engine/graph/digraph';
import { findArc, successorsOf } from '../../engine/graph/digraph';
import { type Topology, TopologyBuilder } from '../../engine/graph/topology';
import { probePrivacyGraph } from '../../engine/probing/probing';
import type { Attempt } from '../../engine/sweeps/outcome';
import { isRandom, type Setup } from '../../engine/sweeps/setup';

interface Probes {
  setup: Setup;
  /** The first placement. Random ones after it have as many nodes. */
  adversaries: string[];
  placement: number;
}

function probeOnce(topology: Topology, { setup, adversaries, placement }: Probes) {
  const { settings, extras } = setup;
  const graph = graphOf(topology, settings);
  const nodes = isRandom(setup)
    ? randomNodes(graph.nodeCount, adversaries.length, settings.seed, placement)
    : nodesOf(graph, adversaries);
  const isAdversary = new Uint8Array(graph.nodeCount);
  for (const node of nodes) isAdversary[node] = 1;
  return { graph, nodes, ...probePrivacyGraph(graph, isAdversary, { ...settings, ...extras }) };
}

export function probe(topology: Topology, input: Probes): Attempt {
  const { accuracy, hiddenAccuracy } = probeOnce(topology, input);
  return { accuracy, hiddenAccuracy };
}

/** A close-up shows the neighbours of this many nodes, met by following true edges. */
const CLOSE_UP_NODES = 16;

/** The learned privacy graph against the true one, on a topology of the nodes shown. */
export function learnedEdges(topology: Topology, input: Probes & { isCloseUp: boolean }) {
  const { graph, nodes, truth, learned } = probeOnce(topology, input);
  const shown = new Set(input.isCloseUp ? nodesOnward(truth) : indices(graph.nodeCount));
  const builder = new TopologyBuilder();
  const place = (node: number) =>
    builder.node(graph.ids[node], topology.labels[graph.topologyNode[node]]);
  for (const node of shown) {
    place(node);
    for (const next of successorsOf(graph, node)) builder.edge(place(node), place(next));
  }
  const arcsOf = ({ tails, heads }: Digraph, other: Digraph, isShared: boolean) => {
    const isInOther = (arc: number) => findArc(other, tails[arc], heads[arc]) >= 0;
    const all = indices(heads.length).filter((arc) => isInOther(arc) === isShared);
    const arcs = all.filter((arc) => shown.has(tails[arc]));
    return {
      total: all.length,
      source: arcs.map((arc) => place(tails[arc])),
      target: arcs.map((arc) => place(heads[arc])),
    };
  };
  return {
    adversaries: nodes.flatMap((node) => builder.find(graph.ids[node]) ?? []),
    right: arcsOf(truth, learned, true),
    missed: arcsOf(truth, learned, false),
    wrong: arcsOf(learned, truth, false),
    topology: builder.build().topology,
  };
}

function nodesOnward(truth: Digraph): number[] {
  const reached = new Set(truth.tails.subarray(0, 1));
  for (const node of reached) {
    if (reached.size < CLOSE_UP_NODES)
      for (const next of successorsOf(truth, node)) reached.add(next);
  }
  return [...reached].slice(0, CLOSE_UP_NODES);
}
