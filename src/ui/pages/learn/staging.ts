import { useMemo } from 'react';
import type { LessonStep } from '../../../engine/lessons/lesson';
import { isOfObservation } from '../../../engine/lessons/measures';
import type { Scenario } from '../../../engine/scenario/scenario';
import { PICKING_HINT } from '../../panels/graph/DrawnNetwork';
import { observedHops } from '../../panels/graph/useHighlights';
import type { Overlay } from '../../workspace/screen';
import { createWorkspace, useOverlay, type Workspace } from '../../workspace/workspace';

const NO_PICKING = { hint: '', onPick: () => undefined };

export function workspaceFor(
  { scenario, observation, controls }: LessonStep,
  resumed?: Scenario,
): Workspace {
  return createWorkspace(resumed ?? scenario, {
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
    const { observation, panels, figures, controls, questions } = step;
    // Its labels could answer a question, so there it is drawn only when a panel asks for it.
    const isImplied = questions.length === 0 && (observation || figures.some(isOfObservation));
    const hasPosterior =
      isImplied ||
      panels.some((panel) => ['shading', 'posterior', 'observations', 'working'].includes(panel));
    const isShaded = hasPosterior && !isHidden;
    return {
      paths: !isShaded && observation ? observedHops(observation).paths : [],
      posterior: isShaded ? null : [],
      picker: !isHidden && controls.includes('adversaries') ? { hint: PICKING_HINT } : NO_PICKING,
    };
  }, [step, isHidden]);
  useOverlay('page', overlay);
}
