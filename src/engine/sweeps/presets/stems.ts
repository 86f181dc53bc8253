import { alone, type Preset, type Study, sweepOf } from './preset';

const PAPER = { adversaries: 'random:1%', pf: 0.9, placements: 1000 };
const LINE = { ...PAPER, network: 'ring:1000', scheme: 'dandelion' };
const FOUR_REGULAR = { ...PAPER, network: 'k-out:1000:8', scheme: 'dandelion++' };
const A_TENTH = { ...FOUR_REGULAR, adversaries: 'random:10%', placements: 100 };

const pf = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const nodes = [1000, 2000, 3000, 4000, 5000];
const share = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5];
const loops = ['forward', 'cut'];

const THE_CUT =
  "The paper's simulator stops counting paths at 11 edges, which its text does not say. The cut leaves out the far senders, so it understates the entropy. Both are shown: the exact answer, and paths cut at 11 edges.";
const THE_AVERAGE =
  'The "average" of 7 bits that the paper gives at 10% is close to our exact median. Our mean is lower, pulled down by the senders next to an adversary.';
const THE_LINE = "Dandelion's line is a ring here, as in the paper.";

const DANDELION_PRESETS: Preset[] = [
  {
    name: '5a',
    source: 'Figure 5a',
    title: 'Dandelion by forwarding probability',
    question: 'How much does a longer stem hide along a line?',
    sweep: sweepOf(LINE, { pf }),
    claims: [{ at: { pf: 0.9 }, statistic: 'median', value: 5 }],
    notes: [THE_LINE, 'The paper gives its medians in whole bits.'],
  },
  {
    name: '5b',
    source: 'Figure 5b',
    title: 'Dandelion++ by forwarding probability',
    question: 'And when every relay has two successors?',
    sweep: sweepOf(FOUR_REGULAR, { pf, loops }),
    claims: [{ at: { pf: 0.9 }, statistic: 'median', value: 7 }],
    notes: [THE_CUT, 'The gap opens as the forwarding probability rises and stems get longer.'],
  },
  {
    name: '6a',
    source: 'Figure 6a',
    title: 'Dandelion by network size',
    question: 'Does a larger network hide a sender better?',
    sweep: sweepOf(LINE, { nodes }),
    claims: [{ at: { nodes: 5000 }, statistic: 'median', value: 5, bound: 'under' }],
    notes: [
      THE_LINE,
      'Only the nodes between two adversaries are suspects, and their number depends on the share of adversaries, not on the size of the network.',
    ],
  },
  {
    name: '6b',
    source: 'Figure 6b',
    title: 'Dandelion++ by network size',
    question: 'The paper finds no growth with size. Is there none?',
    sweep: sweepOf(FOUR_REGULAR, { nodes, loops }),
    claims: [{ at: { nodes: 1000 }, statistic: 'median', value: 7 }],
    notes: [
      'The paper reports that entropy stays roughly constant as the network grows. Computed exactly, it does grow.',
      THE_CUT,
    ],
  },
  {
    name: '7a',
    source: 'Figure 7a',
    title: 'Dandelion by share of adversaries',
    question: 'How fast does a line give way as more nodes collude?',
    sweep: sweepOf(LINE, { share }),
    claims: [
      { at: { share: 0.15 }, statistic: 'mean', value: 3 },
      { at: { share: 0.2 }, statistic: 'median', value: 3, bound: 'under' },
      { at: { share: 0.2 }, statistic: 'intercepted', value: 0.715 },
    ],
    notes: [
      THE_LINE,
      "The paper's abstract gives 8 suspects at 15%, and its introduction under 3 bits at 20%. Its section V says 3 bits at 20%, but out of 850 honest nodes, which is the number at 15%.",
    ],
  },
  {
    name: '7b',
    source: 'Figure 7b',
    title: 'Dandelion++ by share of adversaries',
    question: 'How much longer does Dandelion++ hold out?',
    sweep: sweepOf(FOUR_REGULAR, { share, loops }),
    claims: [
      { at: { share: 0.1 }, statistic: 'mean', value: 7 },
      { at: { share: 0.2 }, statistic: 'median', value: 5 },
      { at: { share: 0.2 }, statistic: 'intercepted', value: 0.66, bound: 'over' },
    ],
    notes: [
      THE_CUT,
      `With many adversaries few stems get as far as 11 edges, so the two agree. ${THE_AVERAGE}`,
    ],
  },
  {
    name: 'successors',
    source: 'Section VII-E',
    title: 'Dandelion++ with more successors',
    question: 'Would relays with 4 or 8 successors hide more?',
    sweep: sweepOf(A_TENTH, { successors: [1, 2, 4, 8] }),
    claims: [
      { at: { successors: 2 }, statistic: 'median', value: 4.5 },
      { at: { successors: 8 }, statistic: 'median', value: 7 },
    ],
    notes: [
      "The paper's 4-regular and 16-regular graphs have 2 and 8 successors. Its simulator cuts paths short here too, and we count all of them, so both our values are higher. With a hop limit of 6 edges we get 4.7 and 6.9 bits.",
    ],
  },
  {
    name: 'first-spy',
    source: 'Section VII-D',
    title: 'Entropy beside precision and recall',
    question: "What do the Dandelion authors' own metrics say of the same runs?",
    sweep: sweepOf(
      { ...A_TENTH, beside: 'first-spy' },
      { share: [0.1, 0.2, 0.3, 0.4, 0.5], scheme: ['dandelion', 'dandelion++'] },
    ),
    claims: [],
    notes: [
      'The paper discusses these metrics and gives no values. The first spy names whoever handed it the transaction. Recall is the chance that this finds a sender; precision also counts the transactions wrongly put on that node.',
      'Both schemes run on one Bitcoin-like network here, so the line of Dandelion is only nearly a ring.',
    ],
  },
];

