import { readingOf } from '../../../engine/lessons/claims';
import type { LessonStep } from '../../../engine/lessons/lesson';
import { formatReading, labelOf, type Measure } from '../../../engine/lessons/measures';
import { formatMargin } from '../../../report/results/pooling';
import { marginKey } from '../../../workers/jobs/lessonReadings';
import { Note } from '../../kit/controls';
import { useScreen } from '../../workspace/workspace';
import styles from './stage.module.css';
import { useReadings } from './useReadings';

export function Figures({ step, isHidden }: { step: LessonStep; isHidden: boolean }) {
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
              {!isHidden && <Margin measure={measure} margin={readings?.get(marginKey(measure))} />}
            </dd>
          </div>
        ))}
      </dl>
      {error && <Note tone="error">{error}</Note>}
    </div>
  );
}

function Margin({ measure, margin }: { measure: Measure; margin?: number }) {
  if (margin === undefined) return null;
  const unit = measure.name === 'overall.entropy' ? 'bits' : 'share';
  return <small title="Simulated. This is its 95% margin.">{formatMargin(margin, unit)}</small>;
}
