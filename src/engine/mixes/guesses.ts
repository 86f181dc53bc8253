import { toCsv } from '../files/csvWriter';
import type { Disclosure } from './disclosure';
import { roundOf, type Trace } from './trace';

const COLUMNS = [
  'round',
  'output',
  'receiver',
  'sender',
  'probability',
  'entropy',
  'matchedSender',
] as const;

/** For each message to the target, or every message without one. */
export function guessesOf(trace: Trace, { outputs, guesses, target, posterior }: Disclosure) {
  return [...outputs].flatMap((output, position) => {
    if (target >= 0 && trace.receiver[output] !== target) return [];
    const round = roundOf(trace.outputStart, output);
    const matched = posterior?.matching?.[position];
    return {
      round,
      output: output - trace.outputStart[round],
      receiver: trace.receiverIds[trace.receiver[output]],
      sender: trace.senderIds[guesses[position]],
      probability: posterior?.probability[position] ?? null,
      entropy: posterior?.entropyBits[position] ?? null,
      matchedSender: matched === undefined ? null : trace.senderIds[trace.sender[matched]],
    };
  });
}

export function writeGuesses(trace: Trace, result: Disclosure, format: 'json' | 'csv'): string {
  const guesses = guessesOf(trace, result);
  if (format === 'csv')
    return toCsv([[...COLUMNS], ...guesses.map((guess) => COLUMNS.map((name) => guess[name]))]);
  const { attack, method, observedRounds, assumedContacts, predicted, actual, agreement } = result;
  const target = trace.receiverIds[result.target] ?? null;
  const summary = { attack, method, observedRounds, target, assumedContacts, predicted, actual };
  return `${JSON.stringify({ version: 1, ...summary, agreement, guesses })}\n`;
}
