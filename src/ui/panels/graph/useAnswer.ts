import { useEffect, useState } from 'react';
import { messageOf } from '../../../engine/errors';

export type Ask<Value> = (signal: AbortSignal, showEarly: (value: Value) => void) => Promise<Value>;

export interface Answer<Value> {
  value?: Value;
  /** Not set for a value that was shown early. */
  isFinal?: boolean;
  error?: string;
}

/** The answer to a memoised question; never the answer to an earlier one. */
export function useAnswer<Value>(ask: Ask<Value> | null): Answer<Value> {
  const [latest, setLatest] = useState<Answer<Value> & { ask?: Ask<Value> }>({});
  useEffect(() => {
    if (!ask) return;
    const work = new AbortController();
    const show = (answer: Answer<Value>) => work.signal.aborted || setLatest({ ...answer, ask });
    ask(work.signal, (value) => show({ value })).then(
      (value) => show({ value, isFinal: true }),
      (error) => show({ error: messageOf(error) }),
    );
    return () => work.abort();
  }, [ask]);
  return latest.ask === ask ? latest : {};
}
