import { platform } from '#platform';
import { InputError } from '../engine/errors';
import { refuseOversized } from '../engine/files/limits';
import type { InputFile } from '../engine/files/readNetwork';
import type { CallOptions, OptionTable } from './options';

/** A path, in Node; or a file's content. */
export type FileSource = string | Blob | { name: string; bytes: Uint8Array };

export interface ReadOptions extends CallOptions {
  /** Read an edge list as directed. */
  directed?: boolean;
}

export const READ_OPTIONS: OptionTable = {
  switches: { directed: 'read an edge list as directed' },
};

export async function readFiles(given: FileSource | FileSource[]): Promise<InputFile[]> {
  const sources = [given].flat();
  const paths = sources.filter((source) => typeof source === 'string');
  const fromPaths = paths.length > 0 ? await platform.readPaths(paths) : [];
  return Promise.all(
    sources.map(async (source) => {
      if (typeof source === 'string') return fromPaths[paths.indexOf(source)];
      if (source instanceof Blob) {
        const name = source instanceof File ? source.name : 'The file';
        refuseOversized(source.size, name);
        return { name, bytes: new Uint8Array(await source.arrayBuffer()) };
      }
      if (typeof source?.name === 'string' && source.bytes instanceof Uint8Array) return source;
      throw new InputError('Give each file as a path, a File, a Blob or { name, bytes }.');
    }),
  );
}
