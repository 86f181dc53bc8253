import { type Preset, sweepOf } from './preset';

const IN_2018 = { network: 'ln-2018', scheme: 'lightning', adversaries: 'degree:1%' };

const OTHER_2018 =
  "The paper's snapshot is of December 2018, with 1,202 nodes. The catalogue's is of May 2018, so the values differ.";

export const LIGHTNING_PRESETS: Preset[] = [
  {
    name: '8',
    source: 'Figure 8',
    title: 'Lightning by share of top nodes',
    question: 'What do the most connected or most central nodes see?',
    sweep: sweepOf(IN_2018, {
      share: [0.01, 0.025, 0.05, 0.1],
      strategy: ['degree', 'betweenness'],
    }),
    claims: [
      { at: { share: 0.01, strategy: 'degree' }, statistic: 'median', value: 3 },
      { at: { share: 0.01, strategy: 'degree' }, statistic: 'q1', value: 0 },
      {
        at: { share: 0.01, strategy: 'degree' },
        statistic: 'intercepted',
        value: 0.79,
        bound: 'over',
      },
      { at: { share: 0.05, strategy: 'degree' }, statistic: 'median', value: 1 },
      { at: { share: 0.1, strategy: 'degree' }, statistic: 'median', value: 0 },
      {
        at: { share: 0.1, strategy: 'degree' },
        statistic: 'intercepted',
        value: 0.99,
        bound: 'about',
      },
    ],
    notes: [
      OTHER_2018,
      'In ours, the top 1% name the sender of just over half of what they see, which puts the median at 0. In the paper they do so for at least a quarter. For betweenness it says only that the results are very similar.',
    ],
  },
  {
    name: '9',
    source: 'Figure 9',
    title: 'The best route against the best five',
    question: 'Does drawing among five routes hide the sender?',
    sweep: sweepOf({ ...IN_2018, adversaries: 'degree:5%' }, { routes: [1, 5] }),
    claims: [
      { at: { routes: 1 }, statistic: 'median', value: 1 },
      { at: { routes: 5 }, statistic: 'median', value: 1 },
    ],
    notes: [OTHER_2018, 'Routes that cost the same share their place evenly here.'],
  },
  {
    name: '10',
    source: 'Figure 10',
    title: 'Lightning over the years',
    question: 'Did the network hide its users better as it grew?',
    sweep: sweepOf(IN_2018, {
      network: ['ln-2018', 'ln-2019', 'ln-2020', 'ln-2021', 'ln-2024', 'ln-2026'],
    }),
    claims: [
      { at: { network: 'ln-2018' }, statistic: 'median', value: 3 },
      { at: { network: 'ln-2018' }, statistic: 'intercepted', value: 0.79, bound: 'over' },
      { at: { network: 'ln-2021' }, statistic: 'median', value: 0 },
      { at: { network: 'ln-2021' }, statistic: 'intercepted', value: 0.99, bound: 'over' },
    ],
    notes: [
      "None of these snapshots is the paper's, whose series ends in May 2021. Ours come from different sources and clients, so a step between two years may be partly one between sources.",
      "We find the paper's rise in the intercepted share, but not its fall in entropy: our median is 0 from the start.",
    ],
  },
  {
    name: '11',
    source: 'Figure 11',
    title: 'Lightning by payment amount',
    question: 'Are large payments easier to trace?',
    sweep: sweepOf(
      { ...IN_2018, network: 'ln-2021' },
      { amount: [25_000, 125_000, 250_000, 1_250_000] },
    ),
    claims: [{ at: {}, statistic: 'median', value: 0 }],
    notes: [
      "The paper's $10, $50, $100 and $500 are converted at 2,500 sat to the dollar, or $40,000 a bitcoin. It states no rate of its own.",
      "Its snapshot is of May 2021, and the catalogue's is of April. A channel carries at most half its capacity, as in the paper; we also respect its limits on payment size and leave out disabled directions.",
      'The paper finds that anonymity falls as the amount rises. On our snapshot the top nodes see fewer of the large payments, and the entropy of those that they see rises a little.',
    ],
  },
  {
    name: '12',
    source: 'Figure 12, section VII-C',
    title: 'Lightning without hubs',
    question: 'Would a balanced network hide more?',
    sweep: sweepOf(
      {
        ...IN_2018,
        network: 'balanced:1000:5',
        adversaries: 'betweenness:1%',
        beside: 'centrality',
      },
      { degree: [5, 10, 15, 20] },
    ),
    claims: [{ at: { degree: 5 }, statistic: 'median', value: 5 }],
    notes: [
      'The paper gives only the mean fee, 1,000 msat. We draw fees evenly from 1 to 1,999 msat, and the spread decides how long the cheapest routes are.',
      'It finds almost no node without centrality in these graphs, against about 64% in Lightning itself.',
    ],
  },
];
