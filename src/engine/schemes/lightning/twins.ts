import type { Arrivals } from './arrivals';

/** An arrival whose twin is further on than this goes without, which only costs a needless walk. */
const MAX_LOOK_AHEAD = 64;

/**
 * For each side and arrival, the one on the other side that is just like it, or -1. Those of a
 * changed origin have none, and neither do those of adversaries' leaves, who pay everyone.
 */
export function pairArrivals(old: Arrivals, now: Arrivals, changedOrigins: Set<number>) {
  const [ofOld, ofNow] = [old, now].map(({ count }) => new Int32Array(count).fill(-1));
  const isAlike = (a: number, b: number) =>
    old.entry[a] === now.entry[b] &&
    old.vertex[a] === now.vertex[b] &&
    old.share[a] === now.share[b] &&
    old.blocks[a] === now.blocks[b];
  for (let origin = 0; origin + 1 < old.first.length; origin++) {
    if (changedOrigins.has(origin)) continue;
    // Both sides list an origin's arrivals in the order of their hops.
    let next = old.first[origin];
    for (let b = now.first[origin]; b < now.first[origin + 1]; b++) {
      const end = Math.min(old.first[origin + 1], next + MAX_LOOK_AHEAD);
      let a = next;
      while (a < end && !isAlike(a, b)) a++;
      if (a === end) continue;
      ofOld[a] = b;
      ofNow[b] = a;
      next = a + 1;
    }
  }
  return [ofOld, ofNow];
}
