import { numberParameter } from '../../scenario/parameters';

export const STEM_PARAMETERS = {
  pf: numberParameter({
    label: 'Forwarding probability',
    help: 'The chance that a relay passes a transaction on rather than broadcasting it.',
    default: 0.9,
    min: 0,
    max: 0.999,
    step: 0.01,
  }),
};
