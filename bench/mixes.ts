import { randomLcg } from 'd3-random';
import { sum } from '../src/engine/arrays';
import { counted, formatCount, formatShare } from '../src/engine/format';
import { openAttack, runAttack } from '../src/engine/mixes/attack';
import { type MixSettings, PAPER_MIX } from '../src/engine/mixes/mixScenario';
import { problemOf } from '../src/engine/mixes/problem';
import type { Trace } from '../src/engine/mixes/trace';
import { buildTrace } from '../src/engine/mixes/traces/buildTrace';
import { simulateTrace } from '../src/engine/mixes/traces/simulate';
import { formatMs, formatRatio, medianCpuMs, type Row } from './measure';
import { generateMail, type Mail } from './mixes/mail';
import { sampleReference } from './mixes/referenceSampler';
import {
  blend,
  circles,
  contacts,
  dirichlet,
  generate,
  type Kind,
  noContacts,
  observe,
  observePool,
  shifts,
  turnover,
  withLoops,
} from './mixes/traffic';

/** Nothing was tuned on seeds from here up. */
const FIRST_SEED = 4001;
const CALIBRATION = 0.04;
/** Guesses stated at `stated` or more must be right so often, if there are enough to tell. */
const SURE = { stated: 0.95, right: 0.9, enough: 30 };
const BEHIND_REFERENCE = 0.01;
/** Fewer seeds than this say too little about how much they vary. */
const SEEDS_FOR_MARGIN = 10;

/** Traffic, and how it leaves the mix: at once, partly a round `late`, or through a `pool`. */
type Source = (Kind | Mail) & { late?: number; pool?: number };

/** With 100 users and rounds of 10, unless said. */
const KINDS: [work: string, kind: Kind, seeds: number][] = [
  ['20 ranked contacts', { rounds: 1000, habit: contacts(20, 1) }, 2],
  ['50 ranked contacts', { rounds: 1000, habit: contacts(50, 1) }, 2],
  ['No contacts, skew 1.5', { rounds: 1000, habit: noContacts, senders: 1.5, receivers: 1.5 }, 2],
  [
    '20 ranked contacts, skew 1',
    { rounds: 200, habit: contacts(20, 1), senders: 1, receivers: 1 },
    5,
  ],
  [
    '5 contacts, popular receivers, 30% strangers',
    { rounds: 500, habit: contacts(5), receivers: 1, strangers: 0.3 },
    3,
  ],
  ['Dirichlet profiles', { rounds: 400, habit: dirichlet(8), senders: 0.5, receivers: 0.8 }, 2],
  ['Circles of 10', { rounds: 200, habit: circles(10, contacts(6, 1)), strangers: 0.1 }, 2],
  [
    '1, 10 or no contacts',
    { rounds: 400, habit: blend(contacts(1), contacts(10, 1), noContacts) },
    2,
  ],
  [
    'One favourite, 60% strangers',
    { rounds: 400, habit: contacts(1), receivers: 0.7, strangers: 0.6 },
    2,
  ],
  [
    '30 users, rounds of 3',
    { users: 30, roundSize: 3, rounds: 600, habit: contacts(12, 1.5), senders: 0.7 },
    3,
  ],
];

const FEW = { users: 12, roundSize: 4, rounds: 15 };
const CROWD = { users: 50, rounds: 100, habit: contacts(3), once: true };
const ANSWERS = { chance: 0.45, wait: 7 };

