import type { Lesson } from '../lessons/lesson';
import type { StepAnswer } from './handIn';
import { understand } from './typedAnswer';

/** One thing that is marked: a prediction, a challenge, or one of a step's questions. */
export interface Task {
  /** The step's number, with a letter where it has several questions. */
  name: string;
  stepIndex: number;
  questionIndex: number;
  outOf: number;
}

export function tasksOf({ steps }: Lesson): Task[] {
  return steps.flatMap(({ prediction, questions, challenge }, stepIndex) =>
    [prediction ?? [], questions, challenge ?? []].flat().map(({ marks }, questionIndex) => ({
      name: `${stepIndex + 1}${questions.length > 1 ? String.fromCharCode(97 + questionIndex) : ''}`,
      stepIndex,
      questionIndex,
      outOf: marks,
    })),
  );
}

export function answerAt(answers: StepAnswer[], stepIndex: number): StepAnswer | undefined {
  return answers.find(({ step }) => step === stepIndex + 1);
}

export function isAnswered(answers: StepAnswer[], { stepIndex, questionIndex }: Task): boolean {
  const { choice, numbers, scenario } = answerAt(answers, stepIndex) ?? {};
  return Boolean(choice ?? scenario ?? numbers?.[questionIndex]?.trim());
}

/** Whether something is typed for a question that is no number, and so would earn nothing. */
export function isUnreadable({ steps }: Lesson, answers: StepAnswer[], task: Task): boolean {
  const question = steps[task.stepIndex].questions[task.questionIndex];
  const typed = answerAt(answers, task.stepIndex)?.numbers?.[task.questionIndex];
  return Boolean(question && typed && understand(typed, question.unit).error);
}

/** A, B and so on. */
export function choiceLetter(index: number): string {
  return String.fromCharCode(65 + index);
}
