import { newWork, sharedBulkOf, type Work } from './autosave';
import { claim } from './claim';
import { keeper } from './keeper';

/** Reads autosaved work. Work that another tab has open continues here as a copy. */
export async function loadWork(id: string, unsaved: string | null = null, waitMs = 0) {
  // The claim comes first, so that nobody can change the work after it was read.
  const release = await claim(id, waitMs);
  const scenario = await keeper.run('storage.loadWork', null, { id, unsaved }).catch((error) => {
    release?.();
    throw error;
  });
  if (!release) return { work: newWork(), scenario };
  const work: Work = {
    id,
    claimed: Promise.resolve(release),
    settled: unsaved === null ? scenario : null,
    storedBulk: unsaved === null ? sharedBulkOf(scenario) : null,
  };
  return { work, scenario };
}
