import { COMMON_PARAMETERS } from '../model/commonSettings';
import {
  choiceParameter,
  defaultsOf,
  numberParameter,
  textParameter,
  type ValuesOf,
} from '../parameters';
import { MAX_MESSAGES, roundCount, type Trace } from './trace';

export const SIMULATION_PARAMETERS = {
  mix: choiceParameter({
    label: 'Mix',
    help: 'A threshold mix sends on all that it holds each round; a pool mix keeps some back.',
    default: 'threshold',
    choices: { threshold: 'Threshold', pool: 'Pool' },
  }),
  users: numberParameter({
    label: 'Users',
    help: 'How many people send, and how many receive.',
    default: 12,
    min: 2,
    max: 100_000,
    whole: true,
  }),
  contacts: numberParameter({
    label: 'Contacts',
    help: 'How many receivers each sender writes to; with uneven contacts, the most.',
    default: 2,
    min: 1,
    max: 50,
    step: 1,
    whole: true,
  }),
  contactUse: choiceParameter({
    label: 'Use of contacts',
    help: 'Ranked contacts are used in proportion to 1/rank. Uneven also gives each sender from one up.',
    default: 'even',
    choices: { even: 'Even', ranked: 'Ranked', uneven: 'Uneven' },
  }),
  senderSkew: numberParameter({
    label: 'Busy senders',
    help: 'The sender of rank i writes in proportion to 1/i to this power. At 0 all are equally busy.',
    default: 0,
    min: 0,
    max: 3,
    step: 0.1,
    advanced: true,
  }),
  receiverSkew: numberParameter({
    label: 'Popular receivers',
    help: 'The receiver of rank i is chosen, as a contact or a stranger, in proportion to 1/i to this power.',
    default: 0,
    min: 0,
    max: 3,
    step: 0.1,
    advanced: true,
  }),
  strangers: numberParameter({
    label: 'To strangers',
    help: 'The share of messages that go to anyone, by popularity. If all do, there are no contacts to find.',
    default: 0,
    min: 0,
    max: 1,
    step: 0.05,
    unit: 'share',
    advanced: true,
  }),
  roundSize: numberParameter({
    label: 'Round size',
    help: 'How many messages enter the mix in a round.',
    default: 4,
    min: 1,
    max: 10_000,
    whole: true,
  }),
  rounds: numberParameter({
    label: 'Rounds',
    help: 'How many rounds are simulated.',
    default: 60,
    min: 1,
    max: 100_000,
    whole: true,
  }),
  poolSize: numberParameter({
    label: 'Pool size',
    help: 'How many messages a pool mix keeps back each round.',
    default: 2,
    min: 0,
    max: 10_000,
    whole: true,
  }),
  longestStay: numberParameter({
    label: 'Longest stay',
    help: 'A pool mix keeps a message back for at most this many rounds.',
    default: 3,
    min: 1,
    max: 20,
    step: 1,
    whole: true,
    unit: 'rounds',
  }),
  targetShare: numberParameter({
    label: 'Watched sender',
    help: 'The share of rounds in which the first sender writes, as Alice does in the paper.',
    default: 0.4,
    min: 0,
    max: 1,
    step: 0.05,
    unit: 'share',
    advanced: true,
  }),
};

export const ATTACK_PARAMETERS = {
  attack: choiceParameter({
    label: 'Attack',
    help: 'Red-Blue asks who writes to one receiver; Black-box infers all links together.',
    default: 'black-box',
    choices: {
      'red-blue': 'Vida Red-Blue',
      'black-box': 'Vida Black-box',
      sda: 'SDA',
      nsda: 'NSDA',
      pmda: 'PMDA',
      lsda: 'LSDA',
    },
  }),
  target: textParameter({
    label: 'Red receiver',
    help: 'The receiver whose messages are traced.',
    default: '',
  }),
  assumedContacts: numberParameter({
    label: 'Assumed contacts',
    help: 'Fixes how many equally used contacts each sender has; auto learns people’s habits from the trace.',
    default: 'auto',
    min: 1,
    max: 1000,
    words: ['auto'],
  }),
  prior: numberParameter({
    label: 'Prior',
    help: 'A symmetric Beta or Dirichlet parameter, sampled exactly by displacement chains.',
    default: 'auto',
    min: 1e-6,
    max: 1e6,
    words: ['auto'],
    advanced: true,
  }),
  samples: numberParameter({
    label: 'Samples',
    help: 'Sweeps of each of the sampler’s four chains. Only a given prior is sampled.',
    default: 'auto',
    min: 1,
    max: 100_000_000,
    whole: true,
    words: ['auto'],
    advanced: true,
  }),
  seed: COMMON_PARAMETERS.seed,
};

/** Where the user stands in the trace, and what the page shows of it. */
export const VIEW_PARAMETERS = {
  observedRounds: numberParameter({
    label: 'Rounds observed',
    help: 'The attack sees only the first so many rounds.',
    default: 'all',
    min: 1,
    max: MAX_MESSAGES,
    whole: true,
    words: ['all'],
  }),
  message: numberParameter({
    label: 'Message',
    help: 'Which message of the last round observed the page traces, counting from 1.',
    default: 'auto',
    min: 1,
    max: MAX_MESSAGES,
    whole: true,
    words: ['auto'],
  }),
  picture: choiceParameter({
    label: 'Picture',
    help: 'Whether the page draws one round or the inferred contacts.',
    default: 'rounds',
    choices: { rounds: 'Rounds', contacts: 'Contacts' },
  }),
  truth: choiceParameter({
    label: 'Truth',
    help: 'Whether the page shows who really sent each message.',
    default: 'hidden',
    choices: { hidden: 'Hidden', revealed: 'Revealed' },
  }),
};

export const MIX_PARAMETERS = {
  ...SIMULATION_PARAMETERS,
  ...ATTACK_PARAMETERS,
  ...VIEW_PARAMETERS,
};

export type MixSettings = ValuesOf<typeof MIX_PARAMETERS>;

export interface MixScenario {
  settings: MixSettings;
  /** Null when the trace is simulated from the settings. */
  trace: { name: string; trace: Trace } | null;
}

export const DEFAULT_MIX: MixScenario = { settings: defaultsOf(MIX_PARAMETERS), trace: null };

export function observedRoundsOf(trace: Trace, { observedRounds }: MixSettings): number {
  return Math.min(roundCount(trace), observedRounds === 'all' ? Infinity : observedRounds);
}

/** The experiment in section 4.2 of the Vida paper. */
export const PAPER_MIX: MixSettings = {
  ...DEFAULT_MIX.settings,
  users: 1000,
  contacts: 5,
  roundSize: 100,
  rounds: 256,
  targetShare: 0.2,
};
