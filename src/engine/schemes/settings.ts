import { LIGHTNING_PARAMETERS } from './lightning/parameters';
import { STEM_PARAMETERS } from './stem/parameters';
import {
  choiceParameter,
  defaultsOf,
  numberParameter,
  textParameter,
  type ValuesOf,
} from '../parameters';

const COMMON_PARAMETERS = {
  scheme: choiceParameter({
    label: 'Scheme',
    help: 'How a transaction finds its way.',
    default: 'lightning',
    choices: {
      lightning: 'Lightning',
      dandelion: 'Dandelion',
      'dandelion++': 'Dandelion++',
      bip156: 'BIP 156',
      monero: 'Monero',
      grin: 'Grin',
      diffusion: 'Diffusion',
      crowds: 'Crowds',
    },
  }),
  entropy: choiceParameter({
    label: 'Entropy',
    help: 'Shannon entropy weighs every suspect; min-entropy only the likeliest.',
    default: 'shannon',
    choices: { shannon: 'Shannon', min: 'Min-entropy' },
    advanced: true,
  }),
  prior: textParameter({
    label: 'Prior weight',
    help: 'How much each node sends: uniform, degree, capacity, or the name of a node attribute.',
    default: 'uniform',
    advanced: true,
  }),
  placements: numberParameter({
    label: 'Placements',
    help: 'How many random sets of adversaries are pooled into one box.',
    default: 1,
    min: 1,
    max: 10_000,
    whole: true,
    advanced: true,
  }),
  seed: numberParameter({
    label: 'Seed',
    help: 'Fixes every random choice, so that a result can be repeated.',
    default: 1,
    min: 0,
    max: 2 ** 32 - 1,
    whole: true,
    advanced: true,
  }),
};

export const PARAMETERS = { ...COMMON_PARAMETERS, ...STEM_PARAMETERS, ...LIGHTNING_PARAMETERS };

export type Settings = ValuesOf<typeof PARAMETERS>;
export type SettingName = keyof Settings;
export type SchemeName = Settings['scheme'];

export const DEFAULT_SETTINGS: Settings = defaultsOf(PARAMETERS);
