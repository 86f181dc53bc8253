import { sum } from '../../engine/arrays';
import { InputError } from '../../engine/errors';
import { serialOf } from '../../engine/memo';
import type { JobControl } from '../job';
import type { PlannedStage, Step, Unit } from '../plan';
import type { Pool } from '../pool/pool';

/** For all rehearsals of a run together, and the least and the most for one. */
const REHEARSAL_SECONDS = { inAll: 0.6, least: 0.1, most: 0.3 };
/** Of work, as nodes × (nodes + edges). None counts as less than `least`, since it may be simulated. */
const SIZE = { least: 4e6, worthTiming: 2e7 };
export const LARGE_NODES = 1000;

/** Tells the listener how long each stage of a run should take, unless it is sure to be short. */
export async function foresee(pool: Pool, steps: Step[], control: JobControl): Promise<void> {
  if (control.onProgress) announce(await planOf(pool, steps, control), control);
}

export function announce(plan: PlannedStage[], { onProgress }: JobControl): void {
  if (plan.length > 0) onProgress?.({ doing: 'Starting', done: 0, plan });
}

/** Empty for a run that is sure to be short. */
export async function planOf(
  pool: Pool,
  steps: Step[],
  { signal }: Pick<JobControl, 'signal'>,
): Promise<PlannedStage[]> {
  const timings = timingsOf(steps);
  const size = sum([...timings.values()].map(({ subject, times }) => times * sizeOf(subject)));
  if (size < SIZE.worthTiming) return [];
  const { inAll, least, most } = REHEARSAL_SECONDS;
  const mostSeconds = Math.max(least, Math.min(most, inAll / timings.size));
  setUpSecondWorker(pool, steps[0], signal);

  const found = new Map<string, number>();
  const ofUnit = new Map<Unit, number>();
  const lateMs = performance.now() + 1000 * inAll;
  // Backwards, so that the worker is left with the model that the run needs first.
  for (const [key, { subject, unit, times }] of [...timings].reverse()) {
    const { topology, settings, adversaries, linked } = subject;
    const input = { settings, adversaries, linked, unit, times, mostSeconds };
    // Of a long batch, the first few stand for the rest.
    const isLate = timings.size * least > inAll && performance.now() > lateMs;
    const seconds =
      (isLate ? ofUnit.get(unit) : undefined) ??
      (await pool.run('timing.secondsOf', topology, input, { signal, worker: 0 }).catch(asNoTime));
    found.set(key, seconds);
    ofUnit.set(unit, seconds);
  }
  return steps.map(({ subject, units, lanes = Infinity, ...stage }) => {
    const each = unitsIn(units).map(([unit, n]) => n * (found.get(keyOf(subject, unit)) ?? 0));
    return { ...stage, seconds: sum(each) / Math.min(lanes, pool.size) };
  });
}

/** The seconds of each group of steps. All are 0 for a run that is sure to be short. */
export async function timeGroups(
  pool: Pool,
  groups: Step[][],
  control: Pick<JobControl, 'signal'>,
): Promise<number[]> {
  const plan = await planOf(pool, groups.flat(), control);
  return groups.map(({ length }) => sum(plan.splice(0, length).map(({ seconds }) => seconds)));
}

const unitsIn = (units: Step['units']) =>
  (Object.entries(units) as [Unit, number][]).filter(([, times]) => times > 0);

function keyOf({ topology, settings, adversaries }: Step['subject'], unit: Unit): string {
  return JSON.stringify([serialOf(topology), settings, adversaries, unit]);
}

/** What has to be timed, each thing once. */
function timingsOf(steps: Step[]) {
  const timings = new Map<string, Pick<Step, 'subject'> & { unit: Unit; times: number }>();
  for (const { subject, units } of steps) {
    for (const [unit, times] of unitsIn(units)) {
      const key = keyOf(subject, unit);
      timings.set(key, { subject, unit, times: times + (timings.get(key)?.times ?? 0) });
    }
  }
  return timings;
}

function sizeOf({ topology: { ids, source } }: Step['subject']): number {
  return Math.max(SIZE.least, ids.length * (ids.length + source.length));
}

/** It would otherwise start only when the first has finished timing. */
function setUpSecondWorker(pool: Pool, { subject }: Step, signal?: AbortSignal): void {
  const { topology, settings } = subject;
  if (pool.size < 2 || topology.ids.length <= LARGE_NODES) return;
  const setUp = pool.run('analysis.describeTables', topology, settings, { signal, worker: 1 });
  // The run meets the same fault, and reports it.
  setUp.catch(() => undefined);
}

/** Work that is refused takes no time. The run meets the same refusal, and reports it. */
export function asNoTime(error: unknown): number {
  if (error instanceof InputError) return 0;
  throw error;
}
