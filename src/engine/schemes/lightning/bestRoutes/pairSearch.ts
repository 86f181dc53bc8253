import FlatQueue from 'flatqueue';
import type { Random } from '../../../random';
import type { Detours, Suffix } from './detours';
import { MAX_TIED } from './tiers';

interface PairQuery {
  target: number;
  k: number;
  freeLastArc: boolean;
  /** No route dearer than this is wanted. */
  limit: number;
  /** Orders tied routes. */
  random: Random;
}

/**
 * The k cheapest simple routes to one target in order of cost, with up to MAX_TIED that tie for the
 * last places. This is Lawler's method run backwards: each suffix of a route found so far stands
 * for the routes that end with it and enter it by an arc not yet taken. These sets are disjoint and
 * cover all other routes. Each waits under a lower bound, and is searched only if that comes first.
 */
export function searchPair(detours: Detours, query: PairQuery): Suffix[] {
  const { target, k, freeLastArc, random } = query;
  let { limit } = query;
  const routes: Suffix[] = [];
  const waiting = new FlatQueue<Suffix>();
  waiting.push(detours.emptySuffix(target, freeLastArc), 0);
  let tied = 0;
  while (tied < MAX_TIED && (waiting.peekValue() ?? Infinity) <= limit) {
    const suffix = waiting.pop();
    if (!suffix) break;
    const route = suffix.cheapest;
    if (!route) {
      suffix.cheapest = detours.cheapestRoute(suffix, limit, random);
      if (suffix.cheapest) waiting.push(suffix, suffix.cheapest.cost);
      continue;
    }
    tied = route.cost === routes.at(-1)?.cost ? tied + 1 : 1;
    if (routes.push(route) === k) limit = route.cost;
    suffix.cheapest = null;
    for (let part = route; part !== suffix && part.rest; part = part.rest) {
      part.rest.taken.push(part.arc);
      const bound = Math.max(route.cost, detours.lowerBound(part.rest));
      if (bound <= limit && bound < Infinity) waiting.push(part.rest, bound);
    }
  }
  return routes;
}
