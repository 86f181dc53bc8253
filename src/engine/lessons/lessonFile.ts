import { InputError } from '../errors';
import { parseValue } from '../parameters';
import type { Scenario } from '../scenario/scenario';
import { openEnvelope } from '../storage/envelope';
import { expectRecord, expectText, expectTexts, refuse, within } from '../storage/expect';
import { applyChange, BEFORE_FIRST_STEP, observationFrom } from './changes';
import { parseClaim } from './claims';
import { GLOSSARY } from './glossary';
import {
  type Challenge,
  type Control,
  isMixPanel,
  type Lesson,
  type LessonStep,
  MIX_PANELS,
  NETWORK_PANELS,
  type Prediction,
  type Situation,
} from './lesson';
import { parseLine, type Vocabulary } from './markup';
import { parseMeasure, SETTINGS } from './measures';

const VERSION = 1;
const MOST_STEPS = 60;
const MOST_ITEMS = 20;
const LONGEST_TEXT = 2000;
const STEP_KEYS = [
  'title',
  'text',
  'scenario',
  'observation',
  'cases',
  'figures',
  'panels',
  'controls',
  'ranges',
  'prediction',
  'challenge',
];
const CONTROLS = ['adversaries', 'edit', ...SETTINGS.keys()] as Control[];

/** The one way in for a lesson, whether built in, or from a file, a link or the browser's store. */
export function lessonFromJson(value: unknown): Lesson {
  const body = openEnvelope(value, 'lesson', VERSION);
  expectRecord(body, 'A lesson', ['title', 'summary', 'sources', 'terms', 'steps']);
  const terms = new Map(GLOSSARY);
  for (const [term, meaning] of Object.entries(expectRecord(body.terms ?? {}, 'terms'))) {
    terms.set(term.toLowerCase(), words(meaning, `terms.${term}`));
  }
  const title = words(body.title, 'title');
  let before = BEFORE_FIRST_STEP;
  const steps = items(body.steps, 'steps', 1, MOST_STEPS).map((json, index) => {
    const step = within(`Step ${index + 1}`, () => stepFromJson(json, before, terms));
    before = step.scenario;
    return step;
  });
  return {
    title,
    summary: body.summary === undefined ? '' : words(body.summary, 'summary'),
    sources: items(body.sources ?? [], 'sources').map((source) => words(source, 'Each source')),
    steps,
    json: { anonscope: 'lesson', version: VERSION, ...body },
  };
}

export function lessonToJson(lesson: Lesson): object {
  return lesson.json;
}

function stepFromJson(value: unknown, before: Scenario, terms: Vocabulary['terms']): LessonStep {
  const given = expectRecord(value, 'A step', STEP_KEYS);
  const situation = situationFrom(given, { scenario: before, observation: null });
  const named = Object.entries(expectRecord(given.cases ?? {}, 'cases'));
  items(named, 'cases');
  const cases = new Map(
    named.map(([name, json]) => {
      const parts = expectRecord(json, `cases.${name}`, ['scenario', 'observation']);
      return [name, within(`cases.${name}`, () => situationFrom(parts, situation))];
    }),
  );
  const vocabulary = { terms, caseNames: [...cases.keys()] };
  const panels = namesFrom(given.panels, 'panels', [...NETWORK_PANELS, ...MIX_PANELS]);
  if (panels.some(isMixPanel) && !panels.every(isMixPanel)) {
    throw new InputError('"panels" must be all of the mix or all of the network. Use two steps.');
  }
  if (given.prediction !== undefined && given.challenge !== undefined) {
    throw new InputError('A step has a prediction or a challenge, not both. Use two steps.');
  }
  return {
    ...situation,
    title: words(given.title, 'title'),
    text: paragraphs(given.text, 'text', vocabulary),
    cases,
    figures: items(given.figures ?? [], 'figures').map((figure) =>
      within('figures', () => parseMeasure(words(figure, 'Each'), vocabulary.caseNames)),
    ),
    panels,
    controls: namesFrom(given.controls, 'controls', CONTROLS),
    ranges: rangesFrom(given.ranges ?? {}),
    prediction:
      given.prediction === undefined ? null : predictionFrom(given.prediction, vocabulary),
    challenge:
      given.challenge === undefined
        ? null
        : challengeFrom(given.challenge, situation.scenario, vocabulary),
  };
}

