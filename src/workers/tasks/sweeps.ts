import { randomPlacement } from '../../engine/analysis/placement';
import { nodesTakingPart } from '../../engine/analysis/study';
import { indices } from '../../engine/arrays';
import type { Digraph } from '../../engine/graph/digraph';
import { findArc } from '../../engine/graph/digraph';
import type { Topology } from '../../engine/graph/topology';
import { probePrivacyGraph } from '../../engine/probing/probing';
import { graphOf } from '../../engine/schemes/graphOf';
import { closeUp, wholeNetwork } from '../../engine/sweeps/closeUp';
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
    ? randomPlacement(graph, settings, adversaries.length, placement)
    : nodesTakingPart(graph, adversaries);
  const isAdversary = new Uint8Array(graph.nodeCount);
  for (const node of nodes) isAdversary[node] = 1;
  return { graph, nodes, ...probePrivacyGraph(graph, isAdversary, { ...settings, ...extras }) };
}

export function probe(topology: Topology, input: Probes): Attempt {
  const { accuracy, hiddenAccuracy } = probeOnce(topology, input);
  return { accuracy, hiddenAccuracy };
}

/** The learned privacy graph against the true one, on the whole network or on a close-up of it. */
export function learnedEdges(topology: Topology, input: Probes & { isCloseUp: boolean }) {
  const { graph, nodes, truth, learned } = probeOnce(topology, input);
  const picture = input.isCloseUp ? closeUp(graph, nodes) : wholeNetwork(graph, nodes);
  const arcsOf = ({ tails, heads }: Digraph, other: Digraph, isShared: boolean) => {
    const isInOther = (arc: number) => findArc(other, tails[arc], heads[arc]) >= 0;
    const arcs = indices(heads.length).filter((arc) => isInOther(arc) === isShared);
    const ends = Array.from(arcs, (arc) => picture.endsOf(tails[arc], heads[arc]));
    const shown = ends.filter((pair) => pair !== undefined);
    return {
      total: arcs.length,
      source: Int32Array.from(shown, ([source]) => source),
      target: Int32Array.from(shown, ([, target]) => target),
    };
  };
  return {
    closeUp: picture.drawing,
    adversaries: picture.adversaries,
    right: arcsOf(truth, learned, true),
    missed: arcsOf(truth, learned, false),
    wrong: arcsOf(learned, truth, false),
  };
}
