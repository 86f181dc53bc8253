import { counted, formatBits, formatCount, formatShare } from '../engine/format';
import type { Finished } from '../engine/mixes/attack';
import { type Disclosure, METHOD_NAMES, type Posterior } from '../engine/mixes/disclosure';
import { guessesOf } from '../engine/mixes/guesses';
import type { Marginals } from '../engine/mixes/marginals';
import { ATTACK_PARAMETERS } from '../engine/mixes/mixScenario';
import { profileOf } from '../engine/mixes/profiles';
import { roundCount, type Trace } from '../engine/mixes/trace';
import { table } from './output';

const ROWS_SHOWN = 10;

export function disclosureJson(trace: Trace, result: Finished) {
  const { attack, method, assumedContacts, predicted, actual, agreement, marginals } = result;
  return {
    attack,
    method,
    rounds: roundCount(trace),
    messages: trace.sender.length,
    target: trace.receiverIds[result.target] ?? null,
    assumedContacts,
    predicted,
    actual,
    agreement,
    entropy: result.posterior?.entropy ?? null,
    guesses: guessesOf(trace, result),
    ...(marginals && marginalsJson(trace, marginals)),
  };
}

function marginalsJson(trace: Trace, { links, delayedLinks, profiles, receivers }: Marginals) {
  const named = (profile: Float64Array) =>
    Object.fromEntries(receivers.map((receiver, r) => [receiver, profile[r]]));
  return {
    links,
    ...(delayedLinks.length > 0 && { delayedLinks }),
    profiles: Object.fromEntries(trace.senderIds.map((id, s) => [id, named(profiles[s])])),
  };
}

export function disclosureLines(trace: Trace, result: Disclosure, name: string): string[] {
  const { posterior, target } = result;
  const guesses = guessesOf(trace, result);
  const guessRows = guesses
    .slice(0, ROWS_SHOWN)
    .map(({ round, output, receiver, sender, probability }) => [
      ...[round, output, receiver, sender].map(String),
      probability === null ? '' : formatShare(probability),
    ]);
  const hidden = guesses.length - guessRows.length;
  return [
    `${name}: ${counted(trace.sender.length, 'message')} in ${counted(roundCount(trace), 'round')}, ` +
      `from ${counted(trace.senderIds.length, 'sender')} ` +
      `to ${counted(trace.receiverIds.length, 'receiver')}.`,
    '',
    ...table(overviewRows(trace, result)),
    ...(posterior ? ['', ...table(contactRows(trace, posterior, target))] : []),
    '',
    ...table([
      ['Round', 'Output', 'Receiver', 'Likeliest sender', posterior ? 'Probability' : ''],
      ...guessRows,
    ]),
    ...(hidden > 0 ? [`… and ${formatCount(hidden)} more, which --json lists.`] : []),
  ];
}

function overviewRows(trace: Trace, result: Disclosure): string[][] {
  const { target, assumedContacts, predicted, actual, agreement, posterior } = result;
  const to = target < 0 ? '' : ` to ${trace.receiverIds[target]}`;
  const rows = [
    [
      'Attack',
      `${ATTACK_PARAMETERS.attack.choices[result.attack]} (${METHOD_NAMES[result.method]})`,
    ],
    ['Traced', counted(result.scored, 'message') + to],
  ];
  if (assumedContacts !== null) rows.push(['Assumed contacts', String(assumedContacts)]);
  if (predicted !== null) rows.push(['Predicted success', formatShare(predicted)]);
  if (actual) {
    const interval = `95% interval ${formatShare(actual.low)} to ${formatShare(actual.high)}`;
    rows.push(['Actual success', `${formatShare(actual.share)} (${interval})`]);
  }
  if (posterior?.entropy) rows.push(['Median entropy', formatBits(posterior.entropy.median)]);
  if (agreement) {
    const warning = 'disagree, so the probabilities are rough. Raise --samples.';
    rows.push(['Chains', agreement.agree ? 'agree' : warning]);
  }
  return rows;
}

function contactRows(trace: Trace, posterior: Posterior, target: number): string[][] {
  if (target >= 0) {
    return [
      [
        'Sender',
        `Writes to ${trace.receiverIds[target]}`,
        'Share of their messages',
        '95% interval',
      ],
      ...profileOf(posterior, target, ROWS_SHOWN).map(
        ({ sender, probability, mean, low, high }) => [
          trace.senderIds[sender],
          formatShare(probability),
          formatShare(mean),
          `${formatShare(low)} to ${formatShare(high)}`,
        ],
      ),
    ];
  }
  const { sender, receiver, probability, messages } = posterior.contacts;
  return [
    ['Sender', 'Contact', 'Probability', 'Expected messages'],
    ...Array.from(sender.subarray(0, ROWS_SHOWN), (s, pair) => [
      trace.senderIds[s],
      trace.receiverIds[receiver[pair]],
      formatShare(probability[pair]),
      messages[pair].toFixed(1),
    ]),
  ];
}
