/** A sender or a recipient that is scored, with the weight that it stands for. */
export interface End {
  root: number;
  weight: number;
  /** The part of that which is its own. */
  ownShare: number;
}

/**
 * A priority sample of `count` of the shuffled nodes. A heavy node is always taken, and a light one
 * stands for those that are left out. Weights are scaled alike in all samples of one size.
 */
export function sampleEnds(shuffled: number[], weights: Float64Array, count: number): End[] {
  const ranked = shuffled
    .map((root, place) => ({ root, priority: weights[root] / (place + 1) }))
    .filter(({ priority }) => priority > 0)
    .sort((a, b) => b.priority - a.priority);
  const scale = Math.min(1, (count + 1) / shuffled.length);
  const least = (count + 1) * (ranked[count]?.priority ?? 0);
  return ranked.slice(0, count).map(({ root }) => {
    const own = scale * weights[root];
    const weight = Math.max(own, least);
    return { root, weight, ownShare: own / weight };
  });
}
