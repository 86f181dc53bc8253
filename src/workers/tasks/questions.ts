import { soughtRole } from '../../engine/analysis/settingsInUse';
import { modelOf, nodeOf, type StudyInput, study } from '../../engine/analysis/study';
import { InputError } from '../../engine/errors';
import { nameIn } from '../../engine/graph/nodeNames';
import type { Topology } from '../../engine/graph/topology';
import { latestPer } from '../../engine/memo';
import type { Cover, LoneFigures, LoneWatch } from '../../engine/model/loneWatch';
import type { Model, View } from '../../engine/model/view';
import { candidatePeers } from '../../engine/questions/channels';
import {
  type LinkedSettings,
  type Linking,
  linkedTrial,
  type Trial,
} from '../../engine/questions/linked';
import { type NodeReport, NodeTally, nodeSums } from '../../engine/questions/nodeReport';
import { type Payee, payeeFigures } from '../../engine/questions/payees';
import { nodesDownstream } from '../../engine/questions/watchers';
import { createRandom } from '../../engine/random';
import { growTopology } from '../../engine/scenario/additions';
import { graphOf } from '../../engine/schemes/graphOf';
import { type Advance, finish, finishReporting, inSlices, type Steps } from '../../engine/steps';
import { ROUTES_SHARE } from '../job';

type AboutNode = StudyInput & { node: string };

/** The node that is asked about, provided that it has transactions to follow. */
function senderOf(topology: Topology, input: AboutNode): number {
  const { graph, view } = study(topology, input);
  const node = graph.indexOfId.get(input.node);
  const about = soughtRole(input.settings);
  if (node === undefined || view.sent[node] === 0) {
    const why = input.adversaries.includes(input.node)
      ? 'is an adversary. Make it honest first'
      : `${node === undefined ? 'takes no part' : `is never a ${about}`} with these settings. Its channels may be disabled, or unable to carry the amount`;
    throw new InputError(`${nameIn(topology, input.node)} ${why}.`);
  }
  return node;
}

export function nodePart(topology: Topology, input: AboutNode & { part: number }) {
  const settings = { ...input.settings, about: soughtRole(input.settings) };
  return nodeSums(study(topology, input).view, input.part, senderOf(topology, input), settings);
}

export function candidates(
  topology: Topology,
  input: AboutNode & { hiddenBits: Float64Array; count: number },
) {
  const graph = graphOf(topology, input.settings);
  const found = candidatePeers(graph, nodeOf(graph, input.node), input.hiddenBits, input.count);
  return found.map(({ peer, why }) => ({ peer: graph.ids[peer], why }));
}

function withChannel(topology: Topology, { node, peer, settings }: AboutNode & { peer: string }) {
  return growTopology(topology, [{ kind: 'channel', between: [node, peer] }], settings);
}

/** The node's report once the channel is open, with every route computed again. */
export function tryChannel(
  topology: Topology,
  input: AboutNode & { peer: string },
  report: (done: number) => void,
) {
  return finishReporting(wholeReport(withChannel(topology, input), input), report);
}

function* wholeReport(topology: Topology, input: AboutNode): Steps<NodeReport<string>> {
  const graph = graphOf(topology, input.settings);
  const { tables } = modelOf(graph, input.settings);
  const missing = tables?.missing() ?? [];
  const routesShare = missing.length > 0 ? ROUTES_SHARE : 0;
  for (const [found, index] of missing.entries()) {
    tables?.piece(index, false);
    yield (routesShare * (found + 1)) / missing.length;
  }
  const { parts } = study(topology, input).view;
  const tally = new NodeTally(graph.nodeCount);
  for (let part = 0; part < parts; part++) {
    tally.merge(nodePart(topology, { ...input, part }));
    yield routesShare + ((1 - routesShare) * (part + 1)) / parts;
  }
  return tally.report(nodeOf(graph, input.node), (node) => graph.ids[node]);
}

type Watched = Omit<AboutNode, 'adversaries'>;

const latestWatch = latestPer<Model, LoneWatch | undefined>();

