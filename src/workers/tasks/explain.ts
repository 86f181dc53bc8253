import type { StudyInput } from '../../engine/analysis/study';
import { nodeOf } from '../../engine/analysis/study';
import type { Derivation } from '../../engine/explain/derivation';
import { derive } from '../../engine/explain/derivation';
import { drawTransaction } from '../../engine/explain/drawTransaction';
import { type Flow, flowOf } from '../../engine/explain/flow';
import { drawBetween, itineraryOf } from '../../engine/explain/itinerary';
import { type Peer, peersOf } from '../../engine/explain/peers';
import { type Story, tellStory } from '../../engine/explain/story';
import { subjectOf } from '../../engine/explain/subject';
import type { Topology } from '../../engine/graph/topology';
import type { Observation } from '../../engine/model/observation';
import { mapObservation } from '../../engine/model/observation';
import { createRandom } from '../../engine/random';
import { obstaclesOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';

export interface StoryRequest {
  /** The sender, or the recipient when that is sought. Drawn at random if absent. */
  sought?: string;
  /** A sender and a recipient. With them, `sought` and `mustBeSeen` do not count. */
  ends?: string[];
  mustBeSeen: boolean;
  /** With the seed, fixes the transaction. */
  draw: number;
}

export function story(topology: Topology, input: StudyInput & StoryRequest): Story {
  const subject = subjectOf(topology, input);
  const random = createRandom(input.settings.seed, 'story', input.draw);
  if (input.ends) {
    const ends = input.ends.map((id) => nodeOf(subject.graph, id));
    const payment = drawBetween(subject, input.settings, ends, random);
    const told = tellStory(subject, payment, random);
    return { ...told, itinerary: itineraryOf(subject, input.settings, payment) };
  }
  const sought = input.sought === undefined ? null : nodeOf(subject.graph, input.sought);
  return tellStory(subject, drawTransaction(subject, random, sought, input.mustBeSeen), random);
}

export function derivation(
  topology: Topology,
  input: StudyInput & { observation: Observation<string> },
): Derivation {
  const subject = subjectOf(topology, input);
  return derive(
    subject,
    mapObservation(input.observation, (id) => nodeOf(subject.graph, id)),
  );
}

/** Nodes are those of the topology. */
export function peers(topology: Topology, input: { routing: Settings; node: number }): Peer[] {
  return peersOf(topology, obstaclesOf(topology, input.routing), input.node);
}

/** The loads' nodes are those of the topology. A node that takes no part has none. */
export function flow(topology: Topology, input: StudyInput & { id: string }): Flow {
  const subject = subjectOf(topology, input);
  const { indexOfId, topologyNode } = subject.graph;
  const node = indexOfId.get(input.id);
  if (node === undefined) return { loads: [] };
  const { loads, draws } = flowOf(subject, node, createRandom(input.settings.seed, 'flow'));
  return {
    loads: loads.map((load) => ({
      ...load,
      from: topologyNode[load.from],
      to: topologyNode[load.to],
    })),
    draws,
  };
}
