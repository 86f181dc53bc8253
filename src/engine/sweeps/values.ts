import { InputError } from '../errors';
import { roundCount } from '../mixes/trace';
import { networkNamed } from '../networks/networkNames';
import { flagName, isCounted, type NumberParameter, parseValue } from '../parameters';
import { parseAdversaries } from '../scenario/adversaries';
import { parseTyped } from '../typedNumbers';
import { identify } from './inputs';
import type { Measurement } from './measurement';
import type { Value, Variable } from './variables';

const MAX_VALUES = 50;

const tidy = (value: number) => Number(value.toPrecision(12));

/**
 * Reads a list such as 1,2,4 in which an item may be a range such as 5%..50%:5%. Between numbers,
 * a semicolon or a comma and a space always divide, and a bare comma may be part of a number.
 */
export function parseValueList(variable: Variable, text: string): Value[] {
  const { parameter } = variable;
  if (parameter.kind !== 'number') return checkValues(variable, splitList(text));
  const runs = splitList(text, /;|,\s/);
  const items = runs.flatMap((run) => splitAtCommas(variable, parameter, run, runs.length > 1));
  // Beside a fraction such as 0.5, the share 1 can only be the whole.
  const hasFraction = items.some((item) => /\.\d+$/.test(item));
  const values = items.flatMap((item) =>
    item === '1' && hasFraction ? 1 : spreadRange(parameter, item),
  );
  return checkValues(variable, values);
}

export function splitList(text: string, divider: string | RegExp = ','): string[] {
  return text.split(divider).flatMap((item) => item.trim() || []);
}

/** Such as 2,500 or 100,200,300, which may be one number or several. */
const LIKE_THOUSANDS = /^\d{1,3}(,\d{3})+$/;

function splitAtCommas(
  variable: Variable,
  parameter: NumberParameter,
  run: string,
  hasOthers: boolean,
) {
  const parts = splitList(run);
  if (parts.length < 2) return parts;
  const isValid = (items: string[]) => {
    try {
      return (
        checkValues(
          variable,
          items.flatMap((item) => spreadRange(parameter, item)),
        ).length > 0
      );
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const hasLeadingZero = /,0\d/.test(run);
  if (!hasLeadingZero && !isValid([run])) return parts;
  const canSplit = !hasLeadingZero && isValid(parts);
  const isGrouped = LIKE_THOUSANDS.test(run);
  if (canSplit && (isGrouped ? risesSteadily(parts.map(Number)) : !hasOthers)) return parts;
  if (hasOthers && (isGrouped || !canSplit)) return [run];
  const whole = parseTyped(run, true);
  const one = Number.isNaN(whole)
    ? 'Write 25,000 as 25000'
    : `Write ${writeValue(variable, whole)} for one`;
  const several = canSplit
    ? `, or "${parts.join(', ')}" for ${parts.length}`
    : ', and put a space after each comma that divides values';
  throw new InputError(`"${run}" could be one value or several. ${one}${several}.`);
}

/** As the values of an axis do, such as 50,100, and the digits of a number seldom do. */
function risesSteadily(values: number[]): boolean {
  return values.slice(1).every((value, at) => value > values[at] && value <= 10 * values[at]);
}

function spreadRange(parameter: NumberParameter, item: string): Value[] {
  const range = /^(.+?)\.\.([^:]+)(?::(.+))?$/.exec(item);
  if (!range) return [item];
  const ends = [range[1], range[2], range[3] ?? (item.includes('%') ? '1%' : '1')];
  const [from, to, step] = ends.map((end) => parseTyped(end, isCounted(parameter)));
  const isBare = (end: string) => !end.includes('%') && parseTyped(end) >= 1;
  if (item.includes('%') && ends.some(isBare)) {
    throw new InputError(`Write % after each number of "${item}", as in 5%..50%:5%.`);
  }
  if (!(step > 0 && to >= from)) {
    throw new InputError(`"${item}" must be written from..to:step, as in 0.1..0.9:0.2.`);
  }
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  refuseTooMany(count);
  return Array.from({ length: count }, (_, at) => tidy(from + at * step));
}

function refuseTooMany(count: number): void {
  if (count <= MAX_VALUES) return;
  throw new InputError(`An axis takes at most ${MAX_VALUES} values, not ${count}.`);
}

/** The values, each valid and each once. A network may be given by its name. */
export function checkValues({ name, parameter }: Variable, given: Value[]): Value[] {
  if (given.length === 0) throw new InputError(`Give at least one value for ${flagName(name)}.`);
  refuseTooMany(given.length);
  const values = given.map((value): Value => {
    if (name === 'network') return typeof value === 'object' ? value : networkNamed(String(value));
    if (name === 'adversaries') parseAdversaries(String(value));
    return parseValue(parameter, value, flagName(name));
  });
  return [...new Map(values.map((value) => [identify(value), value])).values()];
}

/** As parseValueList reads it. */
export function writeValue({ parameter }: Pick<Variable, 'parameter'>, value: Value): string {
  const isShare = parameter.kind === 'number' && parameter.unit === 'share';
  return isShare && typeof value === 'number' ? `${tidy(100 * value)}%` : String(value);
}

const SUGGESTED: Record<string, Value[]> = {
  share: [0.01, 0.025, 0.05, 0.1, 0.2],
  count: [1, 2, 3, 4, 5],
  strategy: ['degree', 'betweenness', 'random'],
  adversaries: ['degree:1%', 'random:1%'],
  scheme: ['dandelion', 'dandelion++', 'lightning'],
  pf: [0.1, 0.3, 0.5, 0.7, 0.9],
  successors: [1, 2, 4, 8],
  amount: [1, 1000, 100_000, 1_000_000],
  routes: [1, 2, 5],
  padding: [0, 50, 200, 432],
  wallets: [0, 1000, 5000, 20_000],
  sybils: [0, 1, 5, 20],
  sybilLinks: [2, 5, 10, 30],
  listening: [0.1, 0.2, 0.5, 1],
  seed: [1, 2, 3, 4, 5],
  probes: [10, 25, 50, 100],
};

export const isRounds = (name: string) => name === 'rounds' || name === 'observedRounds';

/** Values to start from when a variable becomes an axis. */
export function suggestValues(
  { name, parameter, get }: Variable,
  measurement: Measurement,
): Value[] {
  const current = get(measurement) as Value;
  // The scheme under study stays in, beside the one that it is most often held against.
  if (name === 'scheme' && !SUGGESTED[name].includes(current)) return [current, 'dandelion++'];
  if (name in SUGGESTED) return SUGGESTED[name];
  if (parameter.kind === 'choice') return Object.keys(parameter.choices);
  if (parameter.kind === 'text') return /prior$/i.test(name) ? ['uniform', 'degree'] : [current];
  if (parameter.unit === 'share') return [0, 0.1, 0.2, 0.4];
  const { trace, settings } = measurement.scenario.mix;
  const rounds = trace ? roundCount(trace.trace) : settings.rounds;
  const usual = typeof current === 'number' && current > 0 ? current : 4;
  // An attack learns most in its early rounds, and then levels off.
  const values = isRounds(name)
    ? [16, 8, 4, 2, 1].map((parts) => rounds / parts)
    : [usual / 2, usual, 2 * usual];
  const { min, max, whole } = parameter;
  const around = values.map((value) =>
    Math.min(max, Math.max(min, whole ? Math.round(value) : value)),
  );
  return [...new Set(around)];
}
