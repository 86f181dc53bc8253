import { readingOf } from '../../../engine/lessons/claims';
import type { LessonStep } from '../../../engine/lessons/lesson';
import { formatReading, labelOf } from '../../../engine/lessons/measures';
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
            </dd>
          </div>
        ))}
      </dl>
      {error && <Note tone="error">{error}</Note>}
    </div>
  );
}
