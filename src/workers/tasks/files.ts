import { MismatchError } from '../../engine/files/mismatch';
import { type InputFile, readNetwork } from '../../engine/files/readNetwork';
import { TableError, type TableRequest } from '../../engine/files/tableReading';
import type { OnProgress } from '../../engine/files/unpack';
import { writeNetwork } from '../../engine/files/writeNetwork';

/** A blob reaches the page without a copy, where a large text would hold it up. */
export function write(...args: Parameters<typeof writeNetwork>): Blob {
  return new Blob([writeNetwork(...args)]);
}

export function read(
  _: null,
  { files, ...options }: { files: InputFile[] } & TableRequest,
  onProgress: OnProgress,
) {
  return readNetwork(files, { ...options, onProgress });
}

/** As `read`, but a refusal is a value, since an error loses its fields on the way to the page. */
export function readOrRefuse(...args: Parameters<typeof read>) {
  return read(...args).catch((error) => {
    if (error instanceof MismatchError) return { message: error.message, mismatch: error.mismatch };
    if (error instanceof TableError) return { message: error.message, table: error.table };
    throw error;
  });
}

/** What reading would give, without the network itself. */
export async function preview(...args: Parameters<typeof read>) {
  const outcome = await readOrRefuse(...args);
  return 'report' in outcome ? { report: outcome.report, table: outcome.report.table } : outcome;
}
