import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const folder = new URL('../../../shared/snapshots/', import.meta.url);

/** Tests on real data skip without it, unless CI demands that they run. */
export const lacksSnapshots = !existsSync(folder) && !process.env.ANONSCOPE_REQUIRE_SNAPSHOTS;

export const snapshotPath = (name) => fileURLToPath(new URL(name, folder));