function situationFrom({ scenario, observation }: Record<string, unknown>, before: Situation) {
  return {
    scenario:
      scenario === undefined
        ? before.scenario
        : within('scenario', () => applyChange(before.scenario, scenario)),
    observation:
      observation === undefined
        ? before.observation
        : observationFrom(expectTexts(observation, 'observation'), 'observation'),
  };
}

function rangesFrom(value: unknown): LessonStep['ranges'] {
  const ranges = Object.entries(expectRecord(value, 'ranges')).map(([name, ends]) => {
    const parameter = SETTINGS.get(name);
    if (parameter?.kind !== 'number') return refuse('Each of ranges', 'a numeric setting', name);
    const place = `ranges.${name}`;
    const [min, max] = items(ends, place, 2, 2).map((end) =>
      Number(parseValue(parameter, end, place)),
    );
    if (min < max) return [name, { min, max }] as const;
    throw new InputError(`${place} must be two numbers, the lower first.`);
  });
  return new Map(ranges);
}

function predictionFrom(value: unknown, vocabulary: Vocabulary): Prediction {
  const given = expectRecord(value, 'prediction', ['question', 'choices', 'explanation']);
  const choices = items(given.choices, 'prediction.choices', 2).map((json, index) => {
    const place = `prediction.choices[${index}]`;
    const {
      text,
      claim,
      right = false,
      feedback,
    } = expectRecord(json, place, ['text', 'claim', 'right', 'feedback']);
    if (typeof right !== 'boolean') refuse(`${place}.right`, 'true or false', right);
    return {
      text: line(text, `${place}.text`, vocabulary),
      feedback: line(feedback, `${place}.feedback`, vocabulary),
      isRight: right,
      claim: claimFrom(claim, `${place}.claim`, vocabulary),
    };
  });
  if (choices.filter(({ isRight }) => isRight).length !== 1) {
    throw new InputError('Exactly one of prediction.choices must have "right": true.');
  }
  return {
    question: line(given.question, 'prediction.question', vocabulary),
    choices,
    explanation: paragraphs(given.explanation ?? [], 'prediction.explanation', vocabulary),
  };
}

function challengeFrom(value: unknown, start: Scenario, vocabulary: Vocabulary): Challenge {
  const given = expectRecord(value, 'challenge', ['goals', 'hint', 'solution', 'explanation']);
  return {
    goals: items(given.goals, 'challenge.goals', 1).map((json, index) => {
      const place = `challenge.goals[${index}]`;
      const { text, claim } = expectRecord(json, place, ['text', 'claim']);
      return {
        text: line(text, `${place}.text`, vocabulary),
        claim: claimFrom(claim, `${place}.claim`, vocabulary),
      };
    }),
    hint: line(given.hint, 'challenge.hint', vocabulary),
    solution: within('challenge.solution', () => applyChange(start, given.solution)),
    explanation: paragraphs(given.explanation ?? [], 'challenge.explanation', vocabulary),
  };
}

function items(value: unknown, place: string, least = 0, most = MOST_ITEMS): unknown[] {
  if (!Array.isArray(value)) return refuse(place, 'a list', value);
  if (value.length >= least && value.length <= most) return value;
  throw new InputError(`${place} must have from ${least} to ${most} items, not ${value.length}.`);
}

function namesFrom<Name extends string>(value: unknown, place: string, known: readonly Name[]) {
  return [...new Set(items(value ?? [], place))].map(
    (given) =>
      known.find((name) => name === given) ??
      refuse(`Each of ${place}`, `one of ${known.join(', ')}`, given),
  );
}

function words(value: unknown, place: string): string {
  const text = expectText(value, place).trim();
  if (text !== '' && text.length <= LONGEST_TEXT) return text;
  throw new InputError(
    `${place} must have from 1 to ${LONGEST_TEXT} characters, not ${text.length}.`,
  );
}

function line(value: unknown, place: string, vocabulary: Vocabulary) {
  const text = words(value, place);
  return within(place, () => parseLine(text, vocabulary));
}

function paragraphs(value: unknown, place: string, vocabulary: Vocabulary) {
  if (!Array.isArray(value)) return [line(value, place, vocabulary)];
  return items(value, place).map((text, index) => line(text, `${place}[${index}]`, vocabulary));
}

function claimFrom(value: unknown, place: string, { caseNames }: Vocabulary) {
  const text = words(value, place);
  return within(place, () => parseClaim(text, caseNames));
}
