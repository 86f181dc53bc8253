/** How many nodes a share stands for: rounded, and at least one. */
export function nodesInShare(share: number, nodeCount: number): number {
  // The nudge makes a half round up even when the product falls a hair short of it.
  return Math.min(nodeCount, Math.max(1, Math.round(share * nodeCount + 1e-9)));
}
