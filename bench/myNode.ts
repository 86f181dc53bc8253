import { readNetwork } from '../src/engine/files/readNetwork';
import { graphOf } from '../src/engine/schemes/graphOf';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { findWatchers } from '../src/workers/jobs/myNode';
import { shareTables } from '../src/workers/jobs/shareTables';
import { withBuiltPool } from './builtPool';
import { cpuMs, formatMs, lacksSnapshots, type Row, snapshotFiles } from './measure';

const SNAPSHOTS = {
  2024: ['cln_gossmap_2024-09-22.compressed', 'cln_gossmap_2024-09-22_node-map.xz'],
  2026: ['cln_gossmap_2026-02-03.compressed', 'cln_gossmap_2026-02-03_node-map.xz'],
};
const TARGET_MS = 5000;

/** The CPU time, once the routes are known, to rank the lone adversaries of a typical node. */
export async function run(): Promise<Row[]> {
  if (lacksSnapshots) return [];
  const rows: Row[] = [];
  for (const [year, files] of Object.entries(SNAPSHOTS)) {
    const { topology } = await readNetwork(snapshotFiles(...files));
    for (const about of ['sender', 'recipient'] as const) {
      const settings = { ...DEFAULT_SETTINGS, about };
      const { ids, degree } = graphOf(topology, settings);
      const node = ids[degree.indexOf(10)];
      await withBuiltPool(1, async (pool) => {
        const routesMs = await cpuMs(() => shareTables(pool, topology, settings));
        const ms = await cpuMs(() => findWatchers(pool, { topology, settings, node }));
        rows.push({
          work: `Who sees a ${about} with 10 peers alone, ${year}`,
          figure: formatMs(ms),
          against: `after ${formatMs(routesMs)} for the routes`,
          target: formatMs(TARGET_MS),
          met: ms <= TARGET_MS,
        });
      });
    }
  }
  return rows;
}
