import { ATTACK_PRESETS } from './attacks';
import { LIGHTNING_PRESETS } from './lightning';
import { MIX_PRESETS } from './mixes';
import { alone, type Preset } from './preset';
import { DANDELION_STUDIES, KNOWLEDGE_PRESETS } from './stems';

export const STUDY_GROUPS = [
  { title: 'Dandelion and Dandelion++', studies: DANDELION_STUDIES },
  { title: 'Lightning', studies: LIGHTNING_PRESETS.map(alone) },
  { title: 'Other schemes, and spies that join', studies: ATTACK_PRESETS.map(alone) },
  { title: 'What the adversary knows', studies: KNOWLEDGE_PRESETS.map(alone) },
  { title: 'Mixes', studies: MIX_PRESETS.map(alone) },
];

export const STUDIES = STUDY_GROUPS.flatMap(({ studies }) => studies);

export const PRESETS = STUDIES.flatMap(({ panels }) => panels);

/** A study's panels, or the one panel of that name. */
export function panelsNamed(name: string): Preset[] {
  const study = STUDIES.find((one) => one.name === name);
  return study?.panels ?? PRESETS.filter((one) => one.name === name);
}
