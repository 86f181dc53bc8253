import { useMemo } from 'react';
import type { LessonStep } from '../../../engine/lessons/lesson';
import { isOfObservation } from '../../../engine/lessons/measures';
import { PICKING_HINT } from '../../panels/graph/NetworkView';
import { observedHops } from '../../panels/graph/useHighlights';
import type { Overlay } from '../../workspace/screen';
import { createWorkspace, useOverlay, type Workspace } from '../../workspace/workspace';

const NO_PICKING = { hint: '', onPick: () => undefined };

export function workspaceFor({ scenario, observation, controls }: LessonStep): Workspace {
  return createWorkspace(scenario, {
    chosen: observation && { observation },
    isEditing: controls.includes('edit'),
  });
}

/**
 * Leaves on the network only what the step is about. Until the student has predicted, that is the
 * observed hops without their posterior, and clicks do nothing.
 */
export function useStepOverlay(step: LessonStep, isHidden: boolean): void {
  const overlay = useMemo((): Overlay => {
    const { observation, panels, figures, controls } = step;
    const hasPosterior =
      observation !== null ||
      figures.some(isOfObservation) ||
      panels.some((panel) => ['shading', 'posterior', 'observations', 'working'].includes(panel));
    return {
      paths: isHidden && observation ? observedHops(observation).paths : [],
      posterior: hasPosterior && !isHidden ? null : [],
      picker: !isHidden && controls.includes('adversaries') ? { hint: PICKING_HINT } : NO_PICKING,
    };
  }, [step, isHidden]);
  useOverlay('page', overlay);
}
