import { COMMON_PARAMETERS } from '../model/commonSettings';
import { choiceParameter, defaultsOf, type ValuesOf } from '../parameters';
import { LIGHTNING_PARAMETERS } from './lightning/parameters';
import { STEM_PARAMETERS } from './stem/parameters';

export const PARAMETERS = {
  scheme: choiceParameter({
    label: 'Scheme',
    help: 'How a transaction finds its way.',
    default: 'lightning',
    choices: {
      lightning: 'Lightning',
      dandelion: 'Dandelion',
      'dandelion++': 'Dandelion++',
      bip156: 'BIP 156',
      monero: 'Monero',
      grin: 'Grin',
      diffusion: 'Diffusion',
      crowds: 'Crowds',
    },
  }),
  ...COMMON_PARAMETERS,
  ...STEM_PARAMETERS,
  ...LIGHTNING_PARAMETERS,
};

export type Settings = ValuesOf<typeof PARAMETERS>;
export type SettingName = keyof Settings;
export type SchemeName = Settings['scheme'];

export const DEFAULT_SETTINGS: Settings = defaultsOf(PARAMETERS);
