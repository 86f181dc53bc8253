import { counted, formatShare } from '../src/engine/format';
import { openAttack, runAttack, scoreSimulation } from '../src/engine/mixes/attack';
import { type MixSettings, PAPER_MIX } from '../src/engine/mixes/mixScenario';
import { problemOf } from '../src/engine/mixes/problem';
import { simulateTrace } from '../src/engine/mixes/simulate';
import { formatMs, formatRatio, medianCpuMs, type Row } from './measure';

/** No default was tuned on seeds from here up. */
const FIRST_SEED = 2001;
const CALIBRATION = 0.06;
const UNEVEN = { contacts: 10, contactUse: 'uneven' } as const;

const ACCURACY: [work: string, changes: Partial<MixSettings>, seeds: number, target: number][] = [
  ['Black-box, 256 rounds', {}, 3, 0.93],
  ['Black-box, 256 rounds, uneven contacts', UNEVEN, 3, 0.78],
  ['Black-box, 64 rounds', { rounds: 64 }, 3, 0.15],
  ['Black-box, 1024 rounds', { rounds: 1024 }, 1, 0.93],
  ['Red-Blue, 256 rounds', { attack: 'red-blue' }, 20, 0.45],
  ['Red-Blue, 1024 rounds', { attack: 'red-blue', rounds: 1024 }, 20, 0.71],
];

export async function run(): Promise<Row[]> {
  return [firstPictureRow(), ...(await speedRows()), ...ACCURACY.map(accuracyRow)];
}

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
    row('Black-box', await time('black-box'), 2000),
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

function accuracyRow([work, changes, seeds, target]: (typeof ACCURACY)[number]): Row {
  const pooled = (attack?: 'pmda') => {
    const settings = { ...PAPER_MIX, ...changes, ...(attack && { attack }) };
    let [messages, right, predicted] = [0, 0, 0];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
      const score = scoreSimulation({ ...settings, seed }, changes.attack ? 'red' : 'all');
      messages += score.messages;
      right += score.right;
      predicted += score.predictedRight ?? 0;
    }
    return { actual: right / messages, predicted: predicted / messages };
  };
  const { actual, predicted } = pooled();
  const isRedBlue = changes.attack === 'red-blue';
  return {
    work: `${work}, ${counted(seeds, 'seed')}`,
    figure: `${formatShare(actual)} right, ${formatShare(predicted)} predicted`,
    against: isRedBlue ? undefined : `PMDA ${formatShare(pooled('pmda').actual)}`,
    target: formatShare(target) + (isRedBlue ? '' : ', predicted within 6 points'),
    met: actual >= target && (isRedBlue || Math.abs(actual - predicted) <= CALIBRATION),
  };
}
