import { InputError } from '../errors';
import { priorWeights } from '../graph/prior';
import type { Topology } from '../graph/topology';
import type { Graph } from '../graph/usableGraph';
import { latestPer, serialOf } from '../memo';
import type { Change, Model, View } from '../model/view';
import { graphOf } from '../schemes/graphOf';
import { mechanicsOf } from '../schemes/mechanics';
import { chancesOf, schemeOf } from '../schemes/registry';
import type { Settings } from '../schemes/settings';

const latestModel = latestPer<Graph, Model>();
const latestView = latestPer<Model, View>();
const comparableViews = latestPer<Model, View>(2);

/** Settings with the adversaries spelt out: all that a worker needs beside the topology. */
export interface StudyInput {
  settings: Settings;
  adversaries: string[];
}

export function modelOf(graph: Graph, given: Settings): Model {
  const scheme = schemeOf(given);
  const { prior, seed, placements } = given;
  const own = scheme.parameters(given).map((name) => given[name]);
  const chances = chancesOf(given).map(({ value }) => value);
  return latestModel(graph, [serialOf(scheme), prior, seed, placements, own, chances], () => {
    const { mechanics, settings } = mechanicsOf(given);
    return mechanics.prepare(graph, priorWeights(graph, prior), settings);
  });
}

export function viewOf(graph: Graph, settings: Settings, adversaries: number[]): View {
  const model = modelOf(graph, settings);
  // Models with tables are those whose views can be compared, which takes the one before as well.
  return (model.tables ? comparableViews : latestView)(model, adversaries, () =>
    model.against(maskOf(graph, adversaries)),
  );
}

export function maskOf({ nodeCount }: Graph, nodes: number[]): Uint8Array {
  const mask = new Uint8Array(nodeCount);
  for (const node of nodes) mask[node] = 1;
  return mask;
}

/** Ids that take no part in the graph are passed over. */
export function nodesTakingPart(graph: Graph, ids: string[]): number[] {
  return [...new Set(ids)].flatMap((id) => graph.indexOfId.get(id) ?? []);
}

/** The graph and view for a set-up. Each is built once and kept for the next call. */
export function study(topology: Topology, { settings, adversaries }: StudyInput) {
  const graph = graphOf(topology, settings);
  return { graph, view: viewOf(graph, settings, nodesTakingPart(graph, adversaries)) };
}

/** A set-up with the adversaries of an earlier one, and the share of the work that is asked for. */
export interface ChangeInput extends StudyInput {
  earlier: string[];
  part: number;
  parts: number;
}

/** What differs between the two. Null where only a whole pass will do. */
export function studyChange(topology: Topology, input: ChangeInput): Change | null {
  const before = study(topology, { ...input, adversaries: input.earlier }).view;
  return study(topology, input).view.changeSince?.(before) ?? null;
}

export function nodeOf(graph: Graph, id: string): number {
  const node = graph.indexOfId.get(id);
  if (node !== undefined) return node;
  throw new InputError(`Node "${id}" has no usable edge in this network, so it takes no part.`);
}
