import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { createNodePool } from '../src/workers/pool/nodePool';
import type { Pool } from '../src/workers/pool/pool';
import { topologyOf } from '../test/support/topologies';

/** Runs `work` on new workers of the built package: started, but with nothing yet compiled. */
export async function withBuiltPool<T>(size: number, work: (pool: Pool) => Promise<T>): Promise<T> {
  const pool = createNodePool(size, new URL('../dist/cli/worker.js', import.meta.url));
  try {
    const start = (_: unknown, worker: number) =>
      pool.run('analysis.describeGraph', topologyOf([]), DEFAULT_SETTINGS, { worker });
    await Promise.all(Array.from({ length: size }, start));
    return await work(pool);
  } finally {
    pool.close();
  }
}
