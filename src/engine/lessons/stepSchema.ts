import * as v from 'valibot';
import type { JsonObject } from '../files/json';
import { anyObject, oneOf, parts, readBy, refuse } from '../storage/schema';
import { parseTyped } from '../typedNumbers';
import { type Claim, parseClaim } from './claims';
import { type Control, MIX_PANELS, NETWORK_PANELS } from './lesson';
import { type Line, parseLine, type Vocabulary } from './markup';
import { parseMeasure, SETTINGS, UNITS, type Unit, unitOf } from './measures';

export const MOST_ITEMS = 20;
const LONGEST_TEXT = 2000;
export const CONTROLS = ['adversaries', 'edit', 'rules', ...SETTINGS.keys()] as Control[];

export function items<Item extends v.GenericSchema>(item: Item, least = 0, most = MOST_ITEMS) {
  const size = `from ${least} to ${most} items`;
  // The length comes first, so that a huge list is refused before its items are read.
  return v.pipe(
    v.array(v.unknown()),
    v.minLength(least, size),
    v.maxLength(most, size),
    v.array(item),
  );
}

export function byName<Item extends v.GenericSchema>(item: Item) {
  const toMap = v.transform((given: JsonObject): unknown => new Map(Object.entries(given)));
  return v.pipe(v.nullish(anyObject, {}), toMap, v.map(v.string(), item));
}

export function namesFrom<Name extends string>(known: readonly Name[]) {
  return v.pipe(
    v.nullish(items(oneOf(known)), []),
    v.transform((names) => [...new Set(names)]),
  );
}

const LENGTH = `from 1 to ${LONGEST_TEXT} characters`;
export const WORDS = v.pipe(
  v.string(),
  v.trim(),
  v.minLength(1, LENGTH),
  v.maxLength(LONGEST_TEXT, LENGTH),
);
export const SITUATION = { scenario: v.unknown(), observation: v.optional(v.array(v.string())) };

const MARKS_WANTED = 'a number from 0 to 100';
const MARKS = v.optional(
  v.pipe(v.number(), v.minValue(0, MARKS_WANTED), v.maxValue(100, MARKS_WANTED)),
  1,
);

/** A step's text and claims can only be read once its terms and the names of its cases are known. */
export function stepSchema(vocabulary: Vocabulary, isStudentCopy: boolean) {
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
  const measure = v.pipe(
    WORDS,
    readBy((text) => parseMeasure(text, caseNames)),
  );
  /** A part that a student's copy lacks, and what then stands for it. */
  const secret = <Schema extends v.GenericSchema, None>(schema: Schema, none: None) =>
    v.lazy(() =>
      isStudentCopy
        ? v.pipe(
            v.unknown(),
            v.transform(() => none),
          )
        : schema,
    );
  const choice = v.pipe(
    parts({
      text: line,
      claim: secret(claim, [] as Claim),
      right: v.optional(v.boolean(), false),
      feedback: secret(line, [] as Line),
    }),
    v.transform(({ right, ...rest }) => ({ ...rest, isRight: right })),
  );
  const question = v.pipe(
    parts({
      text: line,
      answer: secret(measure, null),
      unit: v.optional(oneOf(UNITS), ''),
      tolerance: v.unknown(),
      explanation,
      marks: MARKS,
    }),
    readBy((given) => {
      const unit = given.answer ? unitOf(given.answer) : given.unit;
      return { ...given, unit, tolerance: toleranceFrom(given.tolerance, unit) };
    }),
  );
  const goals = items(parts({ text: line, claim }), 1);
  return parts({
    title: WORDS,
    text: paragraphs,
    ...SITUATION,
    vary: byName(v.unknown()),
    cases: byName(parts(SITUATION)),
    figures: v.nullish(items(measure), []),
    panels: namesFrom([...NETWORK_PANELS, ...MIX_PANELS]),
    controls: v.nullish(items(v.string()), []),
    ranges: byName(items(v.unknown(), 2, 2)),
    prediction: v.optional(
      parts({ question: line, choices: items(choice, 2), explanation, marks: MARKS }),
    ),
    questions: v.nullish(items(question), []),
    challenge: v.optional(
      parts({ goals, hint: line, solution: v.unknown(), explanation, marks: MARKS }),
    ),
  });
}

function toleranceFrom(given: unknown, unit: Unit): number {
  const tolerance = typeof given === 'number' ? given : parseTyped(String(given));
  // A bare 0.5 has two readings for a share, and so has "1%" for anything else.
  const isClear = tolerance === 0 || (unit === '%') === String(given).includes('%');
  if (tolerance >= 0 && isClear) return tolerance;
  const wanted = unit === '%' ? 'in points, such as "0.5%"' : 'a number, such as 0.05';
  return refuse('tolerance', wanted, given);
}
