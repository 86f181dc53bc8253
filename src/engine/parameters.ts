import { InputError } from './errors';
import { whyNotNumber } from './files/numbers';
import { formatShare } from './format';
import { isAmbiguous, parseTyped } from './typedNumbers';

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

export interface ChoiceParameter<Value extends string = string> extends Described {
  kind: 'choice';
  default: NoInfer<Value>;
  /** Each value with its label. */
  choices: Record<Value, string>;
  /** For the choices no and yes: its flag takes no value, and the library takes a boolean. */
  isSwitch?: boolean;
}

export interface TextParameter extends Described {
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

/** Checks a typed value, and asks about one that has two readings. `name` is what an error calls the parameter. */
export function parseValue<P extends Parameter>(
  parameter: P,
  given: unknown,
  name = parameter.label,
): ValueOf<P> {
  const doubt = typeof given === 'string' && doubtAbout(parameter, given.trim());
  if (doubt) throw new InputError(`${name}: "${given}" ${doubt}.`);
  return checkedValue(parameter, given, name);
}

function checkedValue<P extends Parameter>(parameter: P, given: unknown, name: string) {
  const value = acceptedValue(parameter, given);
  if (value === undefined) {
    throw new InputError(
      `${name} must be ${describeRange(parameter)}, not ${JSON.stringify(given)}.`,
    );
  }
  return value as ValueOf<P>;
}

/** Checks every stored value of a table, and fills in the defaults of those left out. */
export function parseValues<Table extends Record<string, Parameter>>(
  table: Table,
  given: Record<string, unknown>,
): ValuesOf<Table> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined) throw new InputError(`There is no setting called "${unknown}".`);
  const entries = Object.entries(table).map(([name, parameter]) => [
    name,
    checkedValue(parameter, given[name] ?? parameter.default, name),
  ]);
  return Object.fromEntries(entries);
}

function acceptedValue(parameter: Parameter, given: unknown): string | number | undefined {
  if (typeof given === 'boolean' && 'isSwitch' in parameter) return given ? 'yes' : 'no';
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  const text = String(given).trim();
  if (parameter.kind === 'text') return text;
  const word = text.toLowerCase();
  if (parameter.kind === 'choice') return Object.hasOwn(parameter.choices, word) ? word : undefined;
  if (parameter.words?.includes(word)) return word;
  const value = typeof given === 'number' ? given : parseTyped(text, isCounted(parameter));
  const fits = value >= parameter.min && value <= parameter.max;
  return fits && (!parameter.whole || Number.isInteger(value)) ? value : undefined;
}

/** Whether the parameter is a count or an amount, whose thousands the product divides by commas. */
export function isCounted({ whole, unit }: NumberParameter): boolean {
  return whole === true || unit === 'sat';
}

/** The two readings of a typed number, if both are possible. */
function doubtAbout(parameter: Parameter, text: string): string | null {
  if (parameter.kind !== 'number') return null;
  if (parameter.unit === 'share' && text === '1') return 'could be 1% or 100%. Write one of those';
  const isDoubtful = parameter.max >= 1000 && isAmbiguous(text, isCounted(parameter));
  return isDoubtful ? whyNotNumber(text) : null;
}