/** The plain sampler is made for long, steady traffic through a threshold mix, and sets no mark here. */
const HARDER: [work: string, source: Source, seeds: number][] = [
  [
    'Day and night, no contacts',
    { rounds: 400, habit: noContacts, strangers: 1, hours: shifts(2, 20) },
    3,
  ],
  [
    'Turnover, no contacts',
    { rounds: 300, habit: noContacts, strangers: 1, hours: turnover(25, 4) },
    3,
  ],
  [
    'Day and night, 10 ranked contacts, 30% strangers',
    { rounds: 400, habit: contacts(10, 1), strangers: 0.3, hours: shifts(2, 20) },
    3,
  ],
  ['Half answered, 400 rounds', { rounds: 400, habit: contacts(10, 1), replies: 0.5 }, 3],
  ['Half answered, 60 rounds', { rounds: 60, habit: contacts(10, 1), replies: 0.5 }, 10],
  ['Half answered, 40% late', { rounds: 200, habit: contacts(5, 1), replies: 0.5, late: 0.4 }, 4],
  ['Quick answers', { rounds: 200, habit: contacts(5, 1), replies: 0.3, quickReplies: 0.3 }, 4],
  ['Half followed up, 60 rounds', { rounds: 60, habit: contacts(5, 1), followUps: 0.5 }, 10],
  [
    'Short shifts, no contacts, 40% late',
    { rounds: 200, habit: noContacts, strangers: 1, hours: shifts(8, 10), late: 0.4 },
    4,
  ],
  ['Bursts, 20 ranked contacts', { rounds: 200, habit: contacts(20, 1), bursts: 0.4 }, 4],
  ['Bursts, no contacts', { rounds: 60, habit: noContacts, bursts: 0.4 }, 10],
  ['5 ranked contacts, 40% late', { rounds: 200, habit: contacts(5, 1), late: 0.4 }, 4],
  ['5 contacts, 60 rounds', { rounds: 60, habit: contacts(5) }, 10],
  ['3 contacts, 30 rounds', { rounds: 30, habit: contacts(3) }, 20],
  ['12 users, 15 rounds, 2 contacts', { ...FEW, habit: contacts(2) }, 100],
  ['12 users, 15 rounds, no contacts', { ...FEW, habit: noContacts }, 100],
  [
    '20 users, rounds of 60, 1 contact',
    { users: 20, roundSize: 60, rounds: 30, habit: contacts(1) },
    4,
  ],
  ['45 of 50 users in each round', { ...CROWD, roundSize: 45 }, 4],
  ['40 of 50 users in each round', { ...CROWD, roundSize: 40 }, 3],
  ['25 of 50 users in each round', { ...CROWD, roundSize: 25, rounds: 50 }, 6],
  [
    '24 of 30 users in each round',
    { users: 30, roundSize: 24, rounds: 25, habit: contacts(2), once: true },
    32,
  ],
  ['Partners who write together', { rounds: 200, habit: contacts(2), partners: 0.95 }, 4],
  ['Answers within the round only', { rounds: 200, habit: contacts(5, 1), quickReplies: 0.3 }, 4],
  [
    'Answers within the round only, 40 rounds',
    { rounds: 40, habit: contacts(5, 1), quickReplies: 0.3 },
    10,
  ],
  [
    'Many answers within the round, no contacts',
    { rounds: 200, habit: noContacts, strangers: 1, quickReplies: 0.5 },
    16,
  ],
  ['A third to oneself', { rounds: 200, habit: withLoops(0.3, contacts(10, 1)) }, 4],
  [
    'Turnover, 10 ranked contacts, 30% strangers',
    { rounds: 300, habit: contacts(10, 1), strangers: 0.3, hours: turnover(25, 4) },
    3,
  ],
  ['E-mail', { rounds: 200, answers: ANSWERS }, 4],
  ['E-mail, pool of 5', { rounds: 200, answers: ANSWERS, pool: 5 }, 4],
  ['E-mail, 15 rounds of 50', { users: 300, roundSize: 50, rounds: 15, answers: ANSWERS }, 10],
  ['Chats, pool of 5', { rounds: 200, answers: { chance: 0.8, wait: 1.5 }, pool: 5 }, 4],
  ['Mailing lists', { rounds: 200, posts: 0.06 }, 4],
  ['Mailing lists, pool of 5', { rounds: 200, posts: 0.06, pool: 5 }, 6],
  ['Mailing lists, pool of 10', { rounds: 400, posts: 0.03, pool: 10 }, 12],
  ['Mailing lists, pool of 5, 40 rounds', { rounds: 40, posts: 0.03, pool: 5 }, 60],
  [
    'E-mail and lists, 20 rounds of 30',
    { users: 200, roundSize: 30, rounds: 20, posts: 0.02, answers: ANSWERS },
    60,
  ],
];

const LARGE: Kind = {
  users: 1000,
  roundSize: 100,
  rounds: 256,
  habit: contacts(20, 1),
  senders: 1,
  receivers: 1,
};

