import type { Adversaries } from '../scenario/adversaries';

/** Below this, 1% is fewer than two nodes. */
const SMALL_NODES = 200;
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
