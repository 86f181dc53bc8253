import { PAPER_MIX } from '../mixes/mixScenario';
import { choiceParameter, defaultsOf, numberParameter, type ValuesOf } from '../parameters';
import { PROBING_PARAMETERS } from '../probing/parameters';
import { FIRST_SCENARIO, type Scenario } from '../scenario/scenario';

export const MEASURE = choiceParameter({
  label: 'Measure',
  help: 'What is worked out for each value.',
  default: 'entropy',
  choices: { entropy: 'Entropy', probing: 'Graph learning', disclosure: 'Mix attacks' },
});

export type MeasureName = keyof typeof MEASURE.choices;

/** How a measure is taken. No scenario has these settings. */
export const MEASURE_OPTIONS = {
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
  lead: choiceParameter({
    label: 'Leading figure',
    help: 'Only figures over all transactions compare results that intercept different shares, so they lead where shares differ. They follow the others, and can take a second a placement. With any other choice a sweep is quicker.',
    default: 'overall',
    choices: {
      overall: 'Overall',
      intercepted: 'Intercepted',
      auto: 'Overall, if schemes vary',
      share: 'The share intercepted',
      degree: 'Degree of anonymity',
    },
  }),
  beside: choiceParameter({
    label: 'Second figure',
    help: 'What is drawn beside the entropy. First-spy scores need a hop-by-hop scheme.',
    default: 'none',
    choices: { none: 'None', centrality: 'Centrality', 'first-spy': 'First-spy scores' },
  }),
};

/** One measure of one scenario: all that a cell of a sweep depends on. */
export interface Measurement {
  scenario: Scenario;
  measure: MeasureName;
  options: ValuesOf<typeof MEASURE_OPTIONS>;
}

/** Where a sweep starts when it is given no scenario. */
export const DEFAULT_MEASUREMENT: Measurement = {
  scenario: {
    ...FIRST_SCENARIO,
    network: { kind: 'generated', spec: 'k-out:1000:8' },
    adversaries: { by: 'degree', share: 0.01 },
    mix: { settings: PAPER_MIX, trace: null },
  },
  measure: 'entropy',
  options: defaultsOf(MEASURE_OPTIONS),
};

export function changeScenario<Given extends Measurement>(
  measurement: Given,
  change: Partial<Scenario>,
): Given {
  return { ...measurement, scenario: { ...measurement.scenario, ...change } };
}