const SIMULATED: [work: string, changes: Partial<MixSettings>, seeds: number, least: number][] = [
  ['Paper, 256 rounds', {}, 3, 0.93],
  ['Paper, uneven', { contacts: 10, contactUse: 'uneven' }, 2, 0.78],
  ['Paper, 64 rounds', { rounds: 64 }, 5, 0.15],
  ['Paper, 160 rounds', { rounds: 160 }, 4, 0],
  ['Paper, 1024 rounds', { rounds: 1024 }, 1, 0.93],
  [
    'Pool of 5, 20 ranked contacts',
    {
      users: 100,
      roundSize: 10,
      rounds: 1000,
      mix: 'pool',
      poolSize: 5,
      contacts: 20,
      contactUse: 'ranked',
      receiverSkew: 0.5,
      strangers: 0.1,
    },
    2,
    0,
  ],
  ['Paper, Red-Blue, 256 rounds', { attack: 'red-blue' }, 40, 0.45],
  ['Paper, Red-Blue, 1024 rounds', { attack: 'red-blue', rounds: 1024 }, 10, 0.71],
];

export async function run(): Promise<Row[]> {
  return [
    firstPictureRow(),
    ...(await speedRows()),
    ...KINDS.map(referenceRow),
    ...HARDER.map(([work, kind, seeds]) =>
      accuracyRow(work, tracesOf(kind, seeds), 'black-box', 0),
    ),
    ...SIMULATED.map(simulatedRow),
    largeRow(),
  ];
}

const seedsFor = (count: number) => Array.from({ length: count }, (_, k) => FIRST_SEED + k);
const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

async function speedRows(): Promise<Row[]> {
  const traces = [0, 1, 2].map((k) => simulateTrace({ ...PAPER_MIX, seed: FIRST_SEED + k }));
  // A copy of the trace, so that no attack inherits another's preparation.
  const time = (attack: MixSettings['attack']) =>
    medianCpuMs(traces.length, (k) =>
      runAttack(problemOf({ ...traces[k] }, { settings: { ...PAPER_MIX, attack } })),
    );
  const pmdaMs = await time('pmda');
  const row = (name: string, ms: number, limitMs: number): Row => ({
    work: `${name}, 256 rounds, one thread`,
    figure: formatMs(ms),
    against: `${formatRatio(ms / pmdaMs)} our PMDA (${formatMs(pmdaMs)})`,
    target: formatMs(limitMs),
    met: ms <= limitMs,
  });
  return [
    row('Red-Blue', await time('red-blue'), 200),
    row('Black-box', await time('black-box'), 3000),
  ];
}

/** Before any other attack, so that the code is cold. The rest of the run is not timed. */
function firstPictureRow(): Row {
  const trace = simulateTrace({ ...PAPER_MIX, seed: FIRST_SEED });
  const start = performance.now();
  let ms = Infinity;
  openAttack(problemOf(trace, { settings: PAPER_MIX }), false, (_, preview) => {
    if (ms < Infinity) return;
    structuredClone(preview());
    ms = performance.now() - start;
  });
  const work = 'Black-box, 256 rounds, first picture (SDA’s guesses)';
  return { work, figure: formatMs(ms), target: '250 ms', met: ms <= 250 };
}

function referenceRow([work, kind, seeds]: (typeof KINDS)[number]): Row {
  const traffic = seedsFor(seeds).map((seed) => generate(kind, randomLcg(seed)));
  const references = traffic.map((each) => sampleReference(each, randomLcg(FIRST_SEED - 1)));
  const right = mean(references.map((each) => each.right));
  const predicted = mean(references.map((each) => each.predicted));
  return {
    ...accuracyRow(work, tracesOf(kind, seeds), 'black-box', right - BEHIND_REFERENCE),
    against: `plain sampler ${formatShare(right)}, predicting ${formatShare(predicted)}`,
  };
}

function simulatedRow([work, changes, seeds, least]: (typeof SIMULATED)[number]): Row {
  const traces = seedsFor(seeds).map((seed) => simulateTrace({ ...PAPER_MIX, ...changes, seed }));
  return accuracyRow(work, traces, changes.attack ?? 'black-box', least);
}

