import { useEffect, useRef, useState } from 'react';

/** Outlasts the value by a moment, so that a quick run makes nothing blink. */
export function useLingering<Value>(value: Value | undefined, ms: number): Value | undefined {
  const last = useRef(value);
  const [hasExpired, setExpired] = useState(false);
  const isPresent = value !== undefined;
  useEffect(() => {
    if (isPresent) last.current = value;
  });
  useEffect(() => {
    if (isPresent) return setExpired(false);
    const timer = setTimeout(() => setExpired(true), ms);
    return () => clearTimeout(timer);
  }, [isPresent, ms]);
  return isPresent || hasExpired ? value : last.current;
}
