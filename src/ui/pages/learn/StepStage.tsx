import { EyeOff } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { followsTransactions, isAboutMixes, type LessonStep } from '../../../engine/lessons/lesson';
import { NetworkView } from '../../panels/graph/NetworkView';
import { PlaybackBar } from '../../panels/playback/PlaybackBar';
import { Figures } from './Figures';
import { sidePanelsOf } from './sidePanels';
import styles from './stage.module.css';
import { useStepOverlay } from './staging';

const MixPicture = lazy(() => import('./MixPicture'));

interface StageProps {
  step: LessonStep;
  stepIndex: number;
  /** Until the prediction is made, nothing that answers it is on the page. */
  isHidden: boolean;
  /** False where the panels are shown elsewhere, or never. */
  hasPanels: boolean;
  hasFigures: boolean;
  /** Said in place of what is hidden. */
  whyHidden: string;
}

/** The live half of a lesson. The network outlasts the step, and all else is the step's own. */
export function StepStage(props: StageProps) {
  const { step, stepIndex, isHidden, hasPanels, hasFigures, whyHidden } = props;
  useStepOverlay(step, isHidden);
  const { panels, controls } = step;
  const beside = hasPanels ? sidePanelsOf(step) : [];
  return (
    <section aria-label="Live model" className={styles.stage}>
      <div className={styles.layout} data-tall={panels.includes('working')}>
        {hasFigures && <Figures key={`figures ${stepIndex}`} step={step} isHidden={isHidden} />}
        <div
          className={styles.picture}
          data-large={followsTransactions(step) || isAboutMixes(step) || controls.includes('edit')}
        >
          {isAboutMixes(step) ? (
            isHidden ? (
              <HiddenAnswer why={whyHidden} />
            ) : (
              <Suspense>
                <MixPicture step={step} />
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
            {isHidden ? <HiddenAnswer why={whyHidden} /> : <Suspense>{beside}</Suspense>}
          </div>
        )}
      </div>
    </section>
  );
}

function HiddenAnswer({ why }: { why: string }) {
  return (
    <p className={styles.hidden}>
      <EyeOff aria-hidden /> {why}
    </p>
  );
}
