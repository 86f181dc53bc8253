import * as v from 'valibot';
import { InputError } from '../errors';
import { isObject } from '../files/json';
import { parseValue } from '../parameters';
import type { Scenario } from '../scenario/scenario';
import { chancesOf } from '../schemes/registry';
import { openEnvelope } from '../storage/envelope';
import { anyObject, parts, read, refuse, within } from '../storage/schema';
import { envelopeOf } from '../storage/toJson';
import { applyChange, BEFORE_FIRST_STEP, observationFrom } from './changes';
import { GLOSSARY } from './glossary';
import { isMixPanel, type Lesson, type LessonStep, type Situation } from './lesson';
import type { Vocabulary } from './markup';
import { parameterNamed } from './measures';
import { byName, CONTROLS, items, namesFrom, stepSchema, WORDS } from './stepSchema';
import { drawAlternative, type Variant } from './variants';

export const MOST_STEPS = 60;

const LESSON = parts({
  title: WORDS,
  summary: v.optional(WORDS),
  sources: v.nullish(items(WORDS), []),
  terms: byName(WORDS),
  studentCopy: v.optional(v.boolean(), false),
  steps: items(v.unknown(), 1, MOST_STEPS),
});

/** What reading a step needs to know of its lesson. */
interface Context extends Pick<Vocabulary, 'terms'>, Pick<Lesson, 'isStudentCopy'> {
  variant: Variant;
  index: number;
  before: Pick<LessonStep, 'scenario' | 'drawn'>;
}

/** The one way in for a lesson, whether built in, or from a file, a link or the browser's store. */
export function lessonFromJson(value: unknown): Lesson {
  return variantOf({ json: read(anyObject, value, 'The lesson') }, 0);
}

/** The lesson with what its steps `vary` drawn for one student or trial. */
export function variantOf({ json }: Pick<Lesson, 'json'>, variant: Variant): Lesson {
  const body = openEnvelope(json, 'lesson');
  const { title, summary = '', sources, ...given } = read(LESSON, body, 'A lesson');
  const isStudentCopy = given.studentCopy;
  const terms = new Map(GLOSSARY);
  for (const [term, meaning] of given.terms) terms.set(term.toLowerCase(), meaning);
  let before: Context['before'] = { scenario: BEFORE_FIRST_STEP, drawn: [] };
  const steps = given.steps.map((stepJson, index) => {
    const context = { terms, isStudentCopy, variant, index, before };
    const step = within(`Step ${index + 1}`, () => stepFromJson(stepJson, context));
    before = step;
    return step;
  });
  const whole = { ...envelopeOf('lesson'), ...body };
  return { title, summary, sources, steps, isStudentCopy, json: whole };
}

export function lessonToJson(lesson: Lesson): object {
  return lesson.json;
}

function stepFromJson(value: unknown, context: Context): LessonStep {
  const { terms, isStudentCopy, before } = context;
  const named = isObject(value) && isObject(value.cases) ? Object.keys(value.cases) : [];
  const caseNames = read(items(v.string()), named, 'cases');
  const { vary, ...given } = read(stepSchema({ terms, caseNames }, isStudentCopy), value, 'A step');
  const { panels, prediction = null, questions, challenge = null } = given;
  if (panels.some(isMixPanel) && !panels.every(isMixPanel)) {
    throw new InputError('"panels" must be all of the mix or all of the network. Use two steps.');
  }
  if ([prediction, questions[0], challenge].filter(Boolean).length > 1) {
    throw new InputError(
      'A step has only one of prediction, questions and challenge. Use two steps.',
    );
  }
  const rightChoices = prediction?.choices.filter(({ isRight }) => isRight).length ?? 1;
  if (rightChoices !== 1 && !isStudentCopy) {
    throw new InputError('Exactly one of prediction.choices must have "right": true.');
  }
  const unvaried = situationFrom(given, { scenario: before.scenario, observation: null });
  const { situation, drawn, solution = challenge?.solution } = varied(unvaried, vary, context);
  const cases = Array.from(
    given.cases,
    ([name, json]) =>
      [name, within(`cases.${name}`, () => situationFrom(json, situation))] as const,
  );
  const chances = chancesOf(situation.scenario.settings).map(({ name }) => name);
  const solved = () =>
    within('challenge.solution', () => applyChange(situation.scenario, solution));
  return {
    ...given,
    ...situation,
    drawn: [...before.drawn, ...drawn],
    cases: new Map(cases),
    controls: read(namesFrom([...CONTROLS, ...chances]), given.controls, 'controls', 'controls'),
    ranges: new Map(
      Array.from(given.ranges, ([name, ends]) => [name, rangeOf(name, ends, situation.scenario)]),
    ),
    prediction,
    challenge: challenge && { ...challenge, solution: isStudentCopy ? null : solved() },
  };
}

function varied(start: Situation, vary: Map<string, unknown>, { variant, index }: Context) {
  let situation = start;
  let solution: unknown;
  const labels = Array.from(vary, ([name, values]) => {
    const { all, drawn } = drawAlternative(name, values, variant, index);
    // All are read, so that a faulty one stops the author and not one student.
    const results = all.map((one) =>
      within(`vary, ${one.label}`, () => situationFrom(one, situation)),
    );
    situation = results[all.indexOf(drawn)];
    solution = drawn.solution ?? solution;
    return drawn.label;
  });
  return { situation, solution, drawn: labels };
}

function situationFrom(
  { scenario, observation }: { scenario?: unknown; observation?: string[] },
  before: Situation,
): Situation {
  return {
    scenario:
      scenario === undefined
        ? before.scenario
        : within('scenario', () => applyChange(before.scenario, scenario)),
    observation: observation ? observationFrom(observation, 'observation') : before.observation,
  };
}

function rangeOf(name: string, ends: unknown[], scenario: Scenario) {
  const parameter = parameterNamed(name, scenario);
  if (parameter?.kind !== 'number') refuse('Each of ranges', 'a numeric setting', name);
  const [min, max] = ends.map((end) => Number(parseValue(parameter, end, `ranges.${name}`)));
  if (min < max) return { min, max };
  throw new InputError(`ranges.${name} must be two numbers, the lower first.`);
}
