import { useEffect, useState } from 'react';
import { messageOf } from '../../engine/errors';

type Ask<Value> = (signal: AbortSignal) => Promise<Value>;

/** The answer to a memoised question; never the answer to an earlier one. */
export function useAnswer<Value>(ask: Ask<Value> | null): { value?: Value; error?: string } {
  const [answer, setAnswer] = useState<{ ask?: Ask<Value>; value?: Value; error?: string }>({});
  useEffect(() => {
    const work = new AbortController();
    const { signal } = work;
    ask?.(signal).then(
      (value) => signal.aborted || setAnswer({ ask, value }),
      (error) => signal.aborted || setAnswer({ ask, error: messageOf(error) }),
    );
    return () => work.abort();
  }, [ask]);
  return answer.ask === ask ? answer : {};
}
