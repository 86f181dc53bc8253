import { useEffect, useRef } from 'react';
import { useScenario } from '../../workspace/workspace';

/** Marks the top of the answer, and scrolls back there when the trace is replaced. */
export function AnswerStart() {
  const trace = useScenario(({ mix }) => mix.trace?.trace);
  const answered = useRef(trace);
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (trace !== answered.current) start.current?.scrollIntoView({ block: 'nearest' });
    answered.current = trace;
  }, [trace]);
  return <div ref={start} />;
}
