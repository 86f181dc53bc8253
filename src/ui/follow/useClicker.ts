import { useEffect, useEffectEvent } from 'react';
import { usePresenting } from '../present/presenting';
import type { Following } from './useFollowing';

const STEPS: Record<string, number | undefined> = { PageDown: 1, PageUp: -1 };

/** In presenter mode a clicker steps the story. At either end its keys go to whatever else listens. */
export function useClicker({ step, steps, goTo }: Following): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const wanted = step + (STEPS[event.key] ?? 0);
    const { isPresenting } = usePresenting.getState();
    if (!isPresenting || wanted === step || wanted < 0 || wanted >= steps) return;
    event.preventDefault();
    event.stopPropagation();
    goTo(wanted);
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', onKeyDown, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
