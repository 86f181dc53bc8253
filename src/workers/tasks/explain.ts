import type { StudyInput } from '../../engine/analysis/study';
import { nodeOf } from '../../engine/analysis/study';
import type { Derivation } from '../../engine/explain/derivation';
import { derive } from '../../engine/explain/derivation';
import { drawTransaction } from '../../engine/explain/drawTransaction';
import { type Story, tellStory } from '../../engine/explain/story';
import { subjectOf } from '../../engine/explain/subject';
import type { Topology } from '../../engine/graph/topology';
import type { Observation } from '../../engine/model/observation';
import { mapObservation } from '../../engine/model/observation';
import { createRandom } from '../../engine/random';

export interface StoryRequest {
  /** The sender, or the recipient when that is sought. Drawn at random if absent. */
  sought?: string;
  mustBeSeen: boolean;
  /** With the seed, fixes the transaction. */
  draw: number;
}

export function story(topology: Topology, input: StudyInput & StoryRequest): Story {
  const subject = subjectOf(topology, input);
  const random = createRandom(input.settings.seed, 'story', input.draw);
  const sought = input.sought === undefined ? null : nodeOf(subject.graph, input.sought);
  return tellStory(subject, drawTransaction(subject, random, sought, input.mustBeSeen), random);
}

export function working(
  topology: Topology,
  input: StudyInput & { observation: Observation<string> },
): Derivation {
  const subject = subjectOf(topology, input);
  return derive(
    subject,
    mapObservation(input.observation, (id) => nodeOf(subject.graph, id)),
  );
}
