import { isObject, type JsonObject } from '../files/json';
import { differences } from '../lessons/differences';
import { hasTask, type Lesson, measuresOfStep } from '../lessons/lesson';
import { lessonFromJson } from '../lessons/lessonFile';
import { digestOf } from '../random';

/** The parts that give an answer away. */
const SECRETS = ['right', 'feedback', 'answer', 'solution', 'explanation'];

/** The lesson without its solutions, to be done as homework. */
export function studentCopyOf(lesson: Lesson): Lesson {
  if (lesson.isStudentCopy) return lesson;
  const json = structuredClone(lesson.json) as { steps: JsonObject[] };
  // Only steps after the last task can go, as the others give the tasks their numbers.
  const lastTask = lesson.steps.findLastIndex(hasTask);
  const telling = stepsShowingSolutions(lesson).find((index) => index > lastTask);
  json.steps = json.steps.slice(0, telling);
  json.steps.forEach(({ prediction, questions, challenge, vary }, index) => {
    const choices = objectsIn(isObject(prediction) && prediction.choices);
    const situations = objectsIn(isObject(vary) && vary.situation);
    for (const part of [
      ...objectsIn([prediction, questions, challenge]),
      ...choices,
      ...situations,
    ]) {
      for (const name of SECRETS) delete part[name];
    }
    for (const choice of choices) delete choice.claim;
    objectsIn(questions).forEach((question, place) => {
      question.unit = lesson.steps[index].questions[place].unit;
    });
  });
  const copy = { ...json, studentCopy: true };
  // A case that only a solution spoke of may be that solution.
  lessonFromJson(copy).steps.forEach((step, index) => {
    const needed = measuresOfStep(step).map(({ caseName }) => caseName);
    for (const name of step.cases.keys()) {
      if (!needed.includes(name)) delete (copy.steps[index].cases as JsonObject)[name];
    }
  });
  return lessonFromJson(copy);
}

/** The places of the steps that start with all that an earlier challenge's solution changes. */
export function stepsShowingSolutions({ steps }: Lesson): number[] {
  return [...steps.keys()].filter((index) =>
    steps.slice(0, index).some(({ scenario, challenge }) => {
      if (!challenge?.solution) return false;
      const changed = differences(scenario, challenge.solution);
      const unlike = differences(steps[index].scenario, challenge.solution);
      return changed.length > 0 && !changed.some((part) => unlike.includes(part));
    }),
  );
}

function objectsIn(value: unknown): JsonObject[] {
  return [value].flat(2).filter(isObject);
}

const editions = new WeakMap<object, number>();

/** The same for a lesson and its student's copy, until something that students see is changed. */
export function editionOf(lesson: Lesson): number {
  const edition = editions.get(lesson) ?? digestOf(JSON.stringify(studentCopyOf(lesson).json));
  editions.set(lesson, edition);
  return edition;
}
