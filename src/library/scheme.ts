import { InputError } from '../engine/errors';
import { isObject } from '../engine/files/json';
import { quoted } from '../engine/files/text';
import type { CodedScheme, PathFunction } from '../engine/model/pathFunction';
import { numberParameter, parseValue } from '../engine/parameters';
import { exampleNamed } from '../engine/rules/examples';
import { describeMistake, mistakesIn, refuseFatalMistakes } from '../engine/rules/mistakes';
import { chanceName, type RuleFile } from '../engine/rules/ruleFile';
import { schemeFromCode } from '../engine/schemes/mechanics';
import {
  chancesOf,
  schemeOf,
  withCustomScheme,
  withScheme,
  withSchemeFile,
} from '../engine/schemes/registry';
import type { SchemeName, Settings } from '../engine/schemes/settings';
import { readRuleFile, ruleFileFromJson } from '../engine/storage/ruleFile';
import { within } from '../engine/storage/schema';
import { type FileSource, readFiles } from './files';
import { type CallOptions, warn } from './options';

export interface SchemeOptions {
  /** A built-in scheme's name, or a function that draws one transaction's path. */
  scheme?: SchemeName | PathFunction | CodedScheme;
  /** A rule file, what it holds, or the name of an example. */
  schemeFile?: FileSource | object;
  /** Values for the parameters of the rules, as in { p: 0.3 }. */
  set?: Record<string, number | string>;
}

export const SCHEME_OPTIONS = ['schemeFile', 'set'];

const RUNS = numberParameter({
  label: 'runs',
  help: 'Transactions of each sender that the adversary learns from.',
  default: 1000,
  min: 10,
  max: 10_000_000,
  whole: true,
});

export function isCode(scheme: unknown): scheme is PathFunction | CodedScheme {
  return typeof scheme === 'function' || (isObject(scheme) && typeof scheme.path === 'function');
}

/** The settings with the scheme that the options ask for. A named scheme wins over a rule file. */
export async function applyScheme(
  before: Settings,
  options: SchemeOptions & CallOptions,
): Promise<Settings> {
  const { scheme, schemeFile, set = {} } = options;
  let settings =
    schemeFile === undefined
      ? before
      : withSchemeFile(before, await rulesFrom(schemeFile, options));
  if (isCode(scheme)) settings = withCustomScheme(settings, schemeFromCode(codeFrom(scheme)));
  else if (scheme) settings = withScheme(settings, scheme);
  const { rules } = schemeOf(settings);
  settings = { ...settings, ...chancesFrom(set, settings) };
  // Rules that the options leave alone are judged by the analysis.
  if (!rules || !(schemeFile || options.set)) return settings;
  within(rules.name, () => refuseFatalMistakes(rules, settings));
  for (const mistake of mistakesIn(rules, settings))
    warn(options, `${rules.name}: ${describeMistake(mistake)}`);
  return settings;
}

/** The options of a second run. What belongs to the first one's scheme goes if that is replaced. */
export function withChanges<Options extends SchemeOptions>(
  first: Options,
  changes: NoInfer<Partial<Options>>,
): Options {
  if (!changes.scheme && !changes.schemeFile) {
    return {
      ...first,
      ...changes,
      set: (first.set || changes.set) && { ...first.set, ...changes.set },
    };
  }
  return { ...first, scheme: undefined, set: undefined, ...changes };
}

async function rulesFrom(given: FileSource | object, options: CallOptions): Promise<RuleFile> {
  const isContent = isObject(given) && !(given instanceof Blob) && !('bytes' in given);
  if (isContent) return within('schemeFile', () => ruleFileFromJson(given));
  const example = exampleNamed(given);
  // A file of an example's name comes first.
  const [file] = await readFiles(given as FileSource).catch((error) =>
    example ? [] : Promise.reject(error),
  );
  return example && !file ? example : readRuleFile(file, (message) => warn(options, message));
}

function codeFrom(scheme: PathFunction | CodedScheme): CodedScheme {
  if (typeof scheme === 'function')
    return { path: scheme, name: scheme.name === 'scheme' ? '' : scheme.name };
  const { path, name, runs } = scheme;
  return {
    path,
    name: name && String(name),
    runs: runs === undefined ? runs : Number(parseValue(RUNS, runs)),
  };
}

function chancesFrom(given: unknown, settings: Settings) {
  if (!isObject(given)) throw new InputError('Give set as an object, as in set: { p: 0.3 }.');
  const chances = chancesOf(settings);
  const entries = Object.entries(given).map(([name, value]) => {
    const chance = chances.find((one) => one.key === name);
    if (chance) return [chanceName(name), parseValue(chance.parameter, value, `--set ${name}`)];
    const { label, rules } = schemeOf(settings);
    if (!rules) {
      throw new InputError(
        `--set is for the parameters of a rule file, and ${label} is none. Its settings have flags of their own.`,
      );
    }
    const known = chances.map(({ key }) => key).join(', ');
    throw new InputError(
      `${label} has no parameter called ${quoted(name)}${known && `, only ${known}`}.`,
    );
  });
  return Object.fromEntries(entries);
}
