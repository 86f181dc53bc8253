import { useEffect } from 'react';
import { create } from 'zustand';
import { observedRoundsOf } from '../../../../engine/mixes/mixScenario';
import { roundCount, type Trace } from '../../../../engine/mixes/trace';
import { isOver } from '../../../workspace/jobs';
import { useWorkspace, type Workspace } from '../../../workspace/workspace';
import { useCheckpoints, useTrace } from '../attack';
import { observe } from '../mixSettings';

export const usePlayer = create(() => ({ isPlaying: false, isFast: false }));

const ROUND_MS = { slow: 1900, fast: 250 };
/** A longer trace plays several rounds at a time. */
const MOST_STEPS = 120;

export function pause(): void {
  usePlayer.setState({ isPlaying: false });
}

/** From the end, it starts again at the first round. */
export function play(workspace: Workspace, trace: Trace, rounds: number): void {
  observe(workspace, trace, rounds < roundCount(trace) ? rounds + 1 : 1);
  usePlayer.setState({ isPlaying: true });
}

/** A clicker's step. From the end, it too starts again. */
export function useRoundStepper(): (by: number) => boolean {
  const workspace = useWorkspace();
  const { trace } = useTrace();
  return (by) => {
    if (!trace) return false;
    const wanted = observedRoundsOf(trace, workspace.now().mix.settings) + by;
    pause();
    observe(workspace, trace, wanted > roundCount(trace) ? 1 : wanted);
    return true;
  };
}

/** Moves on once the attack has caught up, so that every step shows its result. */
export function useAutoplay(trace: Trace, rounds: number): void {
  const workspace = useWorkspace();
  const { isPlaying, isFast } = usePlayer();
  const { status } = useCheckpoints().job;
  useEffect(() => pause, []);
  useEffect(() => {
    if (!isPlaying) return;
    const total = roundCount(trace);
    if (rounds >= total || isOver(status)) return pause();
    if (status !== 'done') return;
    // With no limit on the pause, a whole playback undoes as one step.
    const advance = () =>
      observe(workspace, trace, rounds + Math.ceil(total / MOST_STEPS), Infinity);
    const timer = setTimeout(advance, ROUND_MS[isFast ? 'fast' : 'slow']);
    return () => clearTimeout(timer);
  }, [workspace, isPlaying, isFast, status, trace, rounds]);
}
