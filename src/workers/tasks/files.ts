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
