import { soughtRole } from '../../engine/analysis/settingsInUse';
import type { StudyInput } from '../../engine/analysis/study';
import { nodeOf, study } from '../../engine/analysis/study';
import { InputError } from '../../engine/errors';
import { nameIn } from '../../engine/graph/nodeNames';
import type { Topology } from '../../engine/graph/topology';
import { candidatePeers } from '../../engine/questions/channels';
import { type LinkedSettings, linkedTrial } from '../../engine/questions/linked';
import { NodeTally, nodeSums } from '../../engine/questions/nodeReport';
import { createRandom } from '../../engine/random';
import { growTopology } from '../../engine/scenario/additions';
import { graphOf } from '../../engine/schemes/graphOf';

type AboutNode = StudyInput & { node: string };

export function nodePart(topology: Topology, input: AboutNode & { part: number }) {
  const { graph, view } = study(topology, input);
  const node = graph.indexOfId.get(input.node);
  const about = soughtRole(input.settings);
  if (node === undefined || view.sent[node] === 0) {
    const why = input.adversaries.includes(input.node)
      ? 'is an adversary. Make it honest first'
      : `${node === undefined ? 'takes no part' : `is never a ${about}`} with these settings. Its channels may be disabled, or unable to carry the amount`;
    throw new InputError(`${nameIn(topology, input.node)} ${why}.`);
  }
  return nodeSums(view, input.part, node, { ...input.settings, about });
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

export function addChannel(topology: Topology, input: AboutNode & { peer: string }): Topology {
  return { ...withChannel(topology, input), added: undefined };
}

/** The node's report once the channel is open, with every route computed again. */
export function tryChannel(topology: Topology, input: AboutNode & { peer: string }) {
  const changed = withChannel(topology, input);
  const { graph, view } = study(changed, input);
  const tally = new NodeTally(graph.nodeCount);
  for (let part = 0; part < view.parts; part++) tally.merge(nodePart(changed, { ...input, part }));
  return tally.report(nodeOf(graph, input.node), (node) => graph.ids[node]);
}

export function linkedTrials(
  topology: Topology,
  input: StudyInput & { linked: LinkedSettings; seenShare: Float64Array; from: number; to: number },
) {
  const { view } = study(topology, input);
  const { seed, entropy } = input.settings;
  return Array.from({ length: input.to - input.from }, (_, i) =>
    linkedTrial(
      view,
      input.seenShare,
      { ...input.linked, entropy },
      createRandom(seed, 'linked', input.from + i),
    ),
  );
}
