import * as v from 'valibot';
import { InputError } from '../errors';
import { isObject, type JsonObject } from '../files/json';
import { quoted } from '../files/text';
import { type Parameter, parseValues } from '../parameters';

// A schema's message says only what is wanted, such as "a whole number". `read` makes the sentence.

const WANTED: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
};

/** The checked value. `name` is what an error calls the whole, and `prefix` leads to its parts. */
export function read<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  name: string,
  prefix = '',
): v.InferOutput<Schema> {
  const message = ({ type, expected }: v.BaseIssue<unknown>) => WANTED[type] ?? String(expected);
  const result = v.safeParse(schema, value, { abortEarly: true, message });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const steps = (issue.path ?? []).map(({ key }) =>
    typeof key === 'number' ? `[${key}]` : `.${key}`,
  );
  const placeOf = (path: string[]) =>
    path.length > 0 ? (prefix + path.join('')).replace(/^\./, '') : name;
  if (issue.type === 'strict_object') {
    const owner = placeOf(steps.slice(0, -1));
    throw new InputError(
      `${owner} has no part called ${quoted(issue.input)}, only ${issue.message}.`,
    );
  }
  const place = placeOf(steps);
  if (issue.type === 'raw_transform') throw new InputError(`${place}: ${issue.message}`);
  if (!issue.type.endsWith('_length')) refuse(place, issue.message, issue.input);
  throw new InputError(`${place} must have ${issue.message}, not ${issue.received}.`);
}

/** `place` is the path to the value, such as network.topology.source[3]. */
export function refuse(place: string, wanted: string, given: unknown): never {
  if (given === undefined) throw new InputError(`${place} is missing. It must be ${wanted}.`);
  const shown = typeof given === 'number' || typeof given === 'boolean' ? given : quoted(given);
  throw new InputError(`${place} must be ${wanted}, not ${given === null ? 'null' : shown}.`);
}

export const anyObject = v.custom<JsonObject>(isObject, 'an object');

/** An object with these parts and no other, since a misspelt one would be silently ignored. */
export function parts<Entries extends v.ObjectEntries>(entries: Entries) {
  const names = Object.keys(entries);
  // With every name present, a missing part fails its own schema, which knows what is wanted.
  const absent = Object.fromEntries(names.map((name) => [name, undefined]));
  return v.pipe(
    anyObject,
    v.transform((given): unknown => ({ ...absent, ...given })),
    v.strictObject(entries, names.join(', ')),
  );
}

export function oneOf<const Word extends string>(words: readonly Word[]) {
  return v.picklist(words, `one of ${words.join(', ')}`);
}

/** A step that hands the value to a reader of our own, and puts the place before its errors. */
export function readBy<Given, Value>(reader: (given: Given) => Value) {
  return v.rawTransform<Given, Value>(({ dataset, addIssue, NEVER }) => {
    try {
      return reader(dataset.value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      addIssue({ message: error.message });
      return NEVER;
    }
  });
}

/** Runs a check whose messages do not say where the value came from, and says it. */
export function within<Value>(place: string, check: () => Value): Value {
  return read(v.pipe(v.unknown(), readBy(check)), null, place);
}

/** The values of a table of parameters, with the default of each that is left out. */
export function settingsOf<Table extends Record<string, Parameter>>(table: Table) {
  return v.pipe(
    v.nullish(anyObject, {}),
    readBy((given) => parseValues(table, given)),
  );
}
