import type { Scheme } from '../model/scheme';
import { crowds } from './crowds/crowds';
import { diffusion } from './diffusion/diffusion';
import { lightning } from './lightning/lightning';
import type { SchemeName, Settings } from './settings';
import { bip156, dandelion, dandelionPlusPlus, grin, monero } from './stem/stems';

export const SCHEMES: Record<SchemeName, Scheme<Settings>> = {
  lightning,
  dandelion,
  'dandelion++': dandelionPlusPlus,
  bip156,
  monero,
  grin,
  diffusion,
  crowds,
};
