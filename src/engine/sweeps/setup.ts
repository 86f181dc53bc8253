import {
  ATTACK_PARAMETERS,
  type MixSettings,
  PAPER_MIX,
  SIMULATION_PARAMETERS,
} from '../mixes/mixScenario';
import { choiceParameter, defaultsOf, numberParameter, type ValuesOf } from '../parameters';
import { PROBING_PARAMETERS } from '../probing/parameters';
import type { Adversaries } from '../scenario/adversaries';
import { DEFAULT_SETTINGS, PARAMETERS, type Settings } from '../schemes/settings';

export const MEASURE = choiceParameter({
  label: 'Measure',
  help: 'What is worked out for each value.',
  default: 'entropy',
  choices: { entropy: 'Entropy', probing: 'Graph learning', disclosure: 'Mix attacks' },
});

export type Measure = keyof typeof MEASURE.choices;

/** The settings that a sweep has beyond those of a scenario. */
export const SWEEP_PARAMETERS = {
  ...PROBING_PARAMETERS,
  traces: numberParameter({
    label: 'Traces',
    help: 'How many simulated traces are pooled into one point. Their seeds count up from the seed.',
    default: 10,
    min: 1,
    max: 1000,
    whole: true,
  }),
  scored: choiceParameter({
    label: 'Messages scored',
    help: 'Red-Blue only ever traces the messages to the Red receiver.',
    default: 'red',
    choices: { red: 'To the Red receiver', all: 'All' },
  }),
  beside: choiceParameter({
    label: 'Second figure',
    help: 'What is drawn beside the entropy. First-spy scores need a stem scheme.',
    default: 'none',
    choices: { none: 'None', centrality: 'Centrality', 'first-spy': 'First-spy scores' },
  }),
};

/** The table that describes each part of a set-up. */
export const SETUP_TABLES = {
  settings: PARAMETERS,
  mix: { ...SIMULATION_PARAMETERS, ...ATTACK_PARAMETERS },
  extras: SWEEP_PARAMETERS,
};

/** All that one cell of a sweep depends on. */
export interface Setup {
  measure: Measure;
  /** See networkNames.ts. */
  network: string;
  adversaries: Adversaries;
  settings: Settings;
  mix: MixSettings;
  extras: ValuesOf<typeof SWEEP_PARAMETERS>;
}

export const DEFAULT_SETUP: Setup = {
  measure: 'entropy',
  network: 'k-out:1000:8',
  adversaries: { by: 'degree', share: 0.01 },
  settings: DEFAULT_SETTINGS,
  mix: PAPER_MIX,
  extras: defaultsOf(SWEEP_PARAMETERS),
};

export function isRandom({ adversaries }: Setup): boolean {
  return !Array.isArray(adversaries) && adversaries.by === 'random';
}

/** How many seeded repeats are pooled into the cell. */
export function repeatsOf(setup: Setup): number {
  if (setup.measure === 'disclosure') return setup.extras.traces;
  return isRandom(setup) ? setup.settings.placements : 1;
}
