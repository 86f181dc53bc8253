import { ClipboardCheck, Download, Ellipsis, GraduationCap, ListChecks } from 'lucide-react';
import { useMemo, useState } from 'react';
import { stepsShowingSolutions, studentCopyOf } from '../../../engine/homework/studentCopy';
import { hasTask, type Lesson } from '../../../engine/lessons/lesson';
import { Button, Menu, Note } from '../../kit/controls';
import { MARKS_ROUTE, openOwnLesson, shelfNameOf } from '../../workspace/persistence/lessonShelf';
import { reporting } from '../../workspace/reporting';
import { navigate } from '../../workspace/route';
import { FaultsDialog, FaultsNote } from './Faults';
import { lessonRoute } from './lessonRoute';
import { ShareDialog, saveDocument } from './ShareDialog';

export function LessonMenu({ name, lesson }: { name: string; lesson: Lesson }) {
  const [dialog, setDialog] = useState<'check' | 'homework' | null>(null);
  const onClose = () => setDialog(null);
  const stem = decodeURIComponent(name);
  const save = () => saveDocument({ kind: 'lesson', content: lesson }, `${stem}.lesson.json`);
  const forHomework = [
    { label: 'Set as homework', icon: GraduationCap, onSelect: () => setDialog('homework') },
    { label: 'Mark homework', icon: ClipboardCheck, onSelect: () => navigate(MARKS_ROUTE) },
  ];
  const items = [
    { label: 'Download this lesson', icon: Download, onSelect: reporting(save) },
    { label: 'Check its numbers', icon: ListChecks, onSelect: () => setDialog('check') },
    ...(lesson.steps.some(hasTask) ? forHomework : []),
  ];
  return (
    <>
      <Menu label="Lesson" icon={Ellipsis} iconOnly items={items} />
      {dialog === 'check' && <FaultsDialog {...{ lesson, onClose }} />}
      {dialog === 'homework' && <SetHomework {...{ lesson, onClose }} />}
    </>
  );
}

function SetHomework({ lesson, onClose }: { lesson: Lesson; onClose(): void }) {
  const copy = useMemo(() => studentCopyOf(lesson), [lesson]);
  return (
    <ShareDialog
      title="The students’ copy"
      stored={{ kind: 'lesson', content: copy }}
      fileName={`${lesson.title}.homework.json`}
      route={lessonRoute(shelfNameOf(copy))}
      onClose={onClose}
      action={<Button onClick={reporting(() => openOwnLesson(copy))}>Try it as a student</Button>}
    >
      <p>
        Give students this file or link. It holds no solutions, so keep your own lesson to mark
        with. Students have the same engine as you: this suits homework, and not exams.
      </p>
      {lesson.steps.every(({ drawn }) => drawn.length === 0) && (
        <Note tone="warning">
          Every student gets the same tasks. To vary them, add “vary” to a step in the lesson’s
          file.
        </Note>
      )}
      {stepsShowingSolutions(lesson).map((index) => (
        <Note key={index} tone="warning">
          Step {index + 1} starts from the solution of an earlier challenge
          {index < copy.steps.length
            ? ', which students will see there. Give it another scenario.'
            : ', so the copy ends before it.'}
        </Note>
      ))}
      <FaultsNote lesson={lesson} />
    </ShareDialog>
  );
}
