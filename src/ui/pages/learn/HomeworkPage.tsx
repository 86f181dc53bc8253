import { UserRound } from 'lucide-react';
import { type FormEvent, useId, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../../engine/errors';
import { type HandIn, handInFromJson, handInToJson } from '../../../engine/homework/handIn';
import { editionOf } from '../../../engine/homework/studentCopy';
import { isAnswered, isUnreadable, tasksOf } from '../../../engine/homework/tasks';
import type { Lesson } from '../../../engine/lessons/lesson';
import { variantOf } from '../../../engine/lessons/lessonFile';
import { studentKey } from '../../../engine/lessons/variants';
import { Button, Input, Note, notify } from '../../kit/controls';
import { useOfferedTools } from '../../workspace/pageTools';
import { MARKS_ROUTE } from '../../workspace/persistence/lessonShelf';
import { linkTo } from '../../workspace/persistence/links';
import { homeworkMark } from '../../workspace/persistence/marks';
import { createAnswers } from './answers';
import styles from './contents.module.css';
import { LessonPage } from './LessonPage';
import { ShareDialog } from './ShareDialog';

interface HomeworkProps {
  name: string;
  lesson: Lesson;
  stepIndex: number;
}

/** A students' copy: it asks for a name, and then shows that student's variant. */
export function HomeworkPage(props: HomeworkProps) {
  const lastName = homeworkMark(props.name);
  const [student, setStudent] = useState(lastName.read);
  const become = (given: string | null) => {
    lastName.write(given);
    setStudent(given);
  };
  if (!student) return <NameForm lesson={props.lesson} onName={become} />;
  return <Assignment {...props} student={student} onLeave={() => become(null)} />;
}

function NameForm({ lesson, onName }: { lesson: Lesson; onName(name: string): void }) {
  const id = useId();
  const [text, setText] = useState('');
  useOfferedTools({
    subject: 'assignment',
    makeLink: () => linkTo({ kind: 'lesson', content: lesson }),
  });
  const start = (event: FormEvent) => {
    event.preventDefault();
    onName(text.trim());
  };
  return (
    <form className={styles.contents} data-narrow onSubmit={start}>
      <header>
        <h2>{lesson.title}</h2>
        <p>{lesson.summary}</p>
      </header>
      <div className={styles.row}>
        <label htmlFor={id}>Your name or student number</label>
        <Input
          id={id}
          maxLength={100}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit" variant="primary" disabled={!text.trim()}>
          Start
        </Button>
      </div>
      <Note>
        Your tasks are drawn from what you type, so type it as your lecturer asked. Your answers
        stay in this browser until you hand them in.
      </Note>
    </form>
  );
}

/** The student's answers, which are stored as a hand-in on every change. */
function openAnswers(name: string, lesson: Lesson, student: string) {
  const mark = homeworkMark(name, studentKey(student));
  const heading = { lesson: lesson.title, edition: editionOf(lesson), student };
  let stored: HandIn | undefined;
  let remark = '';
  try {
    const text = mark.read();
    stored = text ? handInFromJson(JSON.parse(text)) : undefined;
    if (stored && stored.edition !== heading.edition) {
      remark = 'Some answers are from another version of this assignment. Look over each step.';
    }
  } catch (error) {
    remark = `Your earlier answers could not be read. ${messageOf(error)}`;
  }
  const answers = createAnswers(stored?.answers);
  answers.store.subscribe((given) => {
    if (mark.write(JSON.stringify(handInToJson({ ...heading, answers: given })))) return;
    notify('This browser cannot keep your answers. Hand in before you leave the page.', {
      tone: 'error',
    });
  });
  return { answers, heading, remark, variant: variantOf(lesson, student) };
}

function Assignment(props: HomeworkProps & { student: string; onLeave(): void }) {
  const { name, lesson, stepIndex, student, onLeave } = props;
  const { answers, heading, remark, variant } = useMemo(
    () => openAnswers(name, lesson, student),
    [name, lesson, student],
  );
  const given = useStore(answers.store);
  const [isHandingIn, setHandingIn] = useState(false);
  const tasks = tasksOf(lesson);
  const gaps = Object.entries({
    'Not yet answered': tasks.filter((task) => !isAnswered(given, task)),
    'Not a number': tasks.filter((task) => isUnreadable(lesson, given, task)),
  }).filter(([, found]) => found.length > 0);
  const badge = (
    <Button variant="quiet" icon={UserRound} title="Work under another name" onClick={onLeave}>
      <span className={styles.student}>{student}</span>
    </Button>
  );
  return (
    <>
      <LessonPage
        {...{ name, stepIndex }}
        lesson={variant}
        homework={{ answers, badge, onHandIn: () => setHandingIn(true) }}
      />
      {isHandingIn && (
        <ShareDialog
          title="Hand in"
          stored={{ kind: 'hand-in', content: { ...heading, answers: given } }}
          fileName={`${student}.hand-in.json`}
          route={MARKS_ROUTE}
          onClose={() => setHandingIn(false)}
        >
          <p>
            Send your lecturer either the file or the link. Each holds the answers of{' '}
            <strong>{student}</strong>. Nothing is sent from here.
          </p>
          {gaps.map(([lack, found]) => (
            <Note key={lack} tone="warning">
              {lack}: {found.map((task) => `step ${task.name}`).join(', ')}.
            </Note>
          ))}
          {remark && <Note tone="warning">{remark}</Note>}
        </ShareDialog>
      )}
    </>
  );
}
