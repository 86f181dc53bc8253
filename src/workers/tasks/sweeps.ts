import { randomPlacement } from '../../engine/analysis/placement';
import { nodesTakingPart } from '../../engine/analysis/study';
import { indices } from '../../engine/arrays';
import { InputError } from '../../engine/errors';
import type { Digraph } from '../../engine/graph/digraph';
import { findArc } from '../../engine/graph/digraph';
import type { Topology } from '../../engine/graph/topology';
import { runAttack } from '../../engine/mixes/attack';
import type { MixSettings } from '../../engine/mixes/mixScenario';
import { problemOf } from '../../engine/mixes/problem';
import type { Trace } from '../../engine/mixes/trace';
import { simulateTrace } from '../../engine/mixes/traces/simulate';
import type { ProbingSettings } from '../../engine/probing/parameters';
import { probePrivacyGraph } from '../../engine/probing/probing';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';
import { closeUp, wholeNetwork } from '../../engine/sweeps/closeUp';
import type { Attempt, TraceScore } from '../../engine/sweeps/outcome';

/** Attacks an imported trace, or else the one that the settings simulate. */
export function score(
  imported: Trace | null,
  { settings, isRed }: { settings: MixSettings; isRed: boolean },
): TraceScore {
  const trace = imported ?? simulateTrace(settings);
  const target = isRed ? settings.target || trace.suggestedTarget : '';
  if (target === null && imported)
    throw new InputError(
      'Choose a Red receiver for this trace, or score all messages with another attack than Red-Blue.',
    );
  const shownBy = { seed: settings.seed, target: target ?? '' };
  // A short simulation may happen to send the Red receiver nothing.
  if (target === null || (isRed && !imported && !trace.receiverIds.includes(target))) {
    return { messages: 0, right: null, predictedRight: null, activityRight: 0, shownBy };
  }
  const { scored, actual, predicted, activityOnly, observedRounds } = runAttack(
    problemOf(trace, { settings: { ...settings, target } }),
  );
  const isCutShort = settings.observedRounds !== 'all' && settings.observedRounds > observedRounds;
  return {
    messages: scored,
    right: actual?.right ?? null,
    predictedRight: predicted === null ? null : predicted * scored,
    activityRight: (activityOnly?.actual ?? activityOnly?.predicted ?? 0) * scored,
    endsAt: isCutShort ? observedRounds : undefined,
    shownBy,
  };
}

interface Probes {
  settings: Settings;
  options: ProbingSettings;
  isRandom: boolean;
  /** The first placement. Random ones after it have as many nodes. */
  adversaries: string[];
  placement: number;
}

function probeOnce(topology: Topology, probes: Probes) {
  const { settings, options, isRandom, adversaries, placement } = probes;
  const graph = graphOf(topology, settings);
  const nodes = isRandom
    ? randomPlacement(graph, settings, adversaries.length, placement)
    : nodesTakingPart(graph, adversaries);
  const isAdversary = new Uint8Array(graph.nodeCount);
  for (const node of nodes) isAdversary[node] = 1;
  return { graph, nodes, ...probePrivacyGraph(graph, isAdversary, { ...settings, ...options }) };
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
