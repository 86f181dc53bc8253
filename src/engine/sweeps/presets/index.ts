import { LIGHTNING_PRESETS } from './lightning';
import { MIX_PRESETS } from './mixes';
import { DANDELION_PRESETS, KNOWLEDGE_PRESETS } from './stems';

export const PRESET_GROUPS = [
  { title: 'Dandelion and Dandelion++', presets: DANDELION_PRESETS },
  { title: 'Lightning', presets: LIGHTNING_PRESETS },
  { title: 'What the adversary knows', presets: KNOWLEDGE_PRESETS },
  { title: 'Mixes', presets: MIX_PRESETS },
];

export const PRESETS = PRESET_GROUPS.flatMap(({ presets }) => presets);
