import { sum } from '../../engine/arrays';
import { InputError, messageOf } from '../../engine/errors';
import { quoted } from '../../engine/files/text';
import type { HandIn, Received, StepAnswer } from '../../engine/homework/handIn';
import type { Marks, TaskMark } from '../../engine/homework/marks';
import { editionOf } from '../../engine/homework/studentCopy';
import { answerAt, choiceLetter, type Task, tasksOf } from '../../engine/homework/tasks';
import { formatAnswer, isCloseEnough, understand } from '../../engine/homework/typedAnswer';
import { readingOf } from '../../engine/lessons/claims';
import { changesNotOffered } from '../../engine/lessons/differences';
import type { Challenge, Lesson, LessonStep } from '../../engine/lessons/lesson';
import { variantOf } from '../../engine/lessons/lessonFile';
import { studentKey } from '../../engine/lessons/variants';
import type { Scenario } from '../../engine/scenario/scenario';
import type { JobControl } from '../job';
import { announce } from './foresee';
import { planMarking } from './lessonPlan';
import { type Instruments, judge, takeReadings } from './lessonReadings';

/** Marks each hand-in against its student's variant. One that fails does not stop the rest. */
export async function gradeHandIns(
  instruments: Instruments,
  lesson: Lesson,
  pile: Received[],
  control: JobControl = {},
): Promise<Marks[]> {
  if (lesson.isStudentCopy) {
    throw new InputError(
      'This is the students’ copy. Mark with the lesson that has the solutions.',
    );
  }
  const outOf = totalOf(tasksOf(lesson).map((task) => task.outOf));
  announce(await planMarking(instruments, lesson, pile), control);
  const rows: Marks[] = [];
  for (const received of pile) {
    control.onProgress?.({ stage: 'marking', doing: 'Marking', done: rows.length / pile.length });
    const student = 'handIn' in received ? received.handIn.student : null;
    const blank = { student, file: received.file, total: null, outOf, tasks: [], remarks: [] };
    try {
      if ('error' in received) throw new InputError(received.error);
      rows.push({ ...blank, ...(await markHandIn(instruments, lesson, received.handIn)) });
    } catch (error) {
      instruments.signal?.throwIfAborted();
      rows.push({ ...blank, error: messageOf(error) });
    }
  }
  const keys = rows.map(({ student, error }) => (student && !error ? studentKey(student) : null));
  keys.forEach((key, index) => {
    if (key === null || keys.indexOf(key) === keys.lastIndexOf(key)) return;
    rows[index].remarks.push('This name was handed in more than once.');
  });
  return rows;
}

/** Rounded, so that marks such as 0.1 add up as they do on paper. */
const totalOf = (marks: number[]) => Number(sum(marks).toFixed(6));

async function markHandIn(instruments: Instruments, lesson: Lesson, handIn: HandIn) {
  if (handIn.lesson !== lesson.title) {
    throw new InputError(`This is for another assignment, ${quoted(handIn.lesson)}.`);
  }
  const remarks =
    handIn.edition === editionOf(lesson)
      ? []
      : ['This was done on another version of the assignment, and is marked against this one.'];
  const variant = variantOf(lesson, handIn.student);
  const tasks: TaskMark[] = [];
  for (const task of tasksOf(variant)) {
    const answer = answerAt(handIn.answers, task.stepIndex);
    const step = variant.steps[task.stepIndex];
    const { isRight, remark, ...rest } = await markTask(instruments, step, task, answer);
    tasks.push({ task: task.name, marks: isRight ? task.outOf : 0, outOf: task.outOf, ...rest });
    if (remark) remarks.push(`${task.name}: ${remark}`);
  }
  return { total: totalOf(tasks.map(({ marks }) => marks)), tasks, remarks };
}

interface Verdict extends Pick<TaskMark, 'given' | 'expected'> {
  isRight: boolean;
  remark?: string;
}

async function markTask(
  instruments: Instruments,
  step: LessonStep,
  { questionIndex }: Task,
  { choice, numbers, scenario }: Partial<StepAnswer> = {},
): Promise<Verdict> {
  if (step.challenge) return markChallenge(instruments, step, step.challenge, scenario);
  if (!step.prediction) {
    return markNumber(instruments, step, questionIndex, numbers?.[questionIndex]?.trim() || null);
  }
  const right = step.prediction.choices.findIndex(({ isRight }) => isRight);
  const given = choice ? choiceLetter(choice - 1) : null;
  return { isRight: choice === right + 1, given, expected: choiceLetter(right) };
}

async function markNumber(
  instruments: Instruments,
  step: LessonStep,
  questionIndex: number,
  given: string | null,
): Promise<Verdict> {
  const question = step.questions[questionIndex];
  const measures = question.answer ? [question.answer] : [];
  const right = readingOf(
    measures[0],
    await takeReadings(instruments, step, step.scenario, measures),
  );
  if (Number.isNaN(right)) {
    const remark = 'This variant has no right answer, so the marks are given. Check the lesson.';
    return { isRight: true, given, expected: 'none', remark };
  }
  const wrong = { isRight: false, given, expected: formatAnswer(right, question.unit) };
  if (given === null) return wrong;
  const { value, error } = understand(given, question.unit);
  if (value === undefined) return { ...wrong, remark: error };
  return { ...wrong, isRight: isCloseEnough(question, value, right) };
}

async function markChallenge(
  instruments: Instruments,
  step: LessonStep,
  { goals }: Challenge,
  scenario?: Scenario,
): Promise<Verdict> {
  const met = (count: number) => `${count} of ${goals.length} goals`;
  const wrong = { isRight: false, given: scenario ? met(0) : null, expected: met(goals.length) };
  if (!scenario) return wrong;
  const strays = changesNotOffered(step, scenario);
  if (strays.length > 0) {
    const remark = `It differs from this student’s variant in ${strays.join(', ')}, which the step does not allow.`;
    return { ...wrong, remark };
  }
  try {
    const count = (await judge(instruments, step, scenario, goals)).filter(Boolean).length;
    return { ...wrong, isRight: count === goals.length, given: met(count) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...wrong, remark: error.message };
  }
}
