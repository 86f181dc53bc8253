import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { availableParallelism, homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, messageOf } from '../engine/errors';
import { refuseOversized } from '../engine/files/limits';
import type { InputFile } from '../engine/files/readNetwork';
import { createNodePool } from '../workers/pool/nodePool';
import type { Platform } from './platform';

export const platform: Platform = {
  cores: availableParallelism(),
  createPool: createNodePool,
  readPaths,
  async openBundled(path) {
    try {
      return await readFile(join(appFolder(), path));
    } catch {
      throw new InputError(`${path} is read from the installed package, and is not in a bundle.`);
    }
  },
  downloads: {
    get: (sha256) => readFile(join(cacheFolder(), sha256)),
    async set(sha256, bytes) {
      await mkdir(cacheFolder(), { recursive: true });
      await writeFile(join(cacheFolder(), sha256), bytes);
    },
  },
};

/** The built page, which sits beside the built library and command line. */
export function appFolder(): string {
  return join(fileURLToPath(import.meta.url), '../../app');
}

function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'anonscope');
}

async function readPaths(paths: string[]): Promise<InputFile[]> {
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
