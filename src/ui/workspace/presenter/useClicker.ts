import { useEffect, useEffectEvent } from 'react';
import { usePresenting } from './presenting';

type Move = (by: number) => boolean;

const STEPS: Record<string, number | undefined> = { PageDown: 1, PageUp: -1 };
const moves: Move[] = [];

/** Offers a press to each user of the clicker in turn. False when none takes it. */
export function offerPress(by: number): boolean {
  return usePresenting.getState().isPresenting && moves.some((move) => move(by));
}

addEventListener(
  'keydown',
  (event) => {
    const by = STEPS[event.key];
    const isInDialog = event.target instanceof Element && event.target.closest('dialog');
    if (!by || isInDialog || !offerPress(by)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** In presenter mode a clicker moves by 1 or -1. Where `move` returns false, the key goes on to others. */
export function useClicker(move: Move, { isFirst = false } = {}): void {
  const latest = useEffectEvent(move);
  useEffect(() => {
    const entry: Move = (by) => latest(by);
    moves[isFirst ? 'unshift' : 'push'](entry);
    return () => void moves.splice(moves.indexOf(entry), 1);
  }, [isFirst]);
}
