import { type Preset, sweepOf } from './preset';

const rounds = [16, 32, 64, 128, 256, 512, 1024];

export const MIX_PRESETS: Preset[] = [
  {
    name: 'vida-2',
    source: 'Vida, figure 2',
    title: 'Red-Blue by rounds observed',
    question: 'How soon does a mix give a sender away, and does the attack know it?',
    sweep: sweepOf({ attack: 'red-blue', traces: 20 }, { rounds }, 'disclosure'),
    claims: [
      { at: { rounds: 256 }, statistic: 'actual', value: 0.5, bound: 'about' },
      { at: { rounds: 1024 }, statistic: 'actual', value: 0.8, bound: 'about' },
    ],
    notes: [
      'The paper plots 20 traces one by one; we pool them. Its sampler does not work as printed, so we correct its model and learn the prior from the trace.',
      "Every message to the Red receiver is scored, not only the watched sender's.",
    ],
  },
  {
    name: 'vida-3',
    source: 'Vida, figure 3',
    title: 'The attacks on a mix compared',
    question: 'Which disclosure attack traces the most messages?',
    sweep: sweepOf(
      { traces: 10 },
      { rounds, attack: ['red-blue', 'sda', 'nsda', 'pmda', 'black-box'] },
      'disclosure',
    ),
    claims: [],
    notes: [
      'The paper gives no values in its text. It finds Red-Blue competitive with SDA, and behind NSDA and PMDA in most settings. Our corrected Red-Blue is ahead of both at 256 rounds.',
      'Black-box is our addition to this figure: the paper describes the model without measuring it. Every attack sees the same traces.',
    ],
  },
];
