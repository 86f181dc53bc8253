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
import { ALLOWANCES, attackWithout } from './mixes/allowances';
import { HARDER, KINDS, LARGE, SIMULATED, type Source } from './mixes/kinds';
import { generateMail } from './mixes/mail';
import { sampleReference } from './mixes/referenceSampler';
import { generate, observe, observePool, withUnrelatedNames } from './mixes/traffic';

/** Nothing was tuned on seeds from here up. */
const FIRST_SEED = 11001;
const CALIBRATION = 0.04;
/** Guesses stated at `stated` or more must be right so often, if there are enough to tell. */
const SURE = { stated: 0.95, right: 0.9, enough: 30 };
const BEHIND_REFERENCE = 0.01;
/** Fewer seeds than this say too little about how much they vary. */
const SEEDS_FOR_MARGIN = 10;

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
    ...ALLOWANCES.map(allowanceRow),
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

function allowanceRow([name, work, leaveOut]: (typeof ALLOWANCES)[number]): Row {
  const traces = HARDER.flatMap(([each, kind, seeds]) =>
    each === work ? tracesOf(kind, seeds) : [],
  );
  const { right, predicted } = pooled(traces, 'black-box', attackWithout(leaveOut));
  return {
    work: `${work}, without the allowance for ${name}`,
    figure: `${formatShare(right)} right, ${formatShare(predicted)} predicted`,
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
function pooled(traces: Trace[], attack: MixSettings['attack'], run = runAttack) {
  const tallies = traces.map((trace) => tally(trace, attack, run));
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
function tally(trace: Trace, attack: MixSettings['attack'], run: typeof runAttack) {
  let [messages, right, predicted, activity, sure, sureRight] = [0, 0, 0, 0, 0, 0];
  const senderOf = (output: number) => trace.sender[trace.truth?.[output] ?? -1];
  // As in the paper, Red is a contact of the first sender. Each of them takes a turn.
  const first = trace.senderIds.indexOf('S1');
  const reds = new Set(trace.receiver.filter((_, output) => senderOf(output) === first));
  const targets = attack === 'red-blue' ? [...reds].map((red) => trace.receiverIds[red]) : [''];
  for (const target of targets) {
    const result = run(problemOf(trace, { settings: { ...PAPER_MIX, attack, target } }));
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
    return buildTrace(source.unrelatedNames ? withUnrelatedNames(rounds) : rounds, null);
  });
}