function watchOf(topology: Topology, { settings, node }: Watched) {
  const graph = graphOf(topology, settings);
  const model = modelOf(graph, settings);
  const watched = nodeOf(graph, node);
  return { graph, model, watch: latestWatch(model, node, () => model.watchAlone?.(watched)) };
}

/** The parts of a pass that serves all lone adversaries, or else those to try one by one. */
export function planWatch(
  topology: Topology,
  input: Watched,
): { parts?: number; isExact?: boolean; likely?: string[] } {
  const node = senderOf(topology, { ...input, adversaries: [] });
  const { graph, model, watch } = watchOf(topology, input);
  if (watch) return { parts: watch.parts, isExact: watch.isExact };
  return { likely: nodesDownstream(model.privacyGraph ?? graph, node).map((at) => graph.ids[at]) };
}

export function coverPart(topology: Topology, input: Watched & { part: number }): Cover {
  return watchOf(topology, input).watch?.coverIn(input.part) ?? new Map();
}

export function loneFigures(topology: Topology, input: Watched & { cover: Cover }) {
  const { graph, watch } = watchOf(topology, input);
  const found = watch?.figures(input.cover) ?? [];
  return found
    .sort((a, b) => a.node - b.node)
    .map((one) => ({ ...one, node: graph.ids[one.node] }));
}

export function tryWatcher(
  topology: Topology,
  { watcher, ...input }: Watched & { watcher: string },
): LoneFigures<string> {
  const alone = { ...input, adversaries: [watcher] };
  const { graph, view } = study(topology, alone);
  // The watcher may have been the only node that it could pay.
  const isSilent = view.sent[nodeOf(graph, input.node)] === 0;
  const {
    intercepted = 0,
    named = 0,
    suspicion = 0,
  } = isSilent ? {} : finish(wholeReport(topology, alone));
  return { node: watcher, intercepted, named, suspicion };
}

export function payee(topology: Topology, input: AboutNode & { other: string }): Payee {
  const { other: id, settings } = input;
  const adversaries = input.adversaries.filter((adversary) => adversary !== id);
  const { graph, view } = study(topology, { settings, adversaries });
  const node = senderOf(topology, { ...input, adversaries });
  const other = graph.indexOfId.get(id);
  if (other === node) return { node: id, figures: null, why: 'itself' };
  const known = new Set(adversaries);
  const isAdversary = Uint8Array.from(graph.ids, (one) => Number(known.has(one)));
  const model = other === undefined ? undefined : modelOf(graph, settings).between?.(node, other);
  const figures = model && payeeFigures(view, model.against(isAdversary), node);
  if (!figures) return { node: id, figures: null, why: 'no route' };
  return { node: id, figures, ...(input.adversaries.includes(id) && { takenAsHonest: true }) };
}

const weightsUnderWay = latestPer<View, () => Advance<Linking['weightsOf']>>();

/** Where the likelihoods have to be simulated first, early calls only get on with that. */
export function linkedTrials(
  topology: Topology,
  input: StudyInput & {
    linked: LinkedSettings;
    node?: string;
    seenShare: Float64Array;
    from: number;
    to: number;
  },
): Advance<{ trials: Trial[]; isSimulated: boolean }> {
  const { view } = study(topology, input);
  const node =
    input.node === undefined ? undefined : senderOf(topology, { ...input, node: input.node });
  const closer = view.closerWeights?.bind(view);
  const weights = closer && weightsUnderWay(view, null, () => inSlices(closer()))();
  if (weights && !('result' in weights)) return weights;
  const weightsOf = weights?.result ?? view.jointWeights.bind(view);
  const linking = { view, weightsOf, seenShare: input.seenShare, node };
  const { seed, entropy } = input.settings;
  const isLinkable = input.seenShare.some((share, other) => share > 0 && other === (node ?? other));
  const trials = Array.from({ length: isLinkable ? input.to - input.from : 0 }, (_, i) =>
    linkedTrial(
      linking,
      { ...input.linked, entropy },
      createRandom(seed, 'linked', input.from + i),
    ),
  );
  return { result: { trials, isSimulated: Boolean(closer || view.samples) } };
}
