import type { StudyInput } from '../../engine/analysis/study';
import { type PackedTally, type Revision, type Summary, Tally } from '../../engine/analysis/tally';
import type { Topology } from '../../engine/graph/topology';
import { latestPer, serialOf } from '../../engine/memo';
import type { Pool, RunOptions } from '../pool/pool';

interface Finished {
  adversaries: string[];
  tally: PackedTally;
}

/** For the present settings and those before. */
const finished = latestPer<Topology, { latest?: Finished; before?: Finished }>(2);

function recordOf(pool: Pool, topology: Topology, { settings }: StudyInput) {
  return finished(topology, [serialOf(pool), settings], () => ({}));
}

/** Keeps the tally of one whole placement, for the next click to start from. */
export function keepTally(pool: Pool, topology: Topology, setup: StudyInput, tally: Tally): void {
  const record = recordOf(pool, topology, setup);
  record.before = record.latest;
  record.latest = { adversaries: setup.adversaries, tally: tally.pack() };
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
  const { latest, before } = recordOf(pool, topology, setup);
  if (!latest) return null;
  // A click that undoes the one before needs no worker.
  const known = [latest, before].find(
    (kept) => kept && isSameSet(kept.adversaries, setup.adversaries),
  );
  const revisions = known ? [] : await revisionsSince(pool, topology, setup, latest, options);
  if (!revisions) return null;
  const tally = new Tally(setup.settings.entropy);
  tally.merge((known ?? latest).tally);
  const summary = tally.revise(revisions);
  if (summary && known !== latest) keepTally(pool, topology, setup, tally);
  return summary;
}

/** Neither list repeats an id. */
function isSameSet(one: string[], other: string[]): boolean {
  return one.length === other.length && new Set([...one, ...other]).size === one.length;
}

async function revisionsSince(
  pool: Pool,
  topology: Topology,
  setup: StudyInput,
  latest: Finished,
  options: RunOptions,
): Promise<Revision[] | null> {
  const parts = options.workerLimit ?? 1;
  const input = { ...setup, earlier: latest.adversaries, parts };
  const revisions = await Promise.all(
    Array.from({ length: parts }, (_, part) =>
      pool.run('analysis.tallyChange', topology, { ...input, part }, { ...options, worker: part }),
    ),
  );
  return revisions.every((revision) => revision !== null) ? revisions : null;
}
