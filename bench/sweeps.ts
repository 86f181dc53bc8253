import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { CATALOGUE_PATH, parseCatalogue } from '../src/engine/networks/catalogue';
import { nameOfNetwork } from '../src/engine/networks/networkNames';
import { PRESETS } from '../src/engine/sweeps/presets';
import { cellsOf, type Sweep } from '../src/engine/sweeps/sweep';
import { type Host, type LoadedNetwork, loadNetwork } from '../src/workers/jobs/loadNetwork';
import { runSweep } from '../src/workers/jobs/sweep';
import type { SweepControl } from '../src/workers/jobs/sweepRun';
import { withBuiltPool } from './builtPool';
import { formatMs, lacksSnapshots, type Row, snapshotPath, wallMs } from './measure';

const WORKERS = 2;
const FIRST_BOX_MS = 1000;
const CURVE_MS = 60_000;

const bundled = (path: string) => new URL(`../public/${path}`, import.meta.url);
const catalogue = parseCatalogue(readFileSync(bundled(CATALOGUE_PATH)));

/** Loads the sweep's networks ahead, so that the clock starts with them ready. */
async function opened(sweep: Sweep): Promise<SweepControl['open']> {
  const loaded = new Map<string, LoadedNetwork>();
  const files = catalogue.flatMap((entry) => entry.files);
  await withBuiltPool(1, async (readers) => {
    const host: Host = {
      readers,
      openBundled: (path) => readFile(bundled(path)),
      mayDownload: false,
      downloads: {
        get: (hash) => readFile(snapshotPath(files.find(({ sha256 }) => sha256 === hash)?.name)),
        set: async () => undefined,
      },
    };
    for (const { network, settings } of cellsOf(sweep).map(({ scenario }) => scenario)) {
      const name = nameOfNetwork(network);
      if (!loaded.has(name)) loaded.set(name, await loadNetwork(host, network, settings.seed));
    }
  });
  return async (network) => loaded.get(nameOfNetwork(network)) as LoadedNetwork;
}

async function firstBoxMs(sweep: Sweep): Promise<number> {
  const open = await opened(sweep);
  const running = new AbortController();
  const control: SweepControl = {
    open,
    signal: running.signal,
    onProgress({ outcomes }) {
      if (outcomes.some((outcome) => outcome && outcome.status !== 'failed')) running.abort();
    },
  };
  return withBuiltPool(WORKERS, (pool) =>
    wallMs(() =>
      runSweep(pool, sweep, control).catch((error) => {
        if (error.name !== 'AbortError') throw error;
      }),
    ),
  );
}

async function wholeCurveMs(sweep: Sweep): Promise<number> {
  const open = await opened(sweep);
  return withBuiltPool(WORKERS, (pool) =>
    wallMs(async () => {
      const failed = (await runSweep(pool, sweep, { open })).find((outcome) => outcome?.error);
      if (failed) throw new Error(failed.error);
    }),
  );
}

function row(work: string, ms: number, targetMs: number): Row {
  return { work, figure: formatMs(ms), target: formatMs(targetMs), met: ms <= targetMs };
}

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { name, sweep } of PRESETS) {
    const work = `First box of ${name}`;
    const isReal = sweep.scenario.network.kind === 'catalogue';
    if (isReal && lacksSnapshots) rows.push({ work, figure: 'skipped: needs the snapshots' });
    else rows.push(row(work, await firstBoxMs(sweep), FIRST_BOX_MS));
  }
  // Without their series, the Dandelion++ figures are the exact curve alone.
  for (const { name, sweep } of PRESETS.filter(({ name }) => /^[567][ab]$/.test(name))) {
    const work = `Exact curve of figure ${name}, ${sweep.scenario.settings.placements} placements a box`;
    rows.push(row(work, await wholeCurveMs({ ...sweep, series: null }), CURVE_MS));
  }
  return rows;
}
