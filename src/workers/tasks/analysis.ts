import { exposureSums } from '../../engine/analysis/exposure';
import { betterByDegree, greedyPick } from '../../engine/analysis/greedy';
import {
  type ObservationQuery,
  posteriorOf,
  rankObservations,
  type Suspect,
} from '../../engine/analysis/observations';
import { type OverallSums, sumOverall } from '../../engine/analysis/overall';
import { topNodes } from '../../engine/analysis/placement';
import type { ChangeInput, StudyInput } from '../../engine/analysis/study';
import {
  maskOf,
  modelOf,
  nodeOf,
  nodesTakingPart,
  study,
  studyChange,
} from '../../engine/analysis/study';
import { Tally } from '../../engine/analysis/tally';
import type { Topology } from '../../engine/graph/topology';
import { latestPer } from '../../engine/memo';
import type { Observation } from '../../engine/model/observation';
import { mapObservation } from '../../engine/model/observation';
import type { View } from '../../engine/model/view';
import { graphOf } from '../../engine/schemes/graphOf';
import { betweenness } from '../../engine/schemes/mechanics';
import type { Settings } from '../../engine/schemes/settings';
import { type Advance, finish, inSlices, type OnShare, paced } from '../../engine/steps';

type WithSettings<T> = T & { settings: Settings };

export function describeGraph(topology: Topology, settings: Settings) {
  const graph = graphOf(topology, settings);
  return { topologyNode: graph.topologyNode, arcs: graph.heads.length };
}

export function describeTables(topology: Topology, settings: Settings) {
  const { tables } = modelOf(graphOf(topology, settings), settings);
  if (!tables) return null;
  const { count, bytes, seconds, passSeconds, complete } = tables;
  return { count, bytes, seconds, passSeconds, complete, missing: tables.missing() };
}

/** Computes a piece, and returns it only if other workers want it. */
export function tablePiece(
  topology: Topology,
  { settings, index, isForOthers }: WithSettings<{ index: number; isForOthers: boolean }>,
) {
  const piece = modelOf(graphOf(topology, settings), settings).tables?.piece(index, isForOthers);
  return isForOthers ? piece : undefined;
}

export function adoptPiece(
  topology: Topology,
  { settings, index, piece }: WithSettings<{ index: number; piece: unknown }>,
): void {
  modelOf(graphOf(topology, settings), settings).tables?.adopt(index, piece);
}

export function topByDegree(
  topology: Topology,
  { settings, count }: WithSettings<{ count: number }>,
) {
  return topNodes(graphOf(topology, settings).degree, count);
}

export function centrality(topology: Topology, settings: Settings, report: OnShare): Float64Array {
  return betweenness(graphOf(topology, settings), settings, paced(report));
}

export function nextGreedy(
  topology: Topology,
  { settings, chosen }: WithSettings<{ chosen: number[] }>,
  report: OnShare,
) {
  return greedyPick(graphOf(topology, settings), settings, chosen, paced(report));
}

export function reviewGreedy(
  topology: Topology,
  { settings, chosen }: WithSettings<{ chosen: number[] }>,
  report: OnShare,
) {
  return betterByDegree(graphOf(topology, settings), settings, chosen, paced(report));
}

/** Routes quicker than this, on one core, are over before an estimate could be read. */
const ESTIMATE_PAST_SECONDS = 0.5;

/** Undefined where the exact answer is near. */
export function roughlyIntercepted(topology: Topology, { settings, adversaries }: StudyInput) {
  const graph = graphOf(topology, settings);
  const model = modelOf(graph, settings);
  const { tables } = model;
  if (!tables || tables.seconds <= ESTIMATE_PAST_SECONDS || tables.missing().length === 0) return;
  return model.roughlyIntercepted?.(maskOf(graph, nodesTakingPart(graph, adversaries)));
}

export function countParts(topology: Topology, setup: StudyInput): number {
  return study(topology, setup).view.parts;
}

export function tallyPart(topology: Topology, input: StudyInput & { part: number }) {
  const tally = new Tally(input.settings.entropy);
  tally.addPart(study(topology, input).view, input.part);
  return tally.pack();
}

export function tallyChange(topology: Topology, input: ChangeInput) {
  const change = studyChange(topology, input);
  return change && Tally.revision(change, input, input.settings.entropy);
}

const overallUnderWay = latestPer<View, () => Advance<OverallSums>>();

export function advanceOverall(
  topology: Topology,
  { known, atOnce, ...input }: StudyInput & { known?: OverallSums; atOnce: boolean },
): Advance<OverallSums> {
  const { view } = study(topology, input);
  if (atOnce) return { result: finish(sumOverall(view, { known })) };
  return overallUnderWay(view, known, () => inSlices(sumOverall(view, { known })))();
}

export function rankPart(
  topology: Topology,
  input: StudyInput & ObservationQuery & { part: number },
) {
  return rankObservations(study(topology, input), input.part, input.settings.entropy, input);
}

export function exposurePart(topology: Topology, input: StudyInput & { part: number }) {
  const { view } = study(topology, input);
  return { sent: view.sent, ...exposureSums(view, input.part, input.settings.entropy) };
}

export function posteriors(
  topology: Topology,
  input: StudyInput & { observations: Observation<string>[] },
): Suspect<string>[][] {
  const { graph, view } = study(topology, input);
  return input.observations.map((named) => {
    const suspects = posteriorOf(
      view,
      mapObservation(named, (id) => nodeOf(graph, id)),
    );
    return suspects.map(({ node, probability }) => ({ node: graph.ids[node], probability }));
  });
}

/** The arcs that transactions travel on, as topology indices; null when that is the network. */
export function privacyGraph(topology: Topology, settings: Settings) {
  const graph = graphOf(topology, settings);
  const arcs = modelOf(graph, settings).privacyGraph;
  const inTopology = (nodes: Int32Array) => nodes.map((node) => graph.topologyNode[node]);
  return arcs ? { source: inTopology(arcs.tails), target: inTopology(arcs.heads) } : null;
}
