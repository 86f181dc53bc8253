import { EyeOff } from 'lucide-react';
import { type ComponentType, lazy, Suspense } from 'react';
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
import { PlaybackBar } from '../../panels/playback/PlaybackBar';
import { useScreen } from '../../workspace/workspace';
import styles from './stage.module.css';
import { useStepOverlay } from './staging';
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
  isHidden: boolean;
}

/** The live half of a lesson. The network outlasts the step, and all else is the step's own. */
export function StepStage({ step, stepIndex, isHidden }: StageProps) {
  useStepOverlay(step, isHidden);
  const { figures, panels, controls } = step;
  const beside = panels.flatMap((name) => {
    const Shown = SIDE_PANELS[name];
    return Shown ? <Shown key={name} /> : [];
  });
  return (
    <section aria-label="Live model" className={styles.stage}>
      <div className={styles.layout} data-tall={panels.includes('working')}>
        {figures.length > 0 && (
          <Figures key={`figures ${stepIndex}`} step={step} isHidden={isHidden} />
        )}
        <div
          className={styles.picture}
          data-large={followsTransactions(step) || isAboutMixes(step) || controls.includes('edit')}
        >
          {isAboutMixes(step) ? (
            isHidden ? (
              <HiddenAnswer />
            ) : (
              <Suspense>
                <MixPicture panels={panels} />
              </Suspense>
            )
          ) : (
            <NetworkView
              hideTools={isHidden || !controls.includes('edit')}
              editOnly={!controls.includes('adversaries')}
            >
              {followsTransactions(step) && !isHidden && (
                <PlaybackBar
                  key={stepIndex}
                  start={{ mode: panels.includes('guess') ? 'guess' : 'watch' }}
                />
              )}
            </NetworkView>
          )}
        </div>
        {beside.length > 0 && (
          <div key={stepIndex} className={styles.panels}>
            {isHidden ? <HiddenAnswer /> : <Suspense>{beside}</Suspense>}
          </div>
        )}
      </div>
    </section>
  );
}

function HiddenAnswer() {
  return (
    <p className={styles.hidden}>
      <EyeOff aria-hidden /> Hidden until you predict
    </p>
  );
}

function Figures({ step, isHidden }: Omit<StageProps, 'stepIndex'>) {
  const picked = useScreen(({ chosen }) => step.panels.includes('observations') && chosen);
  const subject = picked ? { ...step, observation: picked.observation } : step;
  const { readings, isStale, error } = useReadings(subject, step.figures);
  return (
    <div className={styles.figures}>
      <dl aria-busy={isStale}>
        {step.figures.map((measure) => (
          <div key={measure.text}>
            <dt>{labelOf(measure)}</dt>
            <dd>
              <output aria-label={labelOf(measure)} data-hidden={isHidden}>
                {isHidden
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
