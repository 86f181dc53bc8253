import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { useAnalysis } from '../../workspace/queries/analysis';
import { posteriorQuery } from '../../workspace/queries/observations';
import { useWorkspace } from '../../workspace/workspace';
import type { Playback } from './usePlayback';

/** Keeps the answer and the network about one observation: the story's, until another is chosen. */
export function useStorySelection({ story, isOver }: Playback, onOtherChosen: () => void): void {
  const { screen } = useWorkspace();
  const { shown, isStale } = useAnalysis();
  const finding = isOver ? story?.finding : null;
  useLayoutEffect(() => {
    const inspection = !isStale && shown?.value.inspection;
    if (!finding || !inspection) return;
    const { observation, suspects } = finding;
    // At once, or the answer would show the posterior before this one for a moment.
    posteriorQuery.remember({ inspection, asked: shown.input, observation }, suspects);
    const found = { inspection, ranked: observation };
    screen.setState({ chosen: { observation, found, isByStory: true } });
  }, [screen, finding, shown, isStale]);

  const leave = useEffectEvent(onOtherChosen);
  useEffect(
    () =>
      screen.subscribe(({ chosen }, before) => {
        if (chosen !== before.chosen && !chosen?.isByStory) leave();
      }),
    [screen],
  );
}
