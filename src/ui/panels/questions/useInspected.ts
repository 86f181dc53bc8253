import { useMemo } from 'react';
import type { Inspection } from '../../../workers/jobs/inspect';
import { useAnalysis } from '../../workspace/analysisStore';
import { type Answer, type Ask, useAnswer } from '../graph/useAnswer';

export type Inspector<Value> = (
  inspection: Inspection,
  ...control: Parameters<Ask<Value>>
) => Promise<Value>;

/** What a memoised `inspect` finds in the current exact analysis. */
export function useInspected<Value>(inspect: Inspector<Value>): Answer<Value> {
  const inspection = useAnalysis((state) => state.inspection);
  return useAnswer(
    useMemo(() => inspection && inspect.bind(null, inspection), [inspection, inspect]),
  );
}
