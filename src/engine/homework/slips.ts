import { settingsInUse } from '../analysis/settingsInUse';
import type { Lesson, LessonStep } from '../lessons/lesson';
import { measuresOf } from '../lessons/markup';
import { PARAMETERS } from '../schemes/settings';

/** A fault for each question whose answer the step prints. */
export function answersShown({ text, figures, questions }: LessonStep): string[] {
  const printed = [...figures, ...measuresOf([...text, ...questions.map((one) => one.text)])];
  return questions.flatMap(({ answer }, place) =>
    answer && printed.some((measure) => measure.text === answer.text)
      ? `Question ${place + 1} asks for ${answer.text}, which the step shows in its text or figures.`
      : [],
  );
}

/** A fault for each setting that a step varies although nothing from there on reads it. */
export function idleVariations(variants: Lesson[], index: number): string[] {
  const { steps } = variants[0];
  const varied = steps[index].drawn
    .slice(steps[index - 1]?.drawn.length)
    .map((label) => label.split(' ')[0]);
  const situations = variants
    .flatMap((variant) => variant.steps.slice(index))
    .flatMap((step) => [step, ...step.cases.values()]);
  const isRead = (name: string) =>
    situations.some(({ scenario }) => name in settingsInUse(scenario.settings));
  return varied
    .filter((name) => name in PARAMETERS && !isRead(name))
    .map((name) => `Varying "${name}" changes nothing, as the scheme does not use it.`);
}
