import { schemeOf } from '../schemes/registry';
import { isRandomRule } from './adversaries';
import type { Scenario } from './scenario';

type Drawn = Pick<Scenario, 'settings' | 'adversaries'>;

/** Whether anything is drawn anew for each placement, so that there is something to pool. */
export function canPool({ settings, adversaries }: Drawn): boolean {
  const { redraw, sybils, sybilLinks, sybilTargets, sybilPull } = settings;
  const linksAtRandom = sybilTargets === 'random' && sybilLinks !== 'all' && sybilLinks > 0;
  const pulls = sybilPull > 0 && !schemeOf(settings).capabilities.sourceRouted;
  return isRandomRule(adversaries) || redraw === 'yes' || (sybils > 0 && (linksAtRandom || pulls));
}

export function placementsOf(drawn: Drawn): number {
  return canPool(drawn) ? drawn.settings.placements : 1;
}

/** What a network was made from, so that a placement can make its own. */
export interface Origin extends Pick<Scenario, 'additions'> {
  /** Its generator's. */
  spec?: string;
}

export function originOf({ network, additions }: Pick<Scenario, 'network' | 'additions'>): Origin {
  return { additions, spec: network.kind === 'generated' ? network.spec : undefined };
}
