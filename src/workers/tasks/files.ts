import { MismatchError } from '../../engine/files/mismatch';
import { type InputFile, type ReadOptions, readNetwork } from '../../engine/files/readNetwork';
import type { OnProgress } from '../../engine/files/unpack';
import { writeNetwork } from '../../engine/files/writeNetwork';

/** A blob reaches the page without a copy, where a large text would hold it up. */
export function write(...args: Parameters<typeof writeNetwork>): Blob {
  return new Blob([writeNetwork(...args)]);
}

export function read(
  _: null,
  { files, ...options }: { files: InputFile[] } & Omit<ReadOptions, 'onProgress'>,
  onProgress: OnProgress,
) {
  return readNetwork(files, { ...options, onProgress });
}

/** As `read`, but a mismatch is a value, since an error loses its fields on the way to the page. */
export function readOrMismatch(...[, input, onProgress]: Parameters<typeof read>) {
  return read(null, { ...input, directed: input.directed || undefined }, onProgress).catch(
    (error) => {
      if (!(error instanceof MismatchError)) throw error;
      return { mismatch: error.mismatch, message: error.message };
    },
  );
}
