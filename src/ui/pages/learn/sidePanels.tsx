import { type ComponentType, lazy } from 'react';
import type { LessonStep, Panel } from '../../../engine/lessons/lesson';
import { EntropyBoxes } from '../../panels/answer/EntropyBoxes';
import { EntropyHistogram } from '../../panels/answer/EntropyHistogram';
import { Observations } from '../../panels/answer/Observations';
import { Posterior } from '../../panels/answer/Posterior';

const SIDE_PANELS: Partial<Record<Panel, ComponentType>> = {
  posterior: Posterior,
  observations: Observations,
  boxes: EntropyBoxes,
  histogram: EntropyHistogram,
  working: lazy(() => import('../../panels/derivation/DerivationSheet')),
  'mix.suspects': lazy(async () => ({
    default: (await import('../../panels/mixes/answer/MessagePosterior')).MessagePosterior,
  })),
  'mix.success': lazy(async () => ({
    default: (await import('../../panels/mixes/answer/ByRounds')).SuccessByRounds,
  })),
};

/** The step's panels that are not drawn on the picture itself. */
export function sidePanelsOf({ panels }: LessonStep) {
  return panels.flatMap((name) => {
    const Shown = SIDE_PANELS[name];
    return Shown ? <Shown key={name} /> : [];
  });
}
