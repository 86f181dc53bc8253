import { choiceParameter, numberParameter, type ValuesOf } from '../parameters';

export const PROBING_PARAMETERS = {
  probes: numberParameter({
    label: 'Probes per node',
    help: 'How many transactions the adversary sends through each honest node within one epoch.',
    default: 50,
    min: 0,
    max: 1000,
    step: 5,
    whole: true,
  }),
  refinement: choiceParameter({
    label: 'Refinements',
    help: 'Second hop also counts what surfaces one hop further on. Elimination discounts neighbours that the edges already learned explain.',
    default: 'none',
    choices: {
      none: 'None',
      'second-hop': 'Second hop',
      elimination: 'Elimination',
      both: 'Second hop and elimination',
    },
  }),
};

export type ProbingSettings = ValuesOf<typeof PROBING_PARAMETERS>;
