import type { Topology } from '../../engine/graph/topology';
import { PARAMETERS } from '../../engine/schemes/settings';
import { type Outcome, poolAttempts, poolScores } from '../../engine/sweeps/outcome';
import { repeatsOf, type Setup } from '../../engine/sweeps/setup';
import type { Pool } from '../pool/pool';
import { chooseAdversaries } from './chooseAdversaries';
import type { SweepRun } from './sweepRun';

export function sweepDisclosure(run: SweepRun): Promise<void> {
  const options = { signal: run.signal, interrupt: true };
  return sweepRepeats(
    run,
    'Attacking trace',
    ({ mix, extras }, repeat) => {
      const settings = { ...mix, seed: (mix.seed + repeat) % (PARAMETERS.seed.max + 1) };
      return run.pool.run('mixes.score', null, { settings, messages: extras.scored }, options);
    },
    (scores) => ({ success: poolScores(scores) }),
  );
}

export function sweepProbing(run: SweepRun): Promise<void> {
  const { pool, signal } = run;
  const prepared = new Map<Setup, ReturnType<typeof prepareProbes>>();
  return sweepRepeats(
    run,
    'Probing placement',
    async (setup, placement) => {
      const { topology, synthetic } = await run.network(setup);
      const preparing = prepared.get(setup) ?? prepareProbes(pool, topology, setup, signal);
      prepared.set(setup, preparing);
      const input = { ...(await preparing), placement };
      return { ...(await pool.run('sweeps.probe', topology, input, { signal })), synthetic };
    },
    (attempts) => ({ learning: poolAttempts(attempts), synthetic: attempts[0].synthetic }),
  );
}

/** The input of the probing tasks for the first placement. Probing is an attack on Dandelion++. */
export async function prepareProbes(
  pool: Pool,
  topology: Topology,
  given: Setup,
  signal?: AbortSignal,
) {
  const settings = { ...given.settings, scheme: 'dandelion++' as const };
  const graph = await pool.run('analysis.describeGraph', topology, settings, { signal });
  const ids = Array.from(graph.topologyNode, (node) => topology.ids[node]);
  const question = { topology, settings, adversaries: given.adversaries };
  const { adversaries } = await chooseAdversaries(pool, question, ids, { signal });
  return { setup: { ...given, settings }, adversaries, placement: 0 };
}

/** Takes every cell's first repeat before any second one, so that whole curves appear early. */
async function sweepRepeats<Result>(
  run: SweepRun,
  doing: string,
  measure: (setup: Setup, repeat: number) => Promise<Result>,
  combine: (results: Result[]) => Partial<Outcome>,
): Promise<void> {
  const { cells, order, outcomes } = run;
  const repeats = cells.map(({ setup }) => repeatsOf(setup));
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
      return measure(cells[index].setup, repeat).catch((error) => run.fail(index, error));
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
