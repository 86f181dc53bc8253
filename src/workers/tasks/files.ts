import { MismatchError } from '../../engine/files/mismatch';
import { type InputFile, readNetwork } from '../../engine/files/readNetwork';
import type { OnProgress } from '../../engine/files/unpack';

export { writeNetwork as write } from '../../engine/files/writeNetwork';

export function read(
  _: null,
  { files, directed }: { files: InputFile[]; directed?: boolean },
  onProgress: OnProgress,
) {
  return readNetwork(files, { directed, onProgress });
}

/** As `read`, but a mismatch is a value, since an error loses its fields on the way to the page. */
export function readOrMismatch(...args: Parameters<typeof read>) {
  return read(...args).catch((error) => {
    if (!(error instanceof MismatchError)) throw error;
    return { mismatch: error.mismatch, message: error.message };
  });
}
