import { readFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../engine/errors';
import { CATALOGUE_PATH, parseCatalogue } from '../engine/networks/catalogue';
import { SYNTHETIC_NETWORKS } from '../engine/networks/synthetic';
import { TEACHING_NETWORKS } from '../engine/networks/teaching';
import type { Network } from '../engine/scenario/scenario';
import type { Host } from '../workers/jobs/loadNetwork';
import { withPool } from './options';
import { APP_FOLDER } from './serve';

function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'anonscope');
}

/** Runs `work` with a host, and ends its reader whatever happens. */
export function withHost<T>(work: (host: Host) => Promise<T>): Promise<T> {
  return withPool(1, (readers) =>
    work({
      readers,
      openBundled: (path) => readFile(join(APP_FOLDER, path)),
      mayDownload: true,
      downloads: {
        get: (sha256) => readFile(join(cacheFolder(), sha256)),
        async set(sha256, bytes) {
          await mkdir(cacheFolder(), { recursive: true });
          await writeFile(join(cacheFolder(), sha256), bytes);
        },
      },
    }),
  );
}

/** The teaching, synthetic or catalogue network of that name. */
export function networkByName(name: string): Network {
  const catalogue = parseCatalogue(readFileSync(join(APP_FOLDER, CATALOGUE_PATH)));
  const networks = [
    ...TEACHING_NETWORKS.map(({ name }) => ({ kind: 'teaching' as const, name })),
    ...SYNTHETIC_NETWORKS.map(({ name }) => ({ kind: 'synthetic' as const, name })),
    ...catalogue.map(({ name }) => ({ kind: 'catalogue' as const, name })),
  ];
  const network = networks.find((candidate) => candidate.name === name.toLowerCase());
  if (network) return network;
  const names = networks.map((known) => known.name).join(', ');
  throw new InputError(`There is no network called "${name}". Use one of ${names}.`);
}
