import { InputError } from '../engine/errors';
import { isObject } from '../engine/files/json';
import { flagName, type Parameter, parseValue, type ValuesOf } from '../engine/parameters';
import { describeWait, Forecast, type TimedProgress } from '../workers/forecast';
import type { JobControl, JobProgress } from '../workers/job';

/** What any call takes beside its flags. */
export interface CallOptions extends JobControl<TimedProgress> {
  /** Hears what the command line says on standard error. By default it goes to `console.warn`. */
  onWarning?: (message: string) => void;
}

/** The options of one call, which are also the flags of its command. */
export interface OptionTable {
  parameters?: Record<string, Parameter>;
  /** Options that are on or off, each with its help. */
  switches?: Record<string, string>;
  /** Options whose value the call checks itself, each with its help. */
  texts?: Record<string, string>;
  /** Options that the call checks itself. */
  others?: string[];
}

const CALL_OPTIONS = ['signal', 'onProgress', 'onWarning'];

/** The options that were given, checked as the command line checks its flags. */
export function checkOptions<Options extends object>(given: Options, table: OptionTable): Options {
  if (!isObject(given)) throw new InputError('Give the options as an object, as in { seed: 2 }.');
  const { parameters = {}, switches = {}, texts = {}, others = [] } = table;
  const known = [
    ...Object.keys({ ...parameters, ...switches, ...texts }),
    ...others,
    ...CALL_OPTIONS,
  ];
  const checked = Object.entries(given).flatMap(([name, value]) => {
    if (!known.includes(name)) throw new InputError(unknownOption(name, known));
    if (value === undefined) return [];
    if (name in switches && typeof value !== 'boolean') {
      throw new InputError(`${name} must be true or false, not ${JSON.stringify(value)}.`);
    }
    const parameter = parameters[name];
    return [[name, parameter ? parseValue(parameter, value, `--${flagName(name)}`) : value]];
  });
  return Object.fromEntries(checked);
}

function unknownOption(name: string, known: string[]): string {
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '');
  const meant = known.find((one) => letters(one) === letters(name));
  const advice = meant ? `Did you mean ${meant}?` : `Use ${known.join(', ')}.`;
  return `There is no option "${name}". ${advice}`;
}

/** Those of the options that are in the table. */
export function givenValues<Table extends Record<string, Parameter>>(
  table: Table,
  options: object,
): Partial<ValuesOf<Table>> {
  const given = Object.entries(options).filter(([name]) => Object.hasOwn(table, name));
  return Object.fromEntries(given) as Partial<ValuesOf<Table>>;
}

const CONTROL = Symbol('control');

/**
 * Only what a job takes, since a job may pass its control on to a worker. It is kept in the
 * options, so that every part of a run that has them, or a later copy, shares one forecast.
 */
export function controlOf(options: CallOptions & { [CONTROL]?: JobControl }): JobControl {
  options[CONTROL] ??= { signal: options.signal, onProgress: forecasting(options) };
  return options[CONTROL];
}

/** Options whose copies are all parts of one run. */
export function asOneRun<Options extends CallOptions>(options: Options): Options {
  controlOf(options);
  return options;
}

/** A wait is announced again once the whole run looks so many times longer, or shorter. */
const REVISED_AT = { longer: 1.5, shorter: 2.5 };
const WORTH_SAYING_SECONDS = 3;

/** Passes progress on with the time left, and warns of a long wait. */
function forecasting(options: CallOptions): (progress: JobProgress) => void {
  const forecast = new Forecast();
  let announced = 0;
  return (reported) => {
    const progress = forecast.follow(reported);
    const { secondsLeft = 0 } = progress;
    const whole = forecast.secondsSoFar + secondsLeft;
    const isNews = whole > announced * REVISED_AT.longer || whole < announced / REVISED_AT.shorter;
    if (isNews && secondsLeft > WORTH_SAYING_SECONDS) {
      warn(options, `${announced ? 'It now has' : 'This run has'} ${describeWait(secondsLeft)}.`);
      announced = whole;
    }
    options.onProgress?.(progress);
  };
}

export function warn({ onWarning }: CallOptions, message: string): void {
  if (onWarning) onWarning(message);
  else console.warn(`anonscope: ${message}`);
}
