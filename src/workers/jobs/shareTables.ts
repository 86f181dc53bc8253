import { formatCount } from '../../engine/format';
import type { Topology } from '../../engine/graph/topology';
import type { Settings } from '../../engine/schemes/settings';
import type { JobControl, JobProgress } from '../job';
import type { Pool, RunOptions } from '../pool/pool';

export interface TableProgress extends JobProgress {
  stage: 'routes';
  /** Once known: an estimate of the share of transactions that are intercepted. */
  roughlyIntercepted?: number;
}

/** What the workers that hold tables may take together, with copies and with shared memory. */
const COPIES_BUDGET_BYTES = 1.2e9;
const SHARED_BUDGET_BYTES = 8.6e8;
/** A worker's own buffers, beside the tables: a base, and a share of the tables' size. */
const WORKER_BYTES = 3e7;
const WORKER_SHARE = 0.2;
const SMALL_NODES = 1000;
const NOTABLE_BYTES = 2e8;

/**
 * Has the workers compute a model's tables between them, and pass the pieces on. Returns the
 * pool options that keep later calls on the workers that hold them. The time that it expects
 * includes so many `passes` over a view.
 */
export async function shareTables(
  pool: Pool,
  topology: Topology,
  settings: Settings,
  { signal, onProgress }: JobControl<TableProgress> = {},
  passes = 1,
): Promise<RunOptions> {
  const describe = (worker: number) =>
    pool.run('analysis.describeTables', topology, settings, { signal, worker });
  // On a large network the second worker sets up alongside the first; on a small one it can sleep.
  const atOnce = topology.ids.length > SMALL_NODES ? Math.min(2, pool.size) : 1;
  const held = await Promise.all(Array.from({ length: atOnce }, (_, worker) => describe(worker)));
  const [tables] = held;
  if (!tables || tables.count === 0) return { signal };

  const workerLimit = Math.max(1, Math.min(pool.size, Math.floor(affordableWorkers(tables.bytes))));
  const holders = Array.from(
    { length: workerLimit },
    (_, worker) => held[worker] ?? describe(worker),
  );
  const lacks = (await Promise.all(holders)).map((holder) => new Set(holder?.missing));
  const wanted = [...new Set(lacks.flatMap((missing) => [...missing]))];

  const { bytes, seconds } = tables;
  const queue = wanted.values();
  let finished = 0;
  const doing = `Finding routes${bytes > NOTABLE_BYTES ? ` (${formatCount(bytes / 1e6)} MB)` : ''}`;
  const plan: JobProgress['plan'] = [
    { stage: 'routes', seconds: (seconds * wanted.length) / tables.count / workerLimit },
    { stage: 'analysis', seconds: (passes * tables.passSeconds) / workerLimit },
  ];
  const report = () =>
    onProgress?.({ stage: 'routes', doing, done: finished / wanted.length, plan });
  const handOvers: Promise<void>[] = [];
  const work = async (free: number) => {
    for (const index of queue) {
      const holder = lacks.findIndex((missing) => !missing.has(index));
      const source = holder < 0 ? free : holder;
      const input = { settings, index, isForOthers: workerLimit > 1 };
      const piece = await pool.run('analysis.tablePiece', topology, input, {
        signal,
        worker: source,
      });
      lacks.forEach((missing, worker) => {
        if (worker === source || !missing.has(index)) return;
        // Not tied to the signal: a click must not throw away routes that are already paid for.
        const handOver = pool.run('analysis.adoptPiece', topology, { ...input, piece }, { worker });
        // A worker that misses a piece computes it when it needs it.
        handOvers.push(handOver.catch(() => undefined));
      });
      finished++;
      report();
    }
  };
  if (wanted.length > 0) report();
  await Promise.all(lacks.map((_, worker) => work(worker)));
  await Promise.all(handOvers);
  // A pass that computes routes again is too long to wait for once it has been replaced.
  return { workerLimit, signal, interrupt: !tables.complete };
}

function affordableWorkers(tableBytes: number): number {
  if (typeof SharedArrayBuffer === 'undefined') return COPIES_BUDGET_BYTES / tableBytes;
  return Math.max(
    2,
    (SHARED_BUDGET_BYTES - tableBytes) / (WORKER_BYTES + WORKER_SHARE * tableBytes),
  );
}
