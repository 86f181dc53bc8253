import { useEffect, useEffectEvent } from 'react';
import { usePresenting } from './presenting';

const STEPS: Record<string, number | undefined> = { PageDown: 1, PageUp: -1 };

/** In presenter mode a clicker moves by 1 or -1. Where `move` returns false, the key goes on to others. */
export function useClicker(move: (by: number) => boolean): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const by = STEPS[event.key];
    const isInDialog = event.target instanceof Element && event.target.closest('dialog');
    if (!by || isInDialog || !usePresenting.getState().isPresenting || !move(by)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', onKeyDown, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
