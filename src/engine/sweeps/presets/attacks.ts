import { type Preset, sweepOf } from './preset';

const RELAYED = {
  network: 'k-out:300:8',
  adversaries: 'random:10%',
  broadcast: 'diffusion',
  placements: 10,
  redraw: 'yes',
  beside: 'first-spy',
};
const scheme = ['diffusion', 'dandelion++', 'clover'];
const share = [0.01, 0.05, 0.1, 0.2, 0.3];

const ON_STEMS =
  'Under Dandelion++ and Clover the first-spy scores count stems only, so they flatter both against diffusion. The overall figures count the broadcasts too, and are the ones to compare.';

export const ATTACK_PRESETS: Preset[] = [
  {
    name: 'relays',
    source: 'After the Clover paper',
    title: 'Diffusion, Dandelion++ and Clover by share of spies',
    question: 'Which hides a sender best from spies that follow the rules?',
    sweep: sweepOf(RELAYED, { share, scheme }),
    claims: [],
    notes: [
      "The abstract of the Clover paper (arXiv 2109.00376) reports an eavesdropper's accuracy up to 10 times lower than against diffusion. It gives no single value to mark, and its runs used real nodes.",
      ON_STEMS,
    ],
  },
  {
    name: 'supernode',
    source: 'After the Dandelion++ paper',
    title: 'The same three against a supernode',
    question: 'What if one more spy connects to everyone?',
    sweep: sweepOf({ ...RELAYED, sybils: 1, sybilLinks: 'all' }, { share, scheme }),
    claims: [],
    notes: [
      "The supernode's connections are inbound for everyone else. No stem of Dandelion++ uses them, but Clover's stems and every broadcast do.",
      'Figures 8 and 9 of the Dandelion++ paper study such spies. We have no values from them to compare with.',
      ON_STEMS,
    ],
  },
  {
    name: 'pull',
    source: "After Monero's spy nodes",
    title: 'The same three against spies that pull connections',
    question: 'What do spies learn by taking 15% of outbound connections?',
    sweep: sweepOf(
      { ...RELAYED, adversaries: 'none', sybils: 50, sybilLinks: 0 },
      { sybilPull: [0.05, 0.1, 0.15, 0.2, 0.3], scheme },
    ),
    claims: [
      { at: { sybilPull: 0.15, scheme: 'dandelion++' }, statistic: 'firstSpyRecall', value: 0.15 },
      {
        at: { sybilPull: 0.15, scheme: 'dandelion++' },
        statistic: 'firstSpyPrecision',
        value: 0.035,
      },
    ],
    notes: [
      "In April 2025 spy nodes held 15% of Monero's outbound connections (monero-project/meta, issue 1189). The published recall and precision are Rucknium's inference from that share (monero-project/research-lab, issue 126), and not a measurement.",
      'Our recall agrees, and our precision is over twice as high. Here nodes have 8 outbound connections and a stem goes on with chance 0.9, where Monero has 12 and 0.8.',
      ON_STEMS,
    ],
  },
  {
    name: 'hijack',
    source: 'Tochner et al., 2019',
    title: 'Route hijacking',
    question: 'How many payments can a new node buy with free channels?',
    sweep: sweepOf(
      { network: 'ln-2019', adversaries: 'none', sybils: 1, sybilTargets: 'greedy', lead: 'share' },
      { sybilLinks: [2, 3, 5, 10, 20, 30] },
    ),
    claims: [
      { at: { sybilLinks: 5 }, statistic: 'intercepted', value: 0.55, upTo: 0.75 },
      { at: { sybilLinks: 30 }, statistic: 'intercepted', value: 0.8, bound: 'over' },
    ],
    notes: [
      "The paper (arXiv 1909.06890) gives 65 to 75% for five channels. The values in the table are from its first author's later account.",
      'Our snapshot is of January 2019 and is not theirs. Every pair pays 1 sat, on its cheapest route by fee and timelock, and we could not confirm their set-up.',
      'We find far less. Here each peer charges its own median fee towards the new node, and much hangs on that: five channels to the most connected nodes attract 0.2% of payments, but 35% if the peers ask as little as the new node does.',
    ],
  },
  {
    name: 'crowds',
    source: 'Díaz et al., 2002',
    title: 'The degree of anonymity of Crowds',
    question: 'How many spies can a crowd of 100 bear?',
    sweep: sweepOf(
      { network: 'complete:100', scheme: 'crowds', lead: 'degree' },
      { count: [1, 5, 10, 11, 12, 20, 30, 50], pf: [0.5, 0.75] },
    ),
    claims: [
      { at: { count: 11, pf: 0.75 }, statistic: 'degreeOfAnonymity', value: 0.8, bound: 'over' },
      { at: { count: 12, pf: 0.75 }, statistic: 'degreeOfAnonymity', value: 0.8, bound: 'under' },
      { at: { count: 1, pf: 0.5 }, statistic: 'degreeOfAnonymity', value: 0.8, bound: 'under' },
    ],
    notes: [
      'Towards measuring anonymity, section 4.2, finds that a crowd of 100 keeps a degree of 0.8 against up to 11 spies at a forwarding probability of 0.75, and against none at 0.5.',
    ],
  },
];
