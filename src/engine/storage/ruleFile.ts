import * as v from 'valibot';
import { InputError } from '../errors';
import { textOf } from '../files/decode';
import { type JsonObject, parseRoundedJson, repeatedKeys } from '../files/json';
import type { InputFile } from '../files/unpack';
import { PARAMETER_NAME, RULE_LIMITS, type RuleFile, SOURCES, TARGETS } from '../rules/ruleFile';
import { openEnvelope } from './envelope';
import { anyObject, oneOf, parts, read, readBy, within } from './schema';
import { envelopeOf } from './toJson';

const MOST_BYTES = 2 ** 20;
const MOST_HELP_LENGTH = 500;

const line = (most: number) =>
  v.pipe(
    v.string(),
    v.maxLength(most, `at most ${most} characters`),
    v.transform((text) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim()),
  );
const NAME = v.pipe(line(RULE_LIMITS.nameLength), v.nonEmpty('at least one character'));
/** A hop counter's phases are easily typed without quotes. */
const PHASE = v.pipe(
  v.unknown(),
  v.transform((given) => (Number.isInteger(given) ? String(given) : given)),
  NAME,
);

/** The length is checked first, so that a huge list is not walked. */
const listOf = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.pipe(
    v.custom<unknown[]>(Array.isArray, 'a list'),
    v.maxLength(most, `at most ${most} entries`),
    v.array(item),
  );

const CHANCE_WANTED = "a number from 0 to 1, or a parameter's name";
const MOVE = parts({
  chance: v.optional(v.union([v.pipe(v.number(), v.finite(CHANCE_WANTED)), NAME], CHANCE_WANTED)),
  to: oneOf(TARGETS),
  back: v.optional(v.boolean()),
  phase: v.optional(PHASE),
});

const RULE = parts({
  from: v.optional(oneOf(SOURCES)),
  phase: v.optional(PHASE),
  moves: listOf(MOVE, RULE_LIMITS.moves),
});

export const CHANCE = v.pipe(
  v.number('a number from 0 to 1'),
  v.check((value) => value >= 0 && value <= 1, 'a number from 0 to 1'),
);

const PARAMETER = parts({
  default: CHANCE,
  label: v.optional(line(RULE_LIMITS.nameLength)),
  help: v.optional(line(MOST_HELP_LENGTH)),
});

function parametersFrom(given: JsonObject) {
  const names = Object.keys(given);
  if (names.length > RULE_LIMITS.parameters) {
    throw new InputError(`There are ${names.length}, and the limit is ${RULE_LIMITS.parameters}.`);
  }
  const name = v.pipe(
    v.string(),
    v.regex(PARAMETER_NAME, 'one short word that starts with a letter'),
  );
  return Object.fromEntries(
    names.map((key) => [read(name, key, 'A name'), read(PARAMETER, given[key], key, key)]),
  );
}

const BODY = parts({
  name: v.optional(NAME, 'Unnamed scheme'),
  description: v.optional(line(MOST_HELP_LENGTH)),
  visible: v.optional(v.boolean()),
  parameters: v.optional(v.pipe(anyObject, readBy(parametersFrom))),
  rules: listOf(RULE, RULE_LIMITS.rules),
});

/**
 * Checks the form alone, so that a draft with mistakes can be stored and opened again. `mistakesIn`
 * judges the sense, and no analysis runs on a fatal mistake.
 */
export function ruleFileFromJson(value: unknown): RuleFile {
  const body = read(BODY, openEnvelope(value, 'scheme'), 'A scheme');
  // The round trip drops the parts that were left out.
  return JSON.parse(JSON.stringify({ ...envelopeOf('scheme'), ...body }));
}

export function refuseLargeRuleFile(byteCount: number, name: string): void {
  if (byteCount > MOST_BYTES)
    throw new InputError(`${name} is over 1 MB, which is too large for a rule file.`);
}

export function readRuleFile(
  { name, bytes }: InputFile,
  warn?: (message: string) => void,
): RuleFile {
  refuseLargeRuleFile(bytes.length, name);
  const text = textOf(bytes);
  const value = parseRoundedJson(text, name);
  for (const message of repeatedKeys(text, name)) warn?.(message);
  return within(name, () => ruleFileFromJson(value));
}

/** A rule to a line. */
export function ruleFileText({ rules, ...head }: RuleFile): string {
  const lines = rules.map((rule) => `\n    ${JSON.stringify(rule)}`);
  return `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "rules": [${lines.join(',')}\n  ]\n}\n`;
}
