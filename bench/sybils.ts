import { readNetwork } from '../src/engine/files/readNetwork';
import { formatShare } from '../src/engine/format';
import { inWorld } from '../src/engine/schemes/lightning/assumptions';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { analyze } from '../src/workers/jobs/analyze';
import { joinSybils } from '../src/workers/jobs/sybils';
import { withBuiltPool } from './builtPool';
import { cpuMs, formatMs, lacksSnapshots, type Row, snapshotFiles } from './measure';

const THIRTY = { sybils: 1, sybilLinks: 30, sybilTargets: 'greedy' } as const;

/** CPU time from the loaded 2019 snapshot to the exact result with thirty greedy channels. */
export async function run(): Promise<Row[]> {
  if (lacksSnapshots) return [];
  const { topology } = await readNetwork(snapshotFiles('cln_listchannels_2019-01-18.json.xz'));
  const rows: Row[] = [];
  for (const world of ['paper', 'today'] as const) {
    const settings = { ...inWorld(DEFAULT_SETTINGS, world), ...THIRTY };
    const question = { topology, settings, adversaries: [] };
    let [updates, intercepted] = [0, 0];
    const ms = await withBuiltPool(1, (pool) =>
      cpuMs(async () => {
        const joined = await joinSybils(pool, question, { onProgress: () => updates++ });
        ({ intercepted } = await analyze(pool, { ...question, topology: joined }));
      }),
    );
    rows.push({
      work: `30 greedy channels on the 2019 snapshot (${world})`,
      figure: formatMs(ms),
      against: `${updates} updates; they see ${formatShare(intercepted)}`,
      target: '30 s',
      met: ms <= 30_000,
    });
  }
  return rows;
}
