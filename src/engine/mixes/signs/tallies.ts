import { type Counts, countsByRound, roundCounts } from '../links/roundCounts';
import type { Problem } from '../problem';

/** Standard errors by which a sign in the tallies must stand out before it is allowed for. */
export const CLEAR = 3;
/** Fewer will do where a second sign must agree, or where either answer has a cost. */
export const LIKELY = 2;

/** The messages of each observed round, by person. */
export interface Tallies {
  inputs: Counts[];
  /** The inputs that are expected to leave in the round. In a threshold mix these are its own. */
  leaving: Counts[];
  outputs: Counts[];
}

export function talliesOf({ trace, graph, rounds }: Problem): Tallies {
  const { sent, received } = roundCounts(graph, rounds);
  const inputs = countsByRound(trace.sender, trace.inputStart, rounds, trace.senderIds.length);
  return { inputs, leaving: sent, outputs: received };
}
