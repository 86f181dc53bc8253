import type { Mechanics } from '../model/scheme';
import { crowds } from './crowds/crowds';
import { diffusion } from './diffusion/diffusion';
import { lightning } from './lightning/lightning';
import { schemeOf } from './registry';
import { relay } from './relay/relay';
import type { Settings } from './settings';
import { line, stem } from './stem/stems';

export { schemeFromCode } from './coded/coded';
export { peersOf } from './diffusion/flood';
export { type CostedGraph, turned } from './lightning/core';
export { arcCosts } from './lightning/costs/arcCosts';
export { betweenness } from './lightning/lightning';

const BUILT_IN: Record<string, Mechanics<Settings>> = {
  lightning,
  line,
  stem,
  diffusion,
  crowds,
  relay,
};

/** The scheme's mechanics, and the settings to give them. Importing this loads every kernel. */
export function mechanicsOf(given: Settings) {
  const scheme = schemeOf(given);
  const { mechanics } = scheme;
  return {
    mechanics: typeof mechanics === 'string' ? BUILT_IN[mechanics] : mechanics,
    settings: { ...given, ...scheme.constants?.(given) },
  };
}
