import type { StudyInput } from '../../engine/analysis/study';
import { type PackedTally, type Summary, Tally } from '../../engine/analysis/tally';
import type { Topology } from '../../engine/graph/topology';
import { latestPer, serialOf } from '../../engine/memo';
import type { Pool, RunOptions } from '../pool/pool';

interface Finished {
  adversaries: string[];
  tally: PackedTally;
}

/** For the present settings and those before. */
const finished = latestPer<Topology, { latest?: Finished }>(2);

function recordOf(pool: Pool, topology: Topology, { settings }: StudyInput) {
  return finished(topology, [serialOf(pool), settings], () => ({}));
}

/** Keeps the tally of one whole placement, for the next click to start from. */
export function keepTally(pool: Pool, topology: Topology, setup: StudyInput, tally: Tally): void {
  recordOf(pool, topology, setup).latest = { adversaries: setup.adversaries, tally: tally.pack() };
}

/**
 * The summary after a click, from the latest tally and the observations that the click touches.
 * Null where a whole pass is needed, which gives the same digits.
 */
export async function reviseTally(
  pool: Pool,
  topology: Topology,
  setup: StudyInput,
  options: RunOptions,
): Promise<Summary | null> {
  const { latest } = recordOf(pool, topology, setup);
  if (!latest) return null;
  const parts = options.workerLimit ?? 1;
  const input = { ...setup, earlier: latest.adversaries, parts };
  const revisions = await Promise.all(
    Array.from({ length: parts }, (_, part) =>
      pool.run('analysis.tallyChange', topology, { ...input, part }, { ...options, worker: part }),
    ),
  );
  if (!revisions.every((revision) => revision !== null)) return null;
  const tally = new Tally(setup.settings.entropy);
  tally.merge(latest.tally);
  const summary = tally.revise(revisions);
  if (summary) keepTally(pool, topology, setup, tally);
  return summary;
}
