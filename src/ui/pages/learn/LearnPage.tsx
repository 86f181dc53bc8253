import { BUILT_IN } from '../../../engine/lessons/library';
import { MARKS_ROUTE, useShelf } from '../../workspace/persistence/lessonShelf';
import { useRoute } from '../../workspace/route';
import { Contents } from './Contents';
import { HomeworkPage } from './HomeworkPage';
import { LessonPage } from './LessonPage';
import { MarksPage } from './MarksPage';

export function LearnPage() {
  const [name, step] = useRoute().path as (string | undefined)[];
  const { lessons, isRead } = useShelf();
  if (name === MARKS_ROUTE.path[0]) return isRead && <MarksPage />;
  const lesson = name && (BUILT_IN.get(name) ?? lessons.get(name));
  if (!lesson) return (!name || isRead) && <Contents isLost={Boolean(name)} />;
  const wanted = step && /^[1-9]\d*$/.test(step) ? Number(step) : 1;
  const stepIndex = Math.min(wanted, lesson.steps.length) - 1;
  const Page = lesson.isStudentCopy ? HomeworkPage : LessonPage;
  return <Page key={name} {...{ name, lesson, stepIndex }} />;
}
