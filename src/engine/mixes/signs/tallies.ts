import { sum } from '../../arrays';
import { type Counts, countsByRound, roundCounts } from '../links/roundCounts';
import type { Problem } from '../problem';

/** Standard errors by which a sign in the tallies must stand out before it is allowed for. */
export const CLEAR = 3;
/** Fewer will do where a second sign must agree, or where either answer has a cost. */
export const LIKELY = 2;
/** More are needed where a false sign would rule out everyone's closest contact. */
export const BEYOND_DOUBT = 3.5;

/** The messages of each observed round, by person. */
export interface Tallies {
  inputs: Counts[];
  /** The inputs that are expected to leave in the round. In a threshold mix these are its own. */
  leaving: Counts[];
  outputs: Counts[];
  /** The share of a round's outputs that came in during that round: 1 in a threshold mix. */
  promptShare: number;
}

export function talliesOf(problem: Problem): Tallies {
  const { trace, graph, rounds } = problem;
  const { sent, received } = roundCounts(graph, rounds);
  const inputs = countsByRound(trace.sender, trace.inputStart, rounds, trace.senderIds.length);
  return { inputs, leaving: sent, outputs: received, promptShare: promptShareOf(problem) };
}

/** It goes by each round's first output. */
function promptShareOf({ trace, graph, rounds }: Problem): number {
  let [prompt, all] = [0, 0];
  for (let t = 0; t < rounds; t++) {
    if (trace.outputStart[t] === trace.outputStart[t + 1]) continue;
    const { input, value, count } = graph.candidates(trace.outputStart[t]);
    const total = sum(value.subarray(0, count));
    for (let k = 0; k < count; k++) if (input[k] >= trace.inputStart[t]) prompt += value[k] / total;
    all++;
  }
  return all > 0 ? prompt / all : 1;
}
