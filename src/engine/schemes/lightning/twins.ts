import type { Arrivals } from './arrivals';

/** How the arrivals of two sets of adversaries correspond. */
export interface Twins {
  /** By earlier arrival: the later one that is just like it, or -1. */
  twinOf: Int32Array;
  /** The arrivals of each side that have no twin. */
  unpaired: [number[], number[]];
}

/** Those of a changed origin have no twin, and neither do those of adversaries' leaves. */
export function pairArrivals(old: Arrivals, now: Arrivals, changedOrigins: Set<number>): Twins {
  const twinOf = new Int32Array(old.count);
  const [gone, come]: number[][] = [[], []];
  let a = 0;
  let b = 0;
  function leaveUnpaired(oldEnd: number, newEnd: number): void {
    for (; a < oldEnd; gone.push(a++)) twinOf[a] = -1;
    while (b < newEnd) come.push(b++);
  }
  for (let origin = 0; origin + 1 < old.first.length; origin++) {
    const oldEnd = old.first[origin + 1];
    const newEnd = now.first[origin + 1];
    if (!changedOrigins.has(origin)) {
      if (now.sharesWalk(old, origin)) while (a < oldEnd) twinOf[a++] = b++;
      // Both sides list an origin's arrivals in the same order.
      while (a < oldEnd && b < newEnd) {
        const order = old.via[a] - now.via[b] || old.blocksOf(a) - now.blocksOf(b);
        if (order === 0 && old.share[a] === now.share[b]) twinOf[a++] = b++;
        else leaveUnpaired(a + +(order <= 0), b + +(order >= 0));
      }
    }
    leaveUnpaired(oldEnd, newEnd);
  }
  leaveUnpaired(old.count, now.count);
  return { twinOf, unpaired: [gone, come] };
}
