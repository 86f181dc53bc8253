import { counted, formatCount, formatShare } from '../../engine/format';
import { isolated } from '../../engine/isolates';
import type { Disclosure, Posterior } from '../../engine/mixes/disclosure';
import {
  ATTACK_PARAMETERS,
  MIX_PARAMETERS,
  type MixScenario,
  type MixSettings,
  SIMULATION_PARAMETERS,
} from '../../engine/mixes/mixScenario';
import { guessesOf } from '../../engine/mixes/results/guesses';
import { likelyContactsOf, profileOf } from '../../engine/mixes/results/profiles';
import { reliabilityOf } from '../../engine/mixes/results/scores';
import { roundCalled } from '../../engine/mixes/roundWords';
import type { Allowance } from '../../engine/mixes/signs/signs';
import { roundCount, type Trace } from '../../engine/mixes/trace';
import {
  type Figure,
  type Headline,
  medianEntropyFigure,
  present,
  type Report,
  type Table,
} from './report';
import { mixAssumption } from './traceReading';
import { valueLabel } from './values';

const ROWS_SHOWN = 10;
/** A prediction this far past the actual success's interval is called overconfident. */
const OVERCONFIDENCE = 0.06;

/** A prediction this far past that of activity alone has something more to go on. */
const CLEAR_LEAD = 0.08;
const GIVEAWAYS: Allowance[] = ['bursts', 'followUps'];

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
    remarks: present(doubtAbout(result), twinsRemark(result)),
  };
}

function tracedMessages(trace: Trace, { scored, target }: Disclosure): string {
  return (
    counted(scored, 'message') + (target < 0 ? '' : ` to ${isolated(trace.receiverIds[target])}`)
  );
}

function sentenceOf(trace: Trace, result: Disclosure): string {
  const { observedRounds, target, scored, predicted, actual } = result;
  const after = `After ${counted(observedRounds, 'round')},`;
  if (scored === 0)
    return `${after} no message has reached ${isolated(trace.receiverIds[target] ?? 'anyone')}.`;
  const messages = tracedMessages(trace, result);
  const share = actual?.share ?? predicted;
  if (share === null) return `${after} the attack guesses who sent the ${messages}.`;
  const success = `attack ${actual ? 'names' : 'expects to name'} the sender of ${formatShare(share)} of the ${messages}.`;
  return result.nothingToFind
    ? `${after} ${lackOfContacts(result)}. The ${success}`
    : `${after} the ${success}`;
}

/**
 * For a result that names no contacts. Its guesses can be good all the same: hints of contacts
 * come before proof, and bursts and follow-ups need no contacts.
 */
export function lackOfContacts({ predicted, activityOnly, allowances }: Disclosure): string {
  const noSign = 'there is no clear sign of lasting contacts';
  const lead = (predicted ?? 0) - (activityOnly?.predicted ?? 0);
  if (lead <= CLEAR_LEAD) return noSign;
  const giveaways = GIVEAWAYS.filter((each) => allowances.includes(each));
  if (giveaways.length === 0)
    return 'there are hints to guess from, but no proof of lasting contacts';
  const names = giveaways.map((each) => ALLOWANCE_NAMES[each]).join(' and ');
  return `${noSign}, but ${names} give messages away`;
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
    activityAlone(result),
    medianEntropyFigure(
      posterior?.entropy?.median,
      whyNone,
      'What the attacker still does not know about a message’s sender.',
    ),
    ...(result.method === 'sampler' ? [repeatRuns(result)] : []),
  ];
}

function activityAlone({ activityOnly }: Disclosure): Figure {
  const isKnown = typeof activityOnly?.actual === 'number';
  const detail = activityOnly ? (isKnown ? 'alone' : 'expected') : 'not yet';
  return {
    name: 'By activity',
    value: activityOnly && formatShare(activityOnly.actual ?? activityOnly.predicted),
    detail,
    help: 'What guessing from activity and popularity alone gets: it names the busiest sender of each round. An attack is only as good as its lead over this.',
    inFull: { name: 'By activity alone', detail: isKnown ? '' : '(expected)' },
  };
}

