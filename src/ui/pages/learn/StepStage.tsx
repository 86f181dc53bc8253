import { EyeOff } from 'lucide-react';
import { type ComponentType, lazy, Suspense, useLayoutEffect, useMemo } from 'react';
import { readingOf } from '../../../engine/lessons/claims';
import {
  followsTransactions,
  isAboutMixes,
  type LessonStep,
  type Panel,
} from '../../../engine/lessons/lesson';
import { formatReading, labelOf } from '../../../engine/lessons/measures';
import { Note } from '../../kit/controls';
import { EntropyBoxes } from '../../panels/answer/EntropyBoxes';
import { EntropyHistogram } from '../../panels/answer/EntropyHistogram';
import { Observations } from '../../panels/answer/Observations';
import { Posterior } from '../../panels/answer/Posterior';
import { NetworkView } from '../../panels/graph/NetworkView';
import { FollowBar } from '../../panels/playback/FollowBar';
import { useAnalysis } from '../../workspace/analysisStore';
import styles from './stage.module.css';
import { dressNetwork } from './staging';
import { useReadings } from './useReadings';

const SIDE_PANELS: Partial<Record<Panel, ComponentType>> = {
  posterior: Posterior,
  observations: Observations,
  boxes: EntropyBoxes,
  histogram: EntropyHistogram,
  working: lazy(() => import('../../panels/derivation/Working')),
  'mix.suspects': lazy(async () => ({
    default: (await import('../../panels/mixes/answer/MessagePosterior')).MessagePosterior,
  })),
  'mix.success': lazy(async () => ({
    default: (await import('../../panels/mixes/answer/ByRounds')).SuccessByRounds,
  })),
};
const MixPicture = lazy(() => import('./MixPicture'));

interface StageProps {
  step: LessonStep;
  stepIndex: number;
  /** Until the prediction is made, nothing that answers it is on the page. */
  isVeiled: boolean;
}

/** The live half of a lesson. The network outlasts the step, and all else is the step's own. */
export function StepStage({ step, stepIndex, isVeiled }: StageProps) {
  useLayoutEffect(() => dressNetwork(step, isVeiled), [step, isVeiled]);
  const { figures, panels, controls } = step;
  const beside = panels.flatMap((name) => {
    const Shown = SIDE_PANELS[name];
    return Shown ? <Shown key={name} /> : [];
  });
  return (
    <section aria-label="Live model" className={styles.stage}>
      <div className={styles.layout} data-tall={panels.includes('working')}>
        {figures.length > 0 && (
          <Figures key={`figures ${stepIndex}`} step={step} isVeiled={isVeiled} />
        )}
        <div
          className={styles.picture}
          data-large={followsTransactions(step) || isAboutMixes(step) || controls.includes('edit')}
        >
          {isAboutMixes(step) ? (
            isVeiled ? (
              <Veiled />
            ) : (
              <Suspense>
                <MixPicture panels={panels} />
              </Suspense>
            )
          ) : (
            <NetworkView
              hideTools={isVeiled || !controls.includes('edit')}
              editOnly={!controls.includes('adversaries')}
            >
              {followsTransactions(step) && !isVeiled && (
                <FollowBar
                  key={stepIndex}
                  start={{ mode: panels.includes('guess') ? 'guess' : 'watch' }}
                />
              )}
            </NetworkView>
          )}
        </div>
        {beside.length > 0 && (
          <div key={stepIndex} className={styles.panels}>
            {isVeiled ? <Veiled /> : <Suspense>{beside}</Suspense>}
          </div>
        )}
      </div>
    </section>
  );
}

function Veiled() {
  return (
    <p className={styles.veil}>
      <EyeOff aria-hidden /> Hidden until you predict
    </p>
  );
}

function Figures({ step, isVeiled }: Omit<StageProps, 'stepIndex'>) {
  const picked = useAnalysis(
    ({ selected }) => step.panels.includes('observations') && selected?.observation,
  );
  const subject = useMemo(() => (picked ? { ...step, observation: picked } : step), [step, picked]);
  const { readings, isStale, error } = useReadings(subject, step.figures);
  return (
    <div className={styles.figures}>
      <dl aria-busy={isStale}>
        {step.figures.map((measure) => (
          <div key={measure.text}>
            <dt>{labelOf(measure)}</dt>
            <dd>
              <output aria-label={labelOf(measure)} data-veiled={isVeiled}>
                {isVeiled
                  ? '?'
                  : readings
                    ? formatReading(measure, readingOf(measure, readings))
                    : '…'}
              </output>
            </dd>
          </div>
        ))}
      </dl>
      {error && <Note tone="error">{error}</Note>}
    </div>
  );
}
