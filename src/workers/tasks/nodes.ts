import { topNodes } from '../../engine/analysis/placement';
import { nodesTakingPart, type StudyInput, study, viewOf } from '../../engine/analysis/study';
import { summarize } from '../../engine/analysis/tally';
import { sum } from '../../engine/arrays';
import { InputError } from '../../engine/errors';
import type { Topology } from '../../engine/graph/topology';
import type { View } from '../../engine/model/view';
import { nodeColumns } from '../../engine/nodes/columns';
import { factsOf } from '../../engine/nodes/facts';
import { compileFilter, unknownFigure } from '../../engine/nodes/filter';
import { participationOf } from '../../engine/nodes/overview';
import { graphOf, obstaclesOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';
import { finish, type OnShare, paced } from '../../engine/steps';

export function participation(topology: Topology, settings: Settings) {
  return participationOf(graphOf(topology, settings), obstaclesOf(topology, settings));
}

export function topByCapacity(
  topology: Topology,
  { settings, count }: { settings: Settings; count: number },
): number[] {
  const graph = graphOf(topology, settings);
  const capacities = factsOf(graph).capacitySat ?? topology.attributes.get('capacity');
  if (!capacities) {
    throw new InputError('This network has no capacities. Choose adversaries by degree instead.');
  }
  return topNodes(
    Float64Array.from(graph.topologyNode, (row) => capacities[row] || 0),
    count,
  );
}

/** The usable graph's nodes that a filter rule picks. Null if it needs `relays`, and lacks them. */
export function passing(
  topology: Topology,
  input: { settings: Settings; filter: string; relays?: Float64Array | null },
): number[] | null {
  const graph = graphOf(topology, input.settings);
  const figures = { relays: input.relays ?? undefined };
  const all = nodeColumns({ topology, facts: factsOf(graph), figures, adversaries: [] });
  const { test, columns } = compileFilter(input.filter, all, { isRule: true });
  const unknown = columns.find(({ values }) => values === null);
  if (unknown && input.relays === undefined) return null;
  if (unknown) throw unknownFigure(unknown);
  return [...graph.topologyNode.keys()].filter((node) => test(graph.topologyNode[node]));
}

/** By node of the usable graph, the intercepted share with it too. Null without a formula. */
export function interceptedWithEach(topology: Topology, input: StudyInput, report: OnShare) {
  return study(topology, input).view.interceptedWith?.(paced(report)) ?? null;
}

export function interceptedBy(topology: Topology, { settings, adversaries }: StudyInput): number {
  const graph = graphOf(topology, settings);
  return interceptedIn(viewOf(graph, settings, nodesTakingPart(graph, adversaries)));
}

export function isSimulated(topology: Topology, input: StudyInput): boolean {
  return Boolean(study(topology, input).view.samples);
}

export function weightSent(topology: Topology, settings: Settings): number {
  return sum(study(topology, { settings, adversaries: [] }).view.sent);
}

/** The same as `interceptedBy`, or null if even a weight of `mostSeen` falls short of `floor`. */
export function interceptedIfOver(
  topology: Topology,
  input: StudyInput & { mostSeen: number; floor: number },
): number | null {
  const { view } = study(topology, input);
  return input.mostSeen < input.floor * sum(view.sent) ? null : interceptedIn(view);
}

function interceptedIn(view: View): number {
  if (!view.unseen) return summarize(view).intercepted;
  return Math.max(0, 1 - sum(finish(view.unseen()).actual) / sum(view.sent)) || 0;
}
