import { toCsv } from '../../engine/files/csvWriter';
import type { Finished } from '../../engine/mixes/attack';
import type { Disclosure } from '../../engine/mixes/disclosure';
import { guessesOf } from '../../engine/mixes/results/guesses';
import type { Marginals } from '../../engine/mixes/results/marginals';
import { likelyContactsOf } from '../../engine/mixes/results/profiles';
import { reliabilityOf } from '../../engine/mixes/results/scores';
import { hasPool, roundCount, type Trace } from '../../engine/mixes/trace';

const GUESS_COLUMNS = [
  'output',
  'receiver',
  'sender',
  'probability',
  'entropy',
  'matchedSender',
] as const;

/** What `--json` prints. */
export function disclosureRecord(trace: Trace, result: Finished) {
  const { attack, method, assumedContacts, predicted, actual, agreement, posterior, marginals } =
    result;
  const { nothingToFind, allowances, activityOnly, withoutTwins } = result;
  return {
    attack,
    method,
    mix: hasPool(trace) ? 'pool' : 'threshold',
    rounds: roundCount(trace),
    messages: trace.sender.length,
    target: trace.receiverIds[result.target] ?? null,
    assumedContacts,
    nothingToFind,
    allowances,
    predicted,
    actual,
    activityOnly,
    withoutTwins,
    agreement,
    entropy: posterior?.entropy ?? null,
    reliability: posterior && trace.truth && reliabilityOf(trace, result),
    contacts: posterior && likelyContactsOf(trace, posterior, result.target),
    guesses: guessesOf(trace, result),
    ...(marginals && marginalsRecord(trace, marginals)),
  };
}

function marginalsRecord(trace: Trace, { links, delayedLinks, profiles, receivers }: Marginals) {
  const named = (profile: Float64Array) =>
    Object.fromEntries(receivers.map((receiver, r) => [receiver, profile[r]]));
  return {
    links,
    ...(delayedLinks.length > 0 && { delayedLinks }),
    profiles: Object.fromEntries(trace.senderIds.map((id, s) => [id, named(profiles[s])])),
  };
}

/** `about` says what was attacked and how. In a CSV it is the last cell of the first row. */
export function writeGuesses(
  trace: Trace,
  result: Disclosure,
  format: 'json' | 'csv',
  about: string,
): string {
  if (format === 'json') {
    const { observedRounds } = result;
    return `${JSON.stringify({ version: 1, about, observedRounds, ...disclosureRecord(trace, result) })}\n`;
  }
  const rows = guessesOf(trace, result).map((guess, row) => [
    guess.roundLabel,
    ...GUESS_COLUMNS.map((name) => guess[name]),
    row === 0 ? about : '',
  ]);
  return toCsv([['round', ...GUESS_COLUMNS, 'about'], ...rows]);
}
