import { LIBRARY } from '../../../engine/lessons/library';
import { useShelf } from '../../workspace/persistence/lessonShelf';
import { useRoute } from '../../workspace/route';
import { Contents } from './Contents';
import { LessonPage } from './LessonPage';

export function LearnPage() {
  const [name, step] = useRoute().path as (string | undefined)[];
  const { lessons, isRead } = useShelf();
  const lesson = name && (LIBRARY.get(name) ?? lessons.get(name));
  if (!lesson) return (!name || isRead) && <Contents isLost={Boolean(name)} />;
  const wanted = step && /^[1-9]\d*$/.test(step) ? Number(step) : 1;
  const stepIndex = Math.min(wanted, lesson.steps.length) - 1;
  return <LessonPage key={name} {...{ name, lesson, stepIndex }} />;
}
