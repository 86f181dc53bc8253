/** Lightning look-alikes in public/snapshots, made by scripts/makeSnapshots.ts. */
export const SYNTHETIC_NETWORKS = [
  { name: 'synthetic-1200', nodes: 1200, year: 2018 },
  { name: 'synthetic-6000', nodes: 6000, year: 2021 },
  { name: 'synthetic-15000', nodes: 15_000, year: 2026 },
] as const;
