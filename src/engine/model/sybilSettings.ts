import { choiceParameter, numberParameter } from '../parameters';

/** Spies that join the network, under any scheme. */
export const SYBIL_PARAMETERS = {
  sybils: numberParameter({
    label: 'Sybils',
    help: 'Adds this many new nodes, all adversaries, beside those chosen in the network.',
    default: 0,
    min: 0,
    max: 10_000,
    whole: true,
    advanced: true,
  }),
  sybilLinks: numberParameter({
    label: 'Links per Sybil',
    help: 'Each Sybil connects to this many honest nodes, or to all as a supernode. Under Lightning these are free channels.',
    default: 8,
    min: 0,
    max: 60_000,
    whole: true,
    words: ['all'],
    advanced: true,
  }),
  sybilTargets: choiceParameter({
    label: 'Sybils connect to',
    help: 'Greedy, for Lightning, opens in turn the channel that attracts most payments.',
    default: 'random',
    choices: { random: 'Random nodes', degree: 'The most connected', greedy: 'The best (greedy)' },
    advanced: true,
  }),
  sybilPull: numberParameter({
    label: 'Outbound pull',
    help: 'The chance that an honest node opens a connection to a Sybil in place of its usual peer.',
    default: 0,
    min: 0,
    max: 1,
    step: 0.01,
    unit: 'share',
    advanced: true,
  }),
};
