import { latestPer } from '../memo';
import type { Scheme } from '../model/scheme';
import { type NumberParameter, numberParameter } from '../parameters';
import {
  type ChanceName,
  chanceName,
  isChanceName,
  parameterValue,
  type RuleFile,
  withValues,
} from '../rules/ruleFile';
import { schemeFrom } from './relay/declaration';
import {
  BUILT_IN_SCHEMES,
  DEFAULT_SETTINGS,
  type SchemeName,
  type Settings,
  type TableSettings,
} from './settings';

interface CustomSettings extends Settings {
  /** A scheme given as code. It cannot be stored or sent to a worker. */
  custom?: Scheme<TableSettings>;
}

/** Equal rule files give the same scheme, so that a worker's model outlives the copy that it was sent. */
const latestFromFiles = latestPer<object, Scheme<TableSettings>>(8);

/** The one way from settings to their scheme. */
export function schemeOf(settings: CustomSettings): Scheme<TableSettings> {
  const file = ownRulesOf(settings);
  if (file) return latestFromFiles(BUILT_IN_SCHEMES, file, () => schemeFrom(file));
  return BUILT_IN_SCHEMES[settings.scheme] ?? settings.custom;
}

/** The user's rule file, if it is the scheme. It stays in the settings while another is tried. */
export function ownRulesOf({ scheme, schemeFile }: Settings): RuleFile | undefined {
  return scheme === 'rules' ? schemeFile : undefined;
}

/** Whether the settings ask for the user's own rules, and hold none. */
export function lacksRules({ scheme, schemeFile }: Settings): boolean {
  return scheme === 'rules' && !schemeFile;
}

/** The file as the scheme, with its parameters at their defaults. */
export function withSchemeFile(settings: Settings, schemeFile: RuleFile): Settings {
  return { ...withoutChances(settings), scheme: 'rules', schemeFile };
}

/** The user's rules keep their own values, apart from those of a built-in file's parameters of the same names. */
export function withScheme(settings: Settings, scheme: SchemeName): Settings {
  if ((scheme === 'rules') === (settings.scheme === 'rules')) return { ...settings, scheme };
  const own = ownRulesOf(settings);
  return {
    ...withoutChances(settings),
    scheme,
    ...(own && { schemeFile: withValues(own, settings) }),
  };
}

export function withoutChances(settings: Settings): Settings {
  return Object.fromEntries(
    Object.entries(settings).filter(([name]) => !isChanceName(name)),
  ) as Settings;
}

/** Its name is none that a stored scenario may hold. */
export function withCustomScheme(
  settings: Settings,
  custom: Scheme<TableSettings>,
): CustomSettings {
  return { ...settings, scheme: 'code' as SchemeName, custom };
}

/** A parameter of the scheme's rules. `key` is its name in the file, and `name` that of its setting. */
export interface Chance {
  key: string;
  name: ChanceName;
  parameter: NumberParameter<never>;
  value: number;
}

export function chancesOf(settings: Settings): Chance[] {
  const { rules } = schemeOf(settings);
  if (!rules?.parameters) return [];
  return Object.entries(rules.parameters).map(([key, given]) => ({
    key,
    name: chanceName(key),
    parameter: numberParameter({
      label: given.label || key,
      help: given.help || `The chance called ${key} in the rules.`,
      default: given.default,
      min: 0,
      max: 1,
      step: 0.01,
    }),
    value: parameterValue(rules, key, settings),
  }));
}

export const FEATURED_SCHEMES = (Object.keys(BUILT_IN_SCHEMES) as SchemeName[]).filter(
  (name) => BUILT_IN_SCHEMES[name].isFeatured,
);

/**
 * Settings that say which edges are usable, and whose routes give betweenness: the scheme's own,
 * or else fewest hops over the edges that can carry 1 sat.
 */
export function routingOf(settings: Settings): Settings {
  const { cost, amount, about } = settings;
  const { sourceRouted } = schemeOf(settings).capabilities;
  const routing = sourceRouted ? { cost, amount, about } : { cost: 'hops' as const, amount: 1 };
  return { ...DEFAULT_SETTINGS, scheme: 'lightning', ...routing };
}
