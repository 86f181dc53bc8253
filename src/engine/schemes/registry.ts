import type { Scheme } from '../model/scheme';
import { BUILT_IN_SCHEMES, DEFAULT_SETTINGS, type SchemeName, type Settings } from './settings';

export interface CustomSettings extends Settings {
  /** A scheme given as code, in place of the named one. It cannot be stored or sent to a worker. */
  custom?: Scheme<Settings>;
}

/** The one way from settings to their scheme. */
export function schemeOf(settings: CustomSettings): Scheme<Settings> {
  return settings.custom ?? BUILT_IN_SCHEMES[settings.scheme];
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
