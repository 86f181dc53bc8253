import { useEffect, useEffectEvent } from 'react';
import { useAnalysis } from '../explore/analysisStore';
import { selectObservation } from '../explore/followAnalysis';
import type { Following } from './useFollowing';

const selectedByStories = new WeakSet<object>();

/** Keeps the answer and the network about one observation: the story's, until another is chosen. */
export function useStorySelection({ story, isOver }: Following, onOtherChosen: () => void): void {
  const observation = isOver ? story?.finding?.observation : undefined;
  useEffect(() => {
    if (!observation) return;
    selectedByStories.add(observation);
    selectObservation(observation);
  }, [observation]);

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
