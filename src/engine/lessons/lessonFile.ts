import * as v from 'valibot';
import { InputError } from '../errors';
import { isObject, type JsonObject } from '../files/json';
import { parseValue } from '../parameters';
import type { Scenario } from '../scenario/scenario';
import { chancesOf } from '../schemes/registry';
import { openEnvelope } from '../storage/envelope';
import { anyObject, oneOf, parts, read, readBy, refuse, within } from '../storage/schema';
import { envelopeOf } from '../storage/toJson';
import { applyChange, BEFORE_FIRST_STEP, observationFrom } from './changes';
import { parseClaim } from './claims';
import { GLOSSARY } from './glossary';
import {
  type Control,
  isMixPanel,
  type Lesson,
  type LessonStep,
  MIX_PANELS,
  NETWORK_PANELS,
  type Situation,
} from './lesson';
import { parseLine, type Vocabulary } from './markup';
import { parameterNamed, parseMeasure, SETTINGS } from './measures';

const MOST_STEPS = 60;
const MOST_ITEMS = 20;
const LONGEST_TEXT = 2000;
const CONTROLS = ['adversaries', 'edit', ...SETTINGS.keys()] as Control[];

function items<Item extends v.GenericSchema>(item: Item, least = 0, most = MOST_ITEMS) {
  const size = `from ${least} to ${most} items`;
  // The length comes first, so that a huge list is refused before its items are read.
  return v.pipe(
    v.array(v.unknown()),
    v.minLength(least, size),
    v.maxLength(most, size),
    v.array(item),
  );
}

function byName<Item extends v.GenericSchema>(item: Item) {
  const toMap = v.transform((given: JsonObject): unknown => new Map(Object.entries(given)));
  return v.pipe(v.nullish(anyObject, {}), toMap, v.map(v.string(), item));
}

function namesFrom<Name extends string>(known: readonly Name[]) {
  return v.pipe(
    v.nullish(items(oneOf(known)), []),
    v.transform((names) => [...new Set(names)]),
  );
}

const LENGTH = `from 1 to ${LONGEST_TEXT} characters`;
const WORDS = v.pipe(
  v.string(),
  v.trim(),
  v.minLength(1, LENGTH),
  v.maxLength(LONGEST_TEXT, LENGTH),
);
const SITUATION = { scenario: v.unknown(), observation: v.optional(v.array(v.string())) };

const LESSON = parts({
  title: WORDS,
  summary: v.optional(WORDS),
  sources: v.nullish(items(WORDS), []),
  terms: byName(WORDS),
  steps: items(v.unknown(), 1, MOST_STEPS),
});

/** A step's text and claims can only be read once its terms and the names of its cases are known. */
function stepSchema(vocabulary: Vocabulary) {
  const { caseNames } = vocabulary;
  const line = v.pipe(
    WORDS,
    readBy((text) => parseLine(text, vocabulary)),
  );
  const oneLine = v.pipe(
    line,
    v.transform((only) => [only]),
  );
  const paragraphs = v.lazy((given) => (Array.isArray(given) ? items(line) : oneLine));
  const explanation = v.nullish(paragraphs, []);
  const claim = v.pipe(
    WORDS,
    readBy((text) => parseClaim(text, caseNames)),
  );
  const choice = v.pipe(
    parts({ text: line, claim, right: v.optional(v.boolean(), false), feedback: line }),
    v.transform(({ right, ...rest }) => ({ ...rest, isRight: right })),
  );
  const goals = items(parts({ text: line, claim }), 1);
  return parts({
    title: WORDS,
    text: paragraphs,
    ...SITUATION,
    cases: byName(parts(SITUATION)),
    figures: v.nullish(
      items(
        v.pipe(
          WORDS,
          readBy((text) => parseMeasure(text, caseNames)),
        ),
      ),
      [],
    ),
    panels: namesFrom([...NETWORK_PANELS, ...MIX_PANELS]),
    controls: v.nullish(items(v.string()), []),
    ranges: byName(items(v.unknown(), 2, 2)),
    prediction: v.optional(parts({ question: line, choices: items(choice, 2), explanation })),
    challenge: v.optional(parts({ goals, hint: line, solution: v.unknown(), explanation })),
  });
}

/** The one way in for a lesson, whether built in, or from a file, a link or the browser's store. */
export function lessonFromJson(value: unknown): Lesson {
  const body = openEnvelope(value, 'lesson');
  const { title, summary = '', sources, ...given } = read(LESSON, body, 'A lesson');
  const terms = new Map(GLOSSARY);
  for (const [term, meaning] of given.terms) terms.set(term.toLowerCase(), meaning);
  let before = BEFORE_FIRST_STEP;
  const steps = given.steps.map((json, index) => {
    const step = within(`Step ${index + 1}`, () => stepFromJson(json, before, terms));
    before = step.scenario;
    return step;
  });
  return { title, summary, sources, steps, json: { ...envelopeOf('lesson'), ...body } };
}

export function lessonToJson(lesson: Lesson): object {
  return lesson.json;
}

function stepFromJson(value: unknown, before: Scenario, terms: Vocabulary['terms']): LessonStep {
  const named = isObject(value) && isObject(value.cases) ? Object.keys(value.cases) : [];
  const caseNames = read(items(v.string()), named, 'cases');
  const given = read(stepSchema({ terms, caseNames }), value, 'A step');
  const { panels, prediction = null, challenge = null } = given;
  if (panels.some(isMixPanel) && !panels.every(isMixPanel)) {
    throw new InputError('"panels" must be all of the mix or all of the network. Use two steps.');
  }
  if (prediction && challenge) {
    throw new InputError('A step has a prediction or a challenge, not both. Use two steps.');
  }
  if (prediction && prediction.choices.filter(({ isRight }) => isRight).length !== 1) {
    throw new InputError('Exactly one of prediction.choices must have "right": true.');
  }
  const situation = situationFrom(given, { scenario: before, observation: null });
  const cases = Array.from(
    given.cases,
    ([name, json]) =>
      [name, within(`cases.${name}`, () => situationFrom(json, situation))] as const,
  );
  const chances = chancesOf(situation.scenario.settings).map(({ name }) => name);
  const solved = (change: unknown) =>
    within('challenge.solution', () => applyChange(situation.scenario, change));
  return {
    ...given,
    ...situation,
    cases: new Map(cases),
    controls: read(namesFrom([...CONTROLS, ...chances]), given.controls, 'controls', 'controls'),
    ranges: new Map(
      Array.from(given.ranges, ([name, ends]) => [name, rangeOf(name, ends, situation.scenario)]),
    ),
    prediction,
    challenge: challenge && { ...challenge, solution: solved(challenge.solution) },
  };
}

function situationFrom(
  { scenario, observation }: { scenario: unknown; observation?: string[] },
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
