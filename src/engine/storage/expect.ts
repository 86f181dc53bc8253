import { InputError } from '../errors';
import { isObject } from '../files/json';
import { quoted } from '../files/text';

/** `place` is the path to the value, such as network.topology.source[3]. */
export function refuse(place: string, wanted: string, given: unknown): never {
  if (given === undefined) throw new InputError(`${place} is missing. It must be ${wanted}.`);
  const shown = typeof given === 'number' || typeof given === 'boolean' ? given : quoted(given);
  throw new InputError(`${place} must be ${wanted}, not ${given === null ? 'null' : shown}.`);
}

/** With `keys`, any other key is refused, since a misspelt one would be silently ignored. */
export function expectRecord(value: unknown, place: string, keys?: readonly string[]) {
  if (!isObject(value)) return refuse(place, 'an object', value);
  const stray = keys && Object.keys(value).find((key) => !keys.includes(key));
  if (keys && stray !== undefined) {
    throw new InputError(`${place} has no part called ${quoted(stray)}, only ${keys.join(', ')}.`);
  }
  return value;
}

export function expectText(value: unknown, place: string): string {
  return typeof value === 'string' ? value : refuse(place, 'text in quotes', value);
}

export function expectTexts(value: unknown, place: string): string[] {
  if (!Array.isArray(value)) return refuse(place, 'a list', value);
  return Array.from(value, (item, index) => expectText(item, `${place}[${index}]`));
}

/** Runs a check whose messages do not say where the value came from, and says it. */
export function within<Value>(place: string, check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
