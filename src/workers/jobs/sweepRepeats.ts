import { sum } from '../../engine/arrays';
import type { Topology } from '../../engine/graph/topology';
import { isRandomRule } from '../../engine/scenario/adversaries';
import { PARAMETERS } from '../../engine/schemes/settings';
import type { Measurement } from '../../engine/sweeps/measurement';
import { isRedScored, repeatsOf } from '../../engine/sweeps/measures';
import { type Outcome, poolAttempts, poolScores, typicalOf } from '../../engine/sweeps/outcome';
import type { Cell } from '../../engine/sweeps/sweep';
import type { Pool } from '../pool/pool';
import { secondsToScore } from './attackPlan';
import { findAdversaries } from './chooseAdversaries';
import type { SweepRun } from './sweepRun';

export function sweepDisclosure(run: SweepRun): Promise<void> {
  const options = { signal: run.signal, interrupt: true };
  const cells = run.order.map((index) => run.cells[index]);
  const seconds = sum(cells.map((cell) => repeatsOf(cell) * secondsToScore(cell.scenario.mix)));
  if (seconds > 0) {
    run.plan = [{ stage: 'sweep', seconds: seconds / run.pool.size, isUneven: true }];
    run.report('Starting');
  }
  return sweepRepeats(
    run,
    'Attacking trace',
    (cell, repeat) => {
      const { settings, trace } = cell.scenario.mix;
      const seed = (settings.seed + repeat) % (PARAMETERS.seed.max + 1);
      const input = { settings: { ...settings, seed }, isRed: isRedScored(cell) };
      return run.pool.run('sweeps.score', trace?.trace ?? null, input, options);
    },
    (scores) => ({ success: poolScores(scores), typicalTrace: typicalOf(scores) }),
  );
}

export function sweepProbing(run: SweepRun): Promise<void> {
  const { pool, signal } = run;
  const prepared = new Map<Cell, ReturnType<typeof prepareProbes>>();
  return sweepRepeats(
    run,
    'Probing placement',
    async (cell, placement) => {
      const { topology, ...marks } = await run.network(cell);
      const preparing = prepared.get(cell) ?? prepareProbes(pool, topology, cell, signal);
      prepared.set(cell, preparing);
      const { absent, ...probes } = await preparing;
      const attempt = await pool.run(
        'sweeps.probe',
        topology,
        { ...probes, placement },
        { signal },
      );
      return { ...attempt, marks: { ...marks, absent } };
    },
    (attempts) => ({ learning: poolAttempts(attempts), ...attempts[0].marks }),
  );
}

/** The input of the probing tasks for the first placement. */
export async function prepareProbes(
  pool: Pool,
  topology: Topology,
  { scenario, options }: Measurement,
  signal?: AbortSignal,
) {
  const { settings } = scenario;
  const question = { topology, settings, adversaries: scenario.adversaries };
  const { adversaries, absent } = await findAdversaries(pool, question, { signal });
  return {
    settings,
    options,
    isRandom: isRandomRule(scenario.adversaries),
    adversaries,
    absent,
    placement: 0,
  };
}

/** Takes every cell's first repeat before any second one, so that whole curves appear early. */
async function sweepRepeats<Result>(
  run: SweepRun,
  doing: string,
  measure: (cell: Cell, repeat: number) => Promise<Result>,
  combine: (results: Result[]) => Partial<Outcome>,
): Promise<void> {
  const { cells, order, outcomes } = run;
  const repeats = cells.map(repeatsOf);
  const most = Math.max(...repeats);
  const results = cells.map((): Result[] => []);
  const jobAt = (job: number) => [order[job % order.length], Math.floor(job / order.length)];
  const isWanted = (index: number, repeat: number) =>
    repeat < repeats[index] && outcomes[index]?.status !== 'failed';
  await run.pool.inOrder(
    most * order.length,
    async (job) => {
      const [index, repeat] = jobAt(job);
      if (!isWanted(index, repeat)) return null;
      run.advance(index, 0);
      return measure(cells[index], repeat).catch((error) => run.fail(index, error));
    },
    (result, job) => {
      const [index, repeat] = jobAt(job);
      if (!result || !isWanted(index, repeat)) return;
      results[index].push(result);
      const share = (repeat + 1) / repeats[index];
      run.advance(index, share);
      run.record(index, { ...combine(results[index]), status: share < 1 ? 'estimate' : 'done' });
      run.report(`${doing} ${repeat + 1} of ${most}`);
    },
  );
}