function repeatRuns({ agreement }: Disclosure): Figure {
  const detail = agreement ? `${formatShare(Math.max(0, agreement.gap), 0)} apart` : 'not yet';
  return {
    name: 'Repeat runs',
    value: agreement && (agreement.agree ? 'Agree' : 'Differ'),
    detail,
    help: 'A sampler is random, so it runs as four independent chains, which should reach the same answer. More samples help.',
    inFull: { detail: agreement ? `(chains ${detail})` : `(${detail})` },
  };
}

/** Twins hold the headline below 100% however long the attack watches. */
export function twinsRemark({ scored, withoutTwins }: Disclosure): string | null {
  const share = withoutTwins.actual?.share ?? withoutTwins.predicted;
  if (share === null || withoutTwins.scored === scored) return null;
  const verb = withoutTwins.actual ? 'names' : 'expects';
  return `Messages with the same round and receiver (twins) cannot be told apart. Without them, it ${verb} ${formatShare(share)}.`;
}

/** A baseline on a trace without truth has no figure. `comparison` is how the reader asks for one. */
export function comparisonPointer(
  { truth }: Trace,
  { method, scored }: Disclosure,
  comparison: string,
): string | null {
  if (truth || method !== 'baseline' || scored === 0) return null;
  return `Without the truth, a baseline has no score. To test it on unseen rounds, use ${comparison}.`;
}

/** "round 7", by a file's own label. Where it has none, people count rounds from 1. */
export function roundName({ roundLabels }: Trace, round: number): string {
  return roundCalled(roundLabels?.[round] ?? formatCount(round + 1));
}

/** The trace's name, or every setting that simulates it. */
export function traceSourceOf({ settings, trace }: MixScenario): string {
  if (trace) return trace.name;
  const { mix, users, contacts, roundSize, rounds } = settings;
  const always = ['mix', 'users', 'contacts', 'roundSize', 'rounds'];
  const poolOnly = ['poolSize', 'longestStay'];
  const more = (Object.keys(SIMULATION_PARAMETERS) as (keyof MixSettings)[]).filter((name) =>
    poolOnly.includes(name) ? mix === 'pool' : !always.includes(name) && !isDefault(name, settings),
  );
  const size = `${counted(users, 'user')}, ${counted(contacts, 'contact')} each and ${counted(rounds, 'round')} of ${roundSize}`;
  return `a simulated ${mix} mix with ${size}${inBrackets(more, settings)}`;
}

/** All that a result depends on, for an export. */
export function attackProvenance(source: string, settings: MixSettings, subject?: string): string {
  const chosen = (['target', 'assumedContacts', 'prior', 'samples'] as const).filter(
    (name) => !isDefault(name, settings),
  );
  const attack = subject ?? ATTACK_PARAMETERS.attack.choices[settings.attack];
  return `${attack}${inBrackets(chosen, settings)} on ${source}, seed ${settings.seed}.`;
}

function isDefault(name: keyof MixSettings, settings: MixSettings): boolean {
  return settings[name] === MIX_PARAMETERS[name].default;
}

function inBrackets(names: (keyof MixSettings)[], settings: MixSettings): string {
  const parts = names.map((name) => {
    const parameter = MIX_PARAMETERS[name];
    return `${parameter.label}: ${valueLabel({ name, parameter }, settings[name])}`;
  });
  return parts.length > 0 ? ` (${parts.join('; ')})` : '';
}

export function doubtAbout({ agreement, predicted, actual }: Disclosure): string | null {
  if (agreement?.agree === false)
    return 'The chains disagree: single messages’ probabilities are too high. The prediction allows for that.';
  if (!actual || predicted === null || predicted <= actual.high + OVERCONFIDENCE) return null;
  return 'Overconfident: the prior does not fit this traffic.';
}

