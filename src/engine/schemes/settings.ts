import { COMMON_PARAMETERS } from '../model/commonSettings';
import { SYBIL_PARAMETERS } from '../model/sybilSettings';
import { choiceParameter, defaultsOf, type ValuesOf } from '../parameters';
import type { RuleSettings } from '../rules/ruleFile';
import { crowds } from './crowds/declaration';
import { diffusion } from './diffusion/declaration';
import { lightning } from './lightning/declaration';
import { LIGHTNING_PARAMETERS } from './lightning/parameters';
import { clover, ownRules } from './relay/declaration';
import { bip156, dandelion, dandelionPlusPlus, grin, monero } from './stem/declaration';
import { STEM_PARAMETERS } from './stem/parameters';

export const BUILT_IN_SCHEMES = {
  lightning,
  dandelion,
  'dandelion++': dandelionPlusPlus,
  bip156,
  monero,
  grin,
  clover,
  diffusion,
  crowds,
  rules: ownRules,
};

const labels = Object.entries(BUILT_IN_SCHEMES).map(([name, { label }]) => [name, label]);

export const PARAMETERS = {
  scheme: choiceParameter({
    label: 'Scheme',
    help: 'How a transaction finds its way.',
    default: 'lightning',
    choices: Object.fromEntries(labels) as Record<keyof typeof BUILT_IN_SCHEMES, string>,
  }),
  ...COMMON_PARAMETERS,
  ...STEM_PARAMETERS,
  ...LIGHTNING_PARAMETERS,
  ...SYBIL_PARAMETERS,
};

/** The settings of the table. A rule file brings others of its own. */
export type TableSettings = ValuesOf<typeof PARAMETERS>;
export type Settings = TableSettings & RuleSettings;
export type SettingName = keyof TableSettings;
export type SchemeName = Settings['scheme'];

export const DEFAULT_SETTINGS: Settings = defaultsOf(PARAMETERS);
