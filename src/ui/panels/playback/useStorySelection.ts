import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { useAnalysis } from '../../workspace/analysisStore';
import { selectObservation } from '../../workspace/followAnalysis';
import type { Following } from './useFollowing';

const selectedByStories = new WeakSet<object>();

/** Keeps the answer and the network about one observation: the story's, until another is chosen. */
export function useStorySelection({ story, isOver }: Following, onOtherChosen: () => void): void {
  const finding = isOver ? story?.finding : null;
  useLayoutEffect(() => {
    if (!finding) return;
    const { observation, suspects } = finding;
    selectedByStories.add(observation);
    selectObservation(observation);
    // At once, or the answer would show the posterior before this one for a moment.
    useAnalysis.setState({ selected: { observation, suspects } });
  }, [finding]);

  const leave = useEffectEvent(onOtherChosen);
  useEffect(
    () =>
      useAnalysis.subscribe(({ selected }, before) => {
        if (!selected || !before.selected || selected === before.selected) return;
        if (!selectedByStories.has(selected.observation)) leave();
      }),
    [],
  );
}
