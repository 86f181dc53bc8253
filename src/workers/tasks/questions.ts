import { soughtRole } from '../../engine/analysis/settingsInUse';
import { nodeOf, type StudyInput, study } from '../../engine/analysis/study';
import { InputError } from '../../engine/errors';
import { nameIn } from '../../engine/graph/nodeNames';
import type { Topology } from '../../engine/graph/topology';
import { latestPer } from '../../engine/memo';
import type { View } from '../../engine/model/view';
import { candidatePeers } from '../../engine/questions/channels';
import {
  type LinkedSettings,
  type Linking,
  linkedTrial,
  type Trial,
} from '../../engine/questions/linked';
import { NodeTally, nodeSums } from '../../engine/questions/nodeReport';
import { createRandom } from '../../engine/random';
import { growTopology } from '../../engine/scenario/additions';
import { graphOf } from '../../engine/schemes/graphOf';
import { type Advance, inSlices } from '../../engine/steps';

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
export function tryChannel(topology: Topology, input: AboutNode & { peer: string }) {
  const changed = withChannel(topology, input);
  const { graph, view } = study(changed, input);
  const tally = new NodeTally(graph.nodeCount);
  for (let part = 0; part < view.parts; part++) tally.merge(nodePart(changed, { ...input, part }));
  return tally.report(nodeOf(graph, input.node), (node) => graph.ids[node]);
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
