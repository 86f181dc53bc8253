import { platform } from '#platform';
import { numberParameter } from '../engine/parameters';
import type { Host } from '../workers/jobs/loadNetwork';
import { createPoolOnThisThread } from '../workers/pool/localPool';
import type { Pool } from '../workers/pool/pool';

export const WORKERS = numberParameter({
  label: 'Workers',
  help: 'How many threads to compute on.',
  default: platform.cores,
  min: 1,
  max: 256,
  whole: true,
});

/** As a number of workers: none. */
export const THIS_THREAD = 0;

/** Long enough for a script's next call to find its routes still held. */
const IDLE_MS = 200;

let pool: Pool | null = null;
let lastTurn: Promise<unknown> = Promise.resolve();
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let isKept = false;

/**
 * Runs `work` on the one shared pool, whose workers end once it is idle. Calls take turns, since a
 * worker holds one set of routes, so `work` must not wait for another call of this.
 */
export function withPool<T>(
  size: number | undefined,
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  if (size === THIS_THREAD) return work(createPoolOnThisThread());
  const turn = lastTurn.then(async () => {
    clearTimeout(idleTimer);
    const wanted = size ?? platform.cores;
    if (pool?.size !== wanted) endWorkers();
    pool ??= platform.createPool(wanted);
    try {
      return await work(pool);
    } finally {
      if (!isKept) idleTimer = setTimeout(endWorkers, IDLE_MS);
    }
  });
  // Its own caller hears of a failure.
  lastTurn = turn.catch(() => undefined);
  return turn;
}

/** Keeps the workers through any pause in `work`, and ends them as soon as it is over. */
export async function keepingWorkers(work: () => Promise<unknown>): Promise<void> {
  isKept = true;
  await work().finally(() => {
    isKept = false;
    endWorkers();
  });
}

function endWorkers(): void {
  pool?.close();
  pool = null;
}

/** Reads in a worker of its own, so that the memory of parsing is returned when `work` ends. */
export function withHost<T>(work: (host: Host) => Promise<T>): Promise<T> {
  const { openBundled, downloads } = platform;
  const readers = platform.createPool(1);
  return work({ readers, openBundled, downloads, mayDownload: true }).finally(() =>
    readers.close(),
  );
}
