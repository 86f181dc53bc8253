import { useEffect, useMemo, useRef, useState } from 'react';
import { messageOf } from '../../../engine/errors';
import type { CatalogueEntry } from '../../../engine/networks/catalogue';
import type { Outcome, Outcomes } from '../../../engine/sweeps/outcome';
import { cellsOf, type Sweep } from '../../../engine/sweeps/sweep';
import { runSweep } from '../../../workers/jobs/sweep';
import type { SweepProgress } from '../../../workers/jobs/sweepRun';
import { notify } from '../../kit/controls';
import { pool } from '../../workspace/pool';
import { networkOpener, undownloaded } from './sweepNetworks';

export interface RunState {
  status: 'running' | 'waiting' | 'cancelled' | 'done';
  outcomes: Outcomes;
  progress: SweepProgress | null;
  /** Catalogue networks that the sweep needs and the user has not downloaded. */
  missing: CatalogueEntry[];
}

const UPDATE_MS = 150;
/** Lets a dragged slider come to rest. */
const SETTLE_MS = 80;
const CELLS_KEPT = 1000;

/** Finished cells outlive a run, so that an edit or a visit to another tab loses none of them. */
const known = new Map<string, Outcome>();

/** Runs the sweep for as long as the component is shown. */
export function useSweepRun(sweep: Sweep) {
  const [asked, setAsked] = useState<{ mayDownloadFor: Sweep | null }>({ mayDownloadFor: null });
  const initial = useMemo(() => {
    const outcomes = cellsOf(sweep).map(({ key }) => known.get(key) ?? null);
    const state: RunState = { status: 'running', outcomes, progress: null, missing: [] };
    return { sweep, mayDownload: asked.mayDownloadFor === sweep, state };
  }, [sweep, asked]);
  const [latest, setLatest] = useState({ of: initial, state: initial.state });
  const cancel = useRef<() => void>(null);

  useEffect(() => {
    const running = new AbortController();
    let { state } = initial;
    const update = (change: Partial<RunState>) => {
      if (running.signal.aborted) return;
      state = { ...state, ...change };
      setLatest({ of: initial, state });
    };
    cancel.current = () => {
      update({ status: 'cancelled' });
      running.abort();
    };
    const start = () =>
      run(initial.sweep, initial.mayDownload, running.signal, update).catch((error) => {
        if (running.signal.aborted) return;
        notify(messageOf(error), { tone: 'error' });
        update({ status: 'cancelled' });
      });
    const timer = setTimeout(start, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      running.abort();
    };
  }, [initial]);

  return {
    ...(latest.of === initial ? latest.state : initial.state),
    cancel: () => cancel.current?.(),
    resume: () => setAsked({ mayDownloadFor: null }),
    download: () => setAsked({ mayDownloadFor: sweep }),
  };
}

export type SweepRunView = ReturnType<typeof useSweepRun>;

async function run(
  sweep: Sweep,
  mayDownload: boolean,
  signal: AbortSignal,
  update: (change: Partial<RunState>) => void,
): Promise<void> {
  for (const old of [...known.keys()].slice(0, -CELLS_KEPT)) known.delete(old);
  const findMissing = () =>
    undownloaded(
      cellsOf(sweep)
        .filter(({ key, setup }) => !known.has(key) && setup.measure !== 'disclosure')
        .map(({ setup }) => setup.network),
    );
  const missing = mayDownload ? [] : await findMissing();
  if (missing.length > 0) return update({ status: 'waiting', missing });

  let newest: SweepProgress;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onProgress = (progress: SweepProgress) => {
    newest = progress;
    timer ??= setTimeout(() => {
      timer = undefined;
      update({ progress: newest, outcomes: [...newest.outcomes] });
    }, UPDATE_MS);
  };
  const open = networkOpener(mayDownload);
  const outcomes = await runSweep(pool, sweep, { signal, onProgress, open, known }).finally(() =>
    clearTimeout(timer),
  );
  update({ status: 'done', outcomes, progress: null, missing: await findMissing() });
}
