import { useMemo, useState } from 'react';
import type { CatalogueEntry } from '../../../engine/networks/catalogue';
import { MEASURES } from '../../../engine/sweeps/measures';
import type { Outcome, Outcomes } from '../../../engine/sweeps/outcome';
import { cellsOf, type Sweep } from '../../../engine/sweeps/sweep';
import { readCatalogue } from '../../../workers/jobs/loadCatalogue';
import { runSweep } from '../../../workers/jobs/sweep';
import { cachedDownloads, hostForPage } from '../../workspace/host';
import { Query, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { fetchNetwork, knownNetwork } from '../../workspace/queries/network';

interface SweepResult {
  /** Null when the sweep waits for leave to download. */
  outcomes: Outcomes | null;
  /** Catalogue networks that the sweep needs and the user has not downloaded. */
  missing: CatalogueEntry[];
}

const CELLS_KEPT = 1000;

/** Finished cells outlive a run, so that an edit or a visit to another tab loses none of them. */
const known = new Map<string, Outcome>();

const sweepQuery = new Query<{ sweep: Sweep; mayDownload: boolean }, SweepResult>(
  async ({ sweep, mayDownload }, { signal, onProgress, showSoon }) => {
    for (const old of [...known.keys()].slice(0, -CELLS_KEPT)) known.delete(old);
    const missing = mayDownload ? [] : await undownloaded(sweep);
    if (missing.length > 0) return { outcomes: null, missing };
    const outcomes = await runSweep(pool, sweep, {
      signal,
      known,
      open: (network, seed, control) => fetchNetwork(network, seed, { ...control, mayDownload }),
      onProgress({ outcomes, ...progress }) {
        onProgress(progress);
        showSoon(() => ({ outcomes: [...outcomes], missing }));
      },
    });
    return { outcomes, missing: await undownloaded(sweep) };
  },
);

async function undownloaded(sweep: Sweep): Promise<CatalogueEntry[]> {
  const absent = cellsOf(sweep).flatMap(({ key, scenario: { network } }) =>
    network.kind === 'catalogue' && known.get(key)?.status !== 'done' && !knownNetwork(network, 0)
      ? network.name
      : [],
  );
  if (absent.length === 0 || MEASURES[sweep.measure].of === 'mix') return [];
  const [catalogue, cached] = await Promise.all([readCatalogue(hostForPage), cachedDownloads()]);
  return catalogue.filter(
    ({ name, files }) =>
      absent.includes(name) && files.some(({ sha256 }) => !cached.includes(sha256)),
  );
}

/** Runs the sweep for as long as the component is shown. */
export function useSweepRun(sweep: Sweep) {
  const [allowed, allow] = useState<Sweep | null>(null);
  const job = useQuery(sweepQuery, { sweep, mayDownload: allowed === sweep });
  const result = job.value;
  const outcomes = useMemo(
    () => result?.outcomes ?? cellsOf(sweep).map(({ key }) => known.get(key) ?? null),
    [sweep, result],
  );
  const download = () => (allowed === sweep ? void job.run?.start() : allow(sweep));
  return {
    job,
    outcomes,
    missing: result?.missing ?? [],
    isWaiting: result?.outcomes === null,
    download,
  };
}
