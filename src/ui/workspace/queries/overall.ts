import type { Overall } from '../../../engine/analysis/overall';
import type { Analysis } from '../../../workers/jobs/analyze';
import type { Inspection } from '../../../workers/jobs/inspect';
import { measureOverall } from '../../../workers/jobs/overall';
import { after, Query, useQuery } from '../jobs';
import { pool } from '../pool';
import { useAnalysis } from './analysis';

interface Finished {
  inspection: Inspection;
  analysis: Analysis;
}

/** One result is kept, so that moving between the views does not simulate it again. */
const overallQuery = new Query<Finished, Overall | null>(
  ({ inspection, analysis }, { signal, onProgress }) =>
    measureOverall(pool, inspection, analysis, { signal, onProgress }),
  1,
);

/**
 * The figures over all transactions, once the analysis is finished. Pooled placements take long,
 * so they get them only where `wantsPooled` says so.
 */
export function useOverall(wantsPooled: (analysis: Analysis) => boolean) {
  const input = after(useAnalysis(), ({ inspection, analysis }) => {
    if (!inspection || !analysis) return null;
    const finished = { inspection, analysis };
    const isKnown = overallQuery.known(finished) !== undefined;
    return analysis.placements === 1 || isKnown || wantsPooled(analysis) ? finished : null;
  });
  return useQuery(overallQuery, input);
}

/** For an export: the analysis with those figures, as the command line gives it. */
export async function withOverall(finished: Finished): Promise<Analysis> {
  const { inspection, analysis } = finished;
  const known = overallQuery.known(finished);
  if (known === undefined && analysis.placements > 1) return analysis;
  return { ...analysis, overall: known ?? (await measureOverall(pool, inspection, analysis)) };
}
