import type { MeasureName } from '../../engine/sweeps/measurement';
import type { Outcomes } from '../../engine/sweeps/outcome';
import type { Sweep } from '../../engine/sweeps/sweep';
import type { Pool } from '../pool/pool';
import { sweepEntropy } from './sweepEntropy';
import { sweepDisclosure, sweepProbing } from './sweepRepeats';
import { type SweepControl, SweepRun } from './sweepRun';

const JOBS: Record<MeasureName, (run: SweepRun) => Promise<void>> = {
  entropy: sweepEntropy,
  probing: sweepProbing,
  disclosure: sweepDisclosure,
};

/** The outcome of each cell, in the order of cellsOf. It rejects only when it is cancelled. */
export async function runSweep(pool: Pool, sweep: Sweep, control: SweepControl): Promise<Outcomes> {
  const run = new SweepRun(pool, sweep, control);
  run.report('Starting');
  await JOBS[sweep.measure](run);
  return run.outcomes;
}
