import { useEffect, useState } from 'react';
import { messageOf } from '../../engine/errors';
import type { Inspection } from '../../workers/inspect';
import { useAnalysis } from '../explore/analysisStore';

export type Inspector<Value> = (
  inspection: Inspection,
  signal: AbortSignal,
  showEarly: (value: Value) => void,
) => Promise<Value>;

interface Outcome<Value> {
  value: Value | null;
  isFinal: boolean;
  error: string | null;
}

const PENDING = { value: null, isFinal: false, error: null };

/** Runs `inspect` on each exact analysis, and never returns what an earlier run found. */
export function useInspected<Value>(inspect: Inspector<Value>): Outcome<Value> {
  const inspection = useAnalysis((state) => state.inspection);
  const [latest, setLatest] = useState<Outcome<Value> & { of: [Inspection, Inspector<Value>] }>();
  useEffect(() => {
    if (!inspection) return;
    const run = new AbortController();
    const show = (outcome: Partial<Outcome<Value>>) => {
      if (!run.signal.aborted) setLatest({ ...PENDING, ...outcome, of: [inspection, inspect] });
    };
    inspect(inspection, run.signal, (value) => show({ value })).then(
      (value) => show({ value, isFinal: true }),
      (error) => show({ error: messageOf(error) }),
    );
    return () => run.abort();
  }, [inspection, inspect]);
  return latest?.of[0] === inspection && latest.of[1] === inspect ? latest : PENDING;
}
