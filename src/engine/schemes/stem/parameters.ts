import type { CommonSettings } from '../../model/commonSettings';
import { choiceParameter, numberParameter, type ValuesOf } from '../../parameters';

export const STEM_PARAMETERS = {
  pf: numberParameter({
    label: 'Forwarding probability',
    help: 'The chance that a relay passes a transaction on rather than broadcasting it.',
    default: 0.9,
    min: 0,
    max: 1,
    step: 0.01,
  }),
  successors: numberParameter({
    label: 'Successors',
    help: 'How many of its neighbours each node keeps in the privacy graph.',
    default: 2,
    min: 1,
    max: 1000,
    whole: true,
    words: ['all'],
  }),
  loops: choiceParameter({
    label: 'When a stem loops',
    help: "What happens when a transaction comes back to a node. The paper's figures stop counting paths at 11 hops.",
    default: 'forward',
    choices: {
      forward: 'Carry on',
      fluff: 'Broadcast',
      cut: 'Carry on, up to the hop limit',
    },
    advanced: true,
  }),
  maxHops: numberParameter({
    label: 'Hop limit',
    help: 'The longest path that is counted, in edges, the last one included.',
    default: 11,
    min: 1,
    max: 50,
    step: 1,
    whole: true,
    advanced: true,
  }),
  mappings: choiceParameter({
    label: 'Relay mappings',
    help: 'Whether the adversary knows which successor each node uses for each predecessor, and for its own transactions.',
    default: 'unknown',
    choices: { unknown: 'Unknown', known: 'Known' },
    advanced: true,
  }),
  broadcast: choiceParameter({
    label: 'The broadcast after a stem',
    help: 'Whether the adversary hears the broadcast of a stem that it missed. This changes only the figures over all transactions.',
    default: 'diffusion',
    choices: { diffusion: 'Heard, as under diffusion', unseen: 'Unseen, as in the paper' },
    advanced: true,
  }),
  unplaced: numberParameter({
    label: 'Nodes of unknown place',
    help: 'The share of nodes that the adversary cannot place in the privacy graph, and so suspects of everything.',
    default: 0,
    min: 0,
    max: 1,
    step: 0.01,
    unit: 'share',
    advanced: true,
  }),
  offline: numberParameter({
    label: 'Offline nodes',
    help: 'The share of nodes that have left. They send nothing, and a stem that picks one ends there.',
    default: 0,
    min: 0,
    max: 0.9,
    step: 0.01,
    unit: 'share',
    advanced: true,
  }),
  liveness: choiceParameter({
    label: 'Who is offline',
    help: 'Whether the adversary knows which nodes are offline.',
    default: 'unknown',
    choices: { unknown: 'Unknown', known: 'Known' },
    advanced: true,
  }),
};

export type StemSettings = CommonSettings & ValuesOf<typeof STEM_PARAMETERS>;
