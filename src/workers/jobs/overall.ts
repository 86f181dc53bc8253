import { interceptedSums, type Overall, overallOf } from '../../engine/analysis/overall';
import type { Analysis } from '../../engine/analysis/result';
import { beginStage, type JobControl } from '../job';
import type { Pool } from '../pool/pool';
import type { Question } from './analyze';
import { shareTables } from './shareTables';

/** The figures over all transactions, for a question and its finished analysis. Null when nobody sends anything. */
export async function measureOverall(
  pool: Pool,
  question: Question,
  analysis: Analysis,
  { signal, onProgress, worker: given }: JobControl & { worker?: number } = {},
): Promise<Overall | null> {
  const { topology, settings } = question;
  const { adversaries, placements } = analysis;
  const options = await shareTables(pool, topology, settings, { signal });
  const report = beginStage('Counting what is not intercepted', { onProgress }, 'overall');
  if (placements > 1) {
    const { poolOverall } = await import('./placements');
    return poolOverall(pool, question, analysis, options, report);
  }

  // One worker does it in slices. Not the first, if it can be helped: clicks start there.
  const worker = given ?? (options.workerLimit ?? 1) - 1;
  const known = settings.entropy === 'shannon' ? interceptedSums(analysis) : undefined;
  const input = { settings, adversaries, known, atOnce: false };
  for (let slices = 0; ; ) {
    const step = await pool.run('analysis.advanceOverall', topology, input, { ...options, worker });
    if ('result' in step) return overallOf(step.result);
    // Another question took the worker's view, and could do so between any two slices.
    input.atOnce = step.slices <= slices;
    slices = step.slices;
    report(step.done);
  }
}
