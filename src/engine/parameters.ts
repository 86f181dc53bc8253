import { InputError } from './errors';
import { formatShare } from './format';

interface Described {
  label: string;
  help: string;
  /** Folded away in the page until asked for. */
  advanced?: boolean;
}

export interface NumberParameter<Word extends string = string> extends Described {
  kind: 'number';
  default: number | NoInfer<Word>;
  min: number;
  max: number;
  /** The slider's step. Without one, the page shows a plain field. */
  step?: number;
  whole?: boolean;
  /** 'share' is stored as 0 to 1 and shown as a percentage. */
  unit?: string;
  /** Words accepted in place of a number, such as 'all'. */
  words?: readonly Word[];
}

interface ChoiceParameter<Value extends string = string> extends Described {
  kind: 'choice';
  default: NoInfer<Value>;
  /** Each value with its label. */
  choices: Record<Value, string>;
}

interface TextParameter extends Described {
  kind: 'text';
  default: string;
}

/** One description feeds the form, the flag, stored scenarios and sweep axes. */
export type Parameter = NumberParameter | ChoiceParameter | TextParameter;

export type ValueOf<P> = P extends { choices: infer Choices }
  ? keyof Choices & string
  : P extends NumberParameter<infer Word>
    ? number | Word
    : string;

export type ValuesOf<Table> = { [Name in keyof Table]: ValueOf<Table[Name]> };

export function numberParameter<const Word extends string = never>(
  description: Omit<NumberParameter<Word>, 'kind'>,
): NumberParameter<Word> {
  return { kind: 'number', ...description };
}

export function choiceParameter<const Value extends string>(
  description: Omit<ChoiceParameter<Value>, 'kind'>,
): ChoiceParameter<Value> {
  return { kind: 'choice', ...description };
}

export function textParameter(description: Omit<TextParameter, 'kind'>): TextParameter {
  return { kind: 'text', ...description };
}

export function defaultsOf<Table extends Record<string, Parameter>>(table: Table): ValuesOf<Table> {
  const entries = Object.entries(table).map(([name, parameter]) => [name, parameter.default]);
  return Object.fromEntries(entries);
}

/** maxHops is spelt max-hops on the command line. */
export function flagName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** What the parameter accepts, in words. */
export function describeRange(parameter: Parameter): string {
  if (parameter.kind === 'text') return 'a name';
  if (parameter.kind === 'choice') return `one of ${Object.keys(parameter.choices).join(', ')}`;
  const { whole, min, max, unit, words = [] } = parameter;
  const range =
    unit === 'share'
      ? `a share from ${formatShare(min)} to ${formatShare(max)}`
      : `a ${whole ? 'whole ' : ''}number from ${min} to ${max.toLocaleString('en')}`;
  return [range, ...words].join(', or ');
}

/** Checks a stored or typed value. `name` is what an error calls the parameter. */
export function parseValue<P extends Parameter>(
  parameter: P,
  given: unknown,
  name = parameter.label,
): ValueOf<P> {
  const value = acceptedValue(parameter, given);
  if (value === undefined) {
    throw new InputError(
      `${name} must be ${describeRange(parameter)}, not ${JSON.stringify(given)}.`,
    );
  }
  return value as ValueOf<P>;
}

/** Checks every value of a table, and fills in the defaults of those left out. */
export function parseValues<Table extends Record<string, Parameter>>(
  table: Table,
  given: Record<string, unknown>,
): ValuesOf<Table> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined) throw new InputError(`There is no setting called "${unknown}".`);
  const entries = Object.entries(table).map(([name, parameter]) => [
    name,
    parseValue(parameter, given[name] ?? parameter.default, name),
  ]);
  return Object.fromEntries(entries);
}

function acceptedValue(parameter: Parameter, given: unknown): string | number | undefined {
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  const text = String(given).trim();
  if (parameter.kind === 'text') return text;
  const word = text.toLowerCase();
  if (parameter.kind === 'choice') return Object.hasOwn(parameter.choices, word) ? word : undefined;
  if (parameter.words?.includes(word)) return word;
  const value = parseNumber(text);
  const fits = value >= parameter.min && value <= parameter.max;
  return fits && (!parameter.whole || Number.isInteger(value)) ? value : undefined;
}

/** Reads 12, 0.5, 1e6, 25,000 or 2.5%; anything else is NaN. */
export function parseNumber(text: string): number {
  const plain = /^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text;
  const match = /^([-+]?(?:\d+\.?\d*|\.\d+))(e[-+]?\d+|\s*%)?$/i.exec(plain);
  if (!match) return Number.NaN;
  // Shifting the exponent keeps 1.1% exactly 0.011, which dividing by 100 does not.
  return Number(plain.endsWith('%') ? `${match[1]}e-2` : plain);
}
