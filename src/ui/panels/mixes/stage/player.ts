import { useEffect } from 'react';
import { create } from 'zustand';
import { observedRoundsOf } from '../../../../engine/mixes/mixScenario';
import { roundCount, type Trace } from '../../../../engine/mixes/trace';
import { useScenario } from '../../../workspace/scenarioStore';
import { attackStore } from '../attackStore';
import { useAttack } from '../followAttack';
import { observe } from '../mixSettings';

export const usePlayer = create(() => ({ isPlaying: false, isFast: false }));

const ROUND_MS = { slow: 1900, fast: 250 };
/** A longer trace plays several rounds at a time. */
const MOST_STEPS = 120;

export function pause(): void {
  usePlayer.setState({ isPlaying: false });
}

/** From the end, it starts again at the first round. */
export function play(trace: Trace, rounds: number): void {
  observe(trace, rounds < roundCount(trace) ? rounds + 1 : 1);
  usePlayer.setState({ isPlaying: true });
}

/** A clicker's step. From the end, it too starts again. */
export function stepRounds(by: number): boolean {
  const { trace } = attackStore.getState();
  if (!trace) return false;
  const wanted = observedRoundsOf(trace, useScenario.getState().mix.settings) + by;
  pause();
  observe(trace, wanted > roundCount(trace) ? 1 : wanted);
  return true;
}

/** Moves on once the attack has caught up, so that every step shows its result. */
export function usePlayback(trace: Trace, rounds: number): void {
  const { isPlaying, isFast } = usePlayer();
  const status = useAttack((state) => state.status);
  useEffect(() => pause, []);
  useEffect(() => {
    if (!isPlaying) return;
    const total = roundCount(trace);
    if (rounds >= total || status === 'failed' || status === 'cancelled') return pause();
    if (status !== 'done') return;
    const timer = setTimeout(
      () => {
        // A whole playback undoes as one step.
        useScenario.temporal.getState().pause();
        observe(trace, rounds + Math.ceil(total / MOST_STEPS));
      },
      ROUND_MS[isFast ? 'fast' : 'slow'],
    );
    return () => clearTimeout(timer);
  }, [isPlaying, isFast, status, trace, rounds]);
}
