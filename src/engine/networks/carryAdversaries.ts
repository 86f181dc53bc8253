import { type Adversaries, formatAdversaries } from '../scenario/adversaries';
import type { Scenario } from '../scenario/scenario';
import { TEACHING_NETWORKS } from './teaching';

/** Below this, 1% is fewer than two nodes. */
export const SMALL_NODES = 200;
const TINY_NODES = 5;

/** The adversaries to use on a new network: a rule, those named who are in it, or its hubs. */
export function carryAdversaries(adversaries: Adversaries, ids: string[]): Adversaries {
  if (!Array.isArray(adversaries)) return adversaries;
  const present = new Set(ids);
  const remaining = adversaries.filter((id) => present.has(id));
  if (remaining.length > 0) return remaining;
  if (ids.length >= SMALL_NODES) return { by: 'degree', share: 0.01 };
  return { by: 'degree', count: ids.length < TINY_NODES ? 1 : 2 };
}

/** As `carryAdversaries`, but those that came with a teaching network do not suit a large one. */
export function adversariesAfter({ network, adversaries }: Scenario, ids: string[]): Adversaries {
  const isUntouched =
    network.kind === 'teaching' &&
    TEACHING_NETWORKS.some(
      (teaching) =>
        teaching.name === network.name &&
        formatAdversaries(teaching.adversaries) === formatAdversaries(adversaries),
    );
  return carryAdversaries(isUntouched && ids.length >= SMALL_NODES ? [] : adversaries, ids);
}
