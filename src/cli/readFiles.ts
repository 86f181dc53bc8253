import { readFile, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../engine/errors';
import { refuseOversized } from '../engine/files/limits';
import type { InputFile } from '../engine/files/readNetwork';

export async function readFiles(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let totalBytes = 0;
  for (const name of paths) {
    const unreadable = (error: NodeJS.ErrnoException): never => {
      throw new InputError(
        error.code === 'ENOENT'
          ? `${name} does not exist. Check the path.`
          : `${name} cannot be read (${messageOf(error)}).`,
      );
    };
    const entry = await stat(name).catch(unreadable);
    if (entry.isDirectory()) throw new InputError(`${name} is a folder. Name the files in it.`);
    totalBytes += entry.size;
    refuseOversized(totalBytes, name);
    files.push({ name, bytes: await readFile(name).catch(unreadable) });
  }
  return files;
}