/** Assumed contacts are never doubted, so the attack finds them even where there are none. */
export function assumptionRemark(contacts: number): string {
  return `The figures assume ${contacts} ${contacts === 1 ? 'contact' : 'contacts'} each, and can be far too sure if that is wrong. The default, “auto”, learns this from the trace.`;
}

const ALLOWANCE_NAMES: Record<Allowance, string> = {
  hours: 'shared hours',
  followUps: 'follow-ups',
  bursts: 'bursts',
  answers: 'answers (so nobody is taken to be their own contact)',
  nearAlike: 'senders who share most of their rounds',
};

/** In words, and empty if there are none. */
export function allowancesOf({ allowances }: Disclosure): string {
  return allowances.map((each) => ALLOWANCE_NAMES[each]).join(', ');
}

export function disclosureReport(
  trace: Trace,
  result: Disclosure,
  /** A simulation has none. */
  traceName: string | undefined,
  asked: { assumedContacts?: MixSettings['assumedContacts']; compare?: boolean },
): Report {
  const { attack, method, assumedContacts, agreement, posterior, target } = result;
  const headline = disclosureHeadline(trace, result);
  const size = `${counted(trace.sender.length, 'message')} in ${counted(roundCount(trace), 'round')}`;
  const people = `${counted(trace.senderIds.length, 'sender')} to ${counted(trace.receiverIds.length, 'receiver')}`;
  const setup: Report['setup'] = [
    ['Trace', `${traceName ?? 'Simulated mix'}: ${size}, from ${people}`],
    ['Attack', `${ATTACK_PARAMETERS.attack.choices[attack]} (${METHOD_NAMES[method]})`],
    ['Traced', tracedMessages(trace, result)],
  ];
  const isAssumed = typeof asked.assumedContacts === 'number';
  if (assumedContacts !== null) {
    setup.push(
      isAssumed
        ? ['Assumed contacts', String(assumedContacts)]
        : ['Learned contacts', `${assumedContacts} for a sender who has any`],
    );
  }
  const allowed = allowancesOf(result);
  if (allowed) setup.push(['Allowed for', allowed]);
  return {
    ...headline,
    setup,
    remarks: present(
      isAssumed && assumedContacts !== null && assumptionRemark(assumedContacts),
      ...headline.remarks,
      agreement?.agree === false && 'Raise --samples.',
      !asked.compare && comparisonPointer(trace, result, '--compare'),
      traceName !== undefined && mixAssumption(trace),
    ),
    tables: [
      ...(posterior && !result.nothingToFind ? [contactsTable(trace, posterior, target)] : []),
      reliabilityTable(trace, result),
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
  return {
    columns: ['Sender', 'Contact', 'Probability', 'Expected messages'],
    rows: likelyContactsOf(trace, posterior, target)
      .slice(0, ROWS_SHOWN)
      .map(({ sender, receiver, probability, messages }) => [
        sender,
        receiver,
        formatShare(probability),
        messages.toFixed(1),
      ]),
  };
}

function reliabilityTable(trace: Trace, result: Disclosure): Table {
  return {
    columns: ['Guesses stated at', 'Messages', 'Stated', 'Right'],
    rows: reliabilityOf(trace, result).map(({ from, to, messages, stated, actual }) => [
      `${formatShare(from, 0)} to ${formatShare(to, 0)}`,
      formatCount(messages),
      formatShare(stated),
      formatShare(actual.share),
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
      .map(({ roundLabel, output, receiver, sender, probability }) => [
        ...[roundLabel, output, receiver, sender].map(String),
        probability === null ? '' : formatShare(probability),
      ]),
    footnote: hidden > 0 ? `… and ${formatCount(hidden)} more, which --json lists.` : undefined,
  };
}
