import { nodesTakingPart, type StudyInput, study, viewOf } from '../../engine/analysis/study';
import { summarize } from '../../engine/analysis/tally';
import { sum } from '../../engine/arrays';
import type { Topology } from '../../engine/graph/topology';
import type { View } from '../../engine/model/view';
import { factsOf } from '../../engine/nodes/facts';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';
import { finish } from '../../engine/steps';

export function facts(topology: Topology, settings: Settings) {
  return factsOf(graphOf(topology, settings));
}

/** By node of the usable graph, the intercepted share with it too. Null without a formula. */
export function interceptedWithEach(topology: Topology, input: StudyInput) {
  return study(topology, input).view.interceptedWith?.() ?? null;
}

export function interceptedBy(topology: Topology, { settings, adversaries }: StudyInput): number {
  const graph = graphOf(topology, settings);
  return interceptedIn(viewOf(graph, settings, nodesTakingPart(graph, adversaries)));
}

function interceptedIn(view: View): number {
  if (!view.unseen) return summarize(view).intercepted;
  return Math.max(0, 1 - sum(finish(view.unseen()).actual) / sum(view.sent)) || 0;
}