function largeRow(): Row {
  const traces = tracesOf(LARGE, 3);
  const [best] = (['sda', 'nsda', 'pmda', 'lsda'] as const)
    .map((attack) => ({ attack, ...pooled(traces, attack) }))
    .sort((a, b) => b.right - a.right);
  return {
    ...accuracyRow('Paper’s size, 20 ranked contacts, skew 1', traces, 'black-box', best.right),
    against: `${best.attack.toUpperCase()} ${formatShare(best.right)}`,
  };
}

function accuracyRow(
  work: string,
  traces: Trace[],
  attack: MixSettings['attack'],
  least: number,
): Row {
  const { right, predicted, margin, messages, activity, sure, sureRight } = pooled(traces, attack);
  const marginText =
    traces.length < SEEDS_FOR_MARGIN
      ? ''
      : ` (gap ±${(100 * margin).toFixed(1)} points over ${formatCount(messages)} messages)`;
  const sureText =
    sure > 0 ? `${formatShare(sureRight)} of ${formatCount(sure)} sure` : 'none sure';
  return {
    work: `${work}, ${counted(traces.length, 'seed')}`,
    figure: `${formatShare(right)} right, ${formatShare(predicted)} predicted${marginText}, ${sureText}, activity ${formatShare(activity)}`,
    target: `${least > 0 ? `${formatShare(least)}, ` : ''}predicted within 4 points`,
    met:
      right >= least &&
      Math.abs(right - predicted) <= CALIBRATION &&
      (sure < SURE.enough || sureRight >= SURE.right),
  };
}

/** The margin is the 95% one of predicted less right. Seeds are independent, and messages are not. */
function pooled(traces: Trace[], attack: MixSettings['attack']) {
  const tallies = traces.map((trace) => tally(trace, attack));
  const total = (field: keyof (typeof tallies)[number]) => sum(tallies.map((each) => each[field]));
  const messages = total('messages');
  const [right, predicted] = [total('right') / messages, total('predicted') / messages];
  const squares = tallies.map(
    (each) => (each.predicted - each.right - (predicted - right) * each.messages) ** 2,
  );
  return {
    messages,
    right,
    predicted,
    margin: (1.96 * Math.sqrt((sum(squares) * traces.length) / (traces.length - 1))) / messages,
    activity: total('activity') / messages,
    sure: total('sure'),
    sureRight: total('sureRight') / total('sure'),
  };
}

/** Counted here, from the guesses and the truth, over every message that the attack traces. */
function tally(trace: Trace, attack: MixSettings['attack']) {
  let [messages, right, predicted, activity, sure, sureRight] = [0, 0, 0, 0, 0, 0];
  const senderOf = (output: number) => trace.sender[trace.truth?.[output] ?? -1];
  // As in the paper, Red is a contact of the first sender. Each of them takes a turn.
  const first = trace.senderIds.indexOf('S1');
  const reds = new Set(trace.receiver.filter((_, output) => senderOf(output) === first));
  const targets = attack === 'red-blue' ? [...reds].map((red) => trace.receiverIds[red]) : [''];
  for (const target of targets) {
    const result = runAttack(problemOf(trace, { settings: { ...PAPER_MIX, attack, target } }));
    activity += (result.activityOnly?.actual ?? 0) * result.scored;
    result.outputs.forEach((output, k) => {
      const isRight = Number(senderOf(output) === result.guesses[k]);
      const stated = result.posterior?.probability[k] ?? 0;
      messages++;
      right += isRight;
      predicted += stated;
      if (stated < SURE.stated) return;
      sure++;
      sureRight += isRight;
    });
  }
  return { messages, right, predicted, activity, sure, sureRight };
}

function tracesOf(source: Source, seeds: number): Trace[] {
  return seedsFor(seeds).map((seed) => {
    const random = randomLcg(seed);
    const traffic = 'habit' in source ? generate(source, random) : generateMail(source, random);
    const { pool, late = 0 } = source;
    const rounds = pool ? observePool(traffic, pool, random) : observe(traffic, late, random);
    return buildTrace(rounds, null);
  });
}
