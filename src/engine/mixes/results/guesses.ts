import type { Disclosure } from '../disclosure';
import { roundLabelOf, roundOf, type Trace } from '../trace';
import { scoredPositions } from './scores';

/** For each message to the target, or every message without one. */
export function guessesOf(trace: Trace, result: Disclosure) {
  const { outputs, guesses, target, posterior } = result;
  return Array.from(scoredPositions(trace, result, target), (position) => {
    const output = outputs[position];
    const round = roundOf(trace.outputStart, output);
    const matched = posterior?.matching?.[position];
    return {
      round,
      roundLabel: roundLabelOf(trace, round),
      output: output - trace.outputStart[round],
      receiver: trace.receiverIds[trace.receiver[output]],
      sender: trace.senderIds[guesses[position]],
      probability: posterior?.probability[position] ?? null,
      entropy: posterior?.entropyBits[position] ?? null,
      matchedSender: matched === undefined ? null : trace.senderIds[trace.sender[matched]],
    };
  });
}
