import { counted, formatCount, formatShare } from '../../engine/format';
import type { Finished } from '../../engine/mixes/attack';
import type { Disclosure, Posterior } from '../../engine/mixes/disclosure';
import { guessesOf } from '../../engine/mixes/guesses';
import type { Marginals } from '../../engine/mixes/marginals';
import { ATTACK_PARAMETERS } from '../../engine/mixes/mixScenario';
import { profileOf } from '../../engine/mixes/profiles';
import { roundCount, type Trace } from '../../engine/mixes/trace';
import {
  type Figure,
  type Headline,
  medianEntropyFigure,
  present,
  type Report,
  type Table,
} from './report';

const ROWS_SHOWN = 10;
/** A prediction this far past the actual success's interval is called overconfident. */
const OVERCONFIDENCE = 0.06;

export const METHOD_NAMES: Record<Disclosure['method'], string> = {
  baseline: 'a baseline, with no probabilities',
  beliefs: 'belief propagation',
  sampler: 'sampled',
};

/** `isProvisional` while the attack is still running, when a missing figure may yet come. */
export function disclosureHeadline(
  trace: Trace,
  result: Disclosure,
  isProvisional = false,
): Headline {
  return {
    sentence: sentenceOf(trace, result),
    figures: figuresOf(trace, result, isProvisional),
    remarks: present(doubtAbout(result)),
  };
}

function tracedMessages(trace: Trace, { scored, target }: Disclosure): string {
  return counted(scored, 'message') + (target < 0 ? '' : ` to ${trace.receiverIds[target]}`);
}

function sentenceOf(trace: Trace, result: Disclosure): string {
  const { observedRounds, target, scored, predicted, actual } = result;
  const after = `After ${counted(observedRounds, 'round')},`;
  if (scored === 0)
    return `${after} no message has reached ${trace.receiverIds[target] ?? 'anyone'}.`;
  const messages = tracedMessages(trace, result);
  const share = actual?.share ?? predicted;
  if (share === null) return `${after} the attack guesses who sent the ${messages}.`;
  return `${after} the attack ${actual ? 'names' : 'expects to name'} the sender of ${formatShare(share)} of the ${messages}.`;
}

function figuresOf(trace: Trace, result: Disclosure, isProvisional: boolean): Figure[] {
  const { predicted, actual, posterior } = result;
  const whyNone = isProvisional || result.scored === 0 ? 'not yet' : 'gives none';
  const interval = actual && `${Math.floor(100 * actual.low)}–${Math.ceil(100 * actual.high)}%`;
  return [
    {
      name: 'Predicted',
      value: predicted === null ? null : formatShare(predicted),
      detail: predicted === null ? whyNone : 'to be right',
      help: 'The share of its guesses that the attack expects to be right.',
      inFull: { name: 'Predicted success', detail: '' },
    },
    {
      name: 'Actual',
      value: actual && formatShare(actual.share),
      detail: interval ?? (trace.truth ? 'not yet' : 'not known'),
      help: 'The share of guesses that are right, with its 95% interval.',
      inFull: { name: 'Actual success', detail: `(95% interval ${interval})` },
    },
    repeatRuns(result, isProvisional),
    medianEntropyFigure(
      posterior?.entropy?.median,
      whyNone,
      'What the attacker still does not know about a message’s sender.',
    ),
  ];
}

function repeatRuns({ agreement, method }: Disclosure, isProvisional: boolean): Figure {
  const figure = (value: string | null, detail: string) => ({
    name: 'Repeat runs',
    value,
    detail,
    help: 'A sampler is random, so it runs as four independent chains, which should reach the same answer. More samples help.',
    inFull: { detail: `(${detail})` },
  });
  if (agreement) {
    const gap = formatShare(Math.max(0, agreement.gap), 0);
    return figure(agreement.agree ? 'Agree' : 'Differ', `chains ${gap} apart`);
  }
  const isUnsampled = !isProvisional && (method === 'baseline' || method === 'beliefs');
  return isUnsampled ? figure('Not needed', 'nothing is sampled') : figure(null, 'not yet');
}

export function doubtAbout({
  agreement,
  predicted,
  actual,
  assumedContacts,
}: Disclosure): string | null {
  if (agreement?.agree === false) return 'The chains disagree, so the probabilities are too high.';
  if (!actual || predicted === null || predicted <= actual.high + OVERCONFIDENCE) return null;
  return `Overconfident: ${assumedContacts === null ? 'try a larger prior' : 'assume more contacts'}.`;
}

export function disclosureReport(trace: Trace, result: Disclosure, traceName: string): Report {
  const { attack, method, assumedContacts, agreement, posterior, target } = result;
  const headline = disclosureHeadline(trace, result);
  const size = `${counted(trace.sender.length, 'message')} in ${counted(roundCount(trace), 'round')}`;
  const people = `${counted(trace.senderIds.length, 'sender')} to ${counted(trace.receiverIds.length, 'receiver')}`;
  const setup: Report['setup'] = [
    ['Trace', `${traceName}: ${size}, from ${people}`],
    ['Attack', `${ATTACK_PARAMETERS.attack.choices[attack]} (${METHOD_NAMES[method]})`],
    ['Traced', tracedMessages(trace, result)],
  ];
  if (assumedContacts !== null) setup.push(['Assumed contacts', String(assumedContacts)]);
  return {
    ...headline,
    setup,
    remarks: present(...headline.remarks, agreement?.agree === false && 'Raise --samples.'),
    tables: [
      ...(posterior ? [contactsTable(trace, posterior, target)] : []),
      guessesTable(trace, result),
    ],
  };
}

function contactsTable(trace: Trace, posterior: Posterior, target: number): Table {
  const { senderIds, receiverIds } = trace;
  if (target >= 0) {
    return {
      columns: [
        'Sender',
        `Writes to ${receiverIds[target]}`,
        'Share of their messages',
        '95% interval',
      ],
      rows: profileOf(posterior, target, ROWS_SHOWN).map(
        ({ sender, probability, mean, low, high }) => [
          senderIds[sender],
          formatShare(probability),
          formatShare(mean),
          `${formatShare(low)} to ${formatShare(high)}`,
        ],
      ),
    };
  }
  const { sender, receiver, probability, messages } = posterior.contacts;
  return {
    columns: ['Sender', 'Contact', 'Probability', 'Expected messages'],
    rows: Array.from(sender.subarray(0, ROWS_SHOWN), (s, pair) => [
      senderIds[s],
      receiverIds[receiver[pair]],
      formatShare(probability[pair]),
      messages[pair].toFixed(1),
    ]),
  };
}

function guessesTable(trace: Trace, result: Disclosure): Table {
  const guesses = guessesOf(trace, result);
  const hidden = guesses.length - ROWS_SHOWN;
  return {
    columns: [
      'Round',
      'Output',
      'Receiver',
      'Likeliest sender',
      result.posterior ? 'Probability' : '',
    ],
    rows: guesses
      .slice(0, ROWS_SHOWN)
      .map(({ round, output, receiver, sender, probability }) => [
        ...[round, output, receiver, sender].map(String),
        probability === null ? '' : formatShare(probability),
      ]),
    footnote: hidden > 0 ? `… and ${formatCount(hidden)} more, which --json lists.` : undefined,
  };
}

export function disclosureRecord(trace: Trace, result: Finished) {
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