const PAIRS = [
  ['5', 'forwarding probability', 'How much does a longer stem hide?'],
  ['6', 'network size', 'Does a larger network hide a sender better?'],
  ['7', 'share of adversaries', 'How fast does each give way as more nodes collude?'],
].map(
  ([name, axis, question]): Study => ({
    name,
    source: `Figure ${name}`,
    title: `Dandelion and Dandelion++ by ${axis}`,
    question,
    panels: DANDELION_PRESETS.filter((preset) => preset.name.startsWith(name)),
  }),
);

export const DANDELION_STUDIES: Study[] = [
  ...PAIRS,
  ...DANDELION_PRESETS.filter((preset) => !PAIRS.some(({ panels }) => panels.includes(preset))).map(
    alone,
  ),
];

export const KNOWLEDGE_PRESETS: Preset[] = [
  {
    name: 'learning',
    source: 'Section VII-A, appendix B',
    title: 'Learning the privacy graph',
    question: 'How many probes reveal the successors of each node?',
    sweep: sweepOf(
      { network: 'k-out:1000:8', adversaries: 'random:10%', placements: 5 },
      {
        probes: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100],
        refinement: ['none', 'second-hop', 'elimination', 'both'],
      },
      'probing',
    ),
    claims: [
      { at: { probes: 50, refinement: 'none' }, statistic: 'accuracy', value: 0.9, bound: 'over' },
      {
        at: { probes: 100, refinement: 'none' },
        statistic: 'accuracy',
        value: 0.985,
        bound: 'about',
      },
    ],
    notes: [
      'Accuracy counts every true edge, including those that the adversaries know because they are their own. The table also gives it for edges between honest nodes.',
      'All probes must fit into one epoch, after which the graph changes. Practitioners doubt that 50 a node do, so try fewer.',
    ],
  },
  {
    name: 'unplaced',
    source: 'Section VII-A',
    title: 'Nodes of unknown place',
    question: 'What if the adversary has learned only part of the graph?',
    sweep: sweepOf(A_TENTH, { unplaced: [0, 0.02, 0.05, 0.1, 0.2, 0.5] }),
    claims: [
      { at: { unplaced: 0 }, statistic: 'mean', value: 7 },
      { at: { unplaced: 0.02 }, statistic: 'mean', value: 7.15 },
    ],
    notes: [
      'A node of unknown place is a suspect for every transaction. The paper does not say what weight it gives such a node, so the size of the rise need not match.',
      THE_AVERAGE,
    ],
  },
  {
    name: 'churn',
    source: 'Section VII-B',
    title: 'Churn',
    question: 'How much does it help the adversary to know who is offline?',
    sweep: sweepOf(A_TENTH, { offline: [0, 0.1, 0.2, 0.3, 0.5], liveness: ['unknown', 'known'] }),
    claims: [],
    notes: [
      'The paper argues that knowing who is offline lowers the entropy, and gives no values. Here an offline node sends nothing, and a stem that picks one ends there.',
    ],
  },
  {
    name: 'mappings',
    source: 'Appendix A',
    title: 'Known relay mappings',
    question: 'What if the adversary knows where each relay sends what it receives?',
    sweep: sweepOf(A_TENTH, { share: [0.01, 0.05, 0.1, 0.2], mappings: ['unknown', 'known'] }),
    claims: [],
    notes: ['The paper expects known mappings to lower the entropy, and gives no values.'],
  },
  {
    name: 'priors',
    source: 'Appendix A',
    title: 'Known sending rates',
    question: 'What if busy nodes send more, and the adversary knows it?',
    sweep: sweepOf(
      { ...A_TENTH, network: 'scale-free:1000:4' },
      { share: [0.01, 0.05, 0.1, 0.2], prior: ['uniform', 'degree'] },
    ),
    claims: [],
    notes: [
      "The paper expects uneven priors to lower the entropy, and gives no values. Degrees hardly differ in its networks, so this one is scale-free. With a network of your own, a prior can also be capacity or a node's attribute.",
    ],
  },
];
