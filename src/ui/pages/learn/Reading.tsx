import { createContext, use } from 'react';
import { readingOf } from '../../../engine/lessons/claims';
import type { LessonStep } from '../../../engine/lessons/lesson';
import { formatReading, type Measure } from '../../../engine/lessons/measures';
import type { Scenario } from '../../../engine/scenario/scenario';
import { useReadings } from './useReadings';

interface Subject {
  step: LessonStep;
  scenario: Scenario;
}

/** What the numbers in the words inside it are about. */
export const SubjectContext = createContext<Subject | null>(null);

export function Reading({ measure }: { measure: Measure }) {
  const { step, scenario } = use(SubjectContext) as Subject;
  const { readings, isStale } = useReadings(step, [measure], scenario);
  return readings && !isStale ? formatReading(measure, readingOf(measure, readings)) : '…';
}
