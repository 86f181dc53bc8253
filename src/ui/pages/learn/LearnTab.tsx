import { LIBRARY } from '../../../engine/lessons/library';
import { useRoute } from '../../workspace/route';
import { placeInAddress } from './address';
import { Contents } from './Contents';
import { LessonPage } from './LessonPage';
import { useShelf } from './shelf';

export function LearnTab() {
  const { name } = useRoute();
  const { lessons, isRead } = useShelf();
  const lesson = name === null ? undefined : (LIBRARY.get(name) ?? lessons.get(name));
  if (name === null || !lesson)
    return (name === null || isRead) && <Contents isLost={name !== null} />;
  const stepIndex = Math.min(placeInAddress().stepIndex, lesson.steps.length - 1);
  return <LessonPage key={name} {...{ name, lesson, stepIndex }} />;
}
