import { randomNodes } from '../../engine/analysis/placement';
import { graphOf, nodesOf } from '../../engine/analysis/study';
import { indices } from '../../engine/arrays';
import type { Digraph } from '../../engine/graph/digraph';
import { findArc } from '../../engine/graph/digraph';
import type { Topology } from '../../engine/graph/topology';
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

/** The learned privacy graph against the true one, in topology indices. */
export function learnedEdges(topology: Topology, input: Probes) {
  const { graph, nodes, truth, learned } = probeOnce(topology, input);
  const arcsOf = ({ tails, heads }: Digraph, other: Digraph, isShared: boolean) => {
    const arcs = indices(heads.length).filter(
      (arc) => findArc(other, tails[arc], heads[arc]) >= 0 === isShared,
    );
    return {
      source: arcs.map((arc) => graph.topologyNode[tails[arc]]),
      target: arcs.map((arc) => graph.topologyNode[heads[arc]]),
    };
  };
  return {
    adversaries: nodes.map((node) => graph.topologyNode[node]),
    right: arcsOf(truth, learned, true),
    missed: arcsOf(truth, learned, false),
    wrong: arcsOf(learned, truth, false),
  };
}
