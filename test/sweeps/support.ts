import { readFile } from 'node:fs/promises';
import { networkNamed } from '../../src/engine/sweeps/networkNames';
import { loadNetwork } from '../../src/workers/jobs/loadNetwork';
import { runSweep } from '../../src/workers/jobs/sweep';
import { createLocalPool } from '../support/localPool';

const host = {
  readers: createLocalPool(),
  openBundled: (path) => readFile(new URL(`../../public/${path}`, import.meta.url)),
  mayDownload: false,
  downloads: { get: async () => undefined, set: async () => undefined },
};

export const open = (name, seed) => loadNetwork(host, networkNamed(name), seed);

export const run = (sweep, control = {}, workers = 2) =>
  runSweep(createLocalPool(workers), sweep, { open, ...control });
