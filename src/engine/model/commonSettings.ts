import { choiceParameter, numberParameter, textParameter, type ValuesOf } from '../parameters';

/** The settings that every scheme has. */
export const COMMON_PARAMETERS = {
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
    help: 'How many random sets of adversaries are pooled into one box, with 95% intervals.',
    default: 1,
    min: 1,
    max: 10_000,
    whole: true,
    advanced: true,
  }),
  redraw: choiceParameter({
    label: 'Redraw the network',
    help: 'Gives each placement a seed of its own, and so a new generated network and privacy graph.',
    default: 'no',
    choices: { no: 'No', yes: 'Yes' },
    isSwitch: true,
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

export type CommonSettings = ValuesOf<typeof COMMON_PARAMETERS>;
