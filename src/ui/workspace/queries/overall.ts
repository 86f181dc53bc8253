import type { Overall } from '../../../engine/analysis/overall';
import type { Analysis, Question } from '../../../workers/jobs/analyze';
import { measureOverall } from '../../../workers/jobs/overall';
import { after, Query, useQuery } from '../jobs';
import { pool } from '../pool';
import { useAnalysis } from './analysis';

interface Finished {
  asked: Question;
  analysis: Analysis;
}

/** One result is kept, so that moving between the views does not simulate it again. */
const overallQuery = new Query<Finished, Overall | null>(
  ({ asked, analysis }, { signal, onProgress }) =>
    measureOverall(pool, asked, analysis, { signal, onProgress }),
  1,
);

/**
 * The figures over all transactions, once the analysis is finished. Pooled placements take long,
 * so they get them only where `wantsPooled` says so.
 */
export function useOverall(wantsPooled: (analysis: Analysis) => boolean) {
  const job = useAnalysis();
  const input = after(job, ({ analysis }) => {
    if (!job.shown || !analysis) return null;
    const finished = { asked: job.shown.input, analysis };
    const isKnown = overallQuery.known(finished) !== undefined;
    return analysis.placements === 1 || isKnown || wantsPooled(analysis) ? finished : null;
  });
  return useQuery(overallQuery, input);
}

/** For an export: the analysis with those figures, as the command line gives it. */
export async function withOverall(finished: Finished): Promise<Analysis> {
  const { asked, analysis } = finished;
  const known = overallQuery.known(finished);
  if (known === undefined && analysis.placements > 1) return analysis;
  return { ...analysis, overall: known ?? (await measureOverall(pool, asked, analysis)) };
}
