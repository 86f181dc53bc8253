import { InputError } from '../engine/errors';
import { createBrowserPool } from '../workers/pool/browserPool';
import type { Platform } from './platform';

export const platform: Platform = {
  cores: navigator.hardwareConcurrency,
  createPool: createBrowserPool,
  async readPaths([path]) {
    throw new InputError(`A browser cannot open the path ${path}. Pass a File or a Blob.`);
  },
  async openBundled(path) {
    throw new InputError(`${path} is read from the installed package, so it needs Node.`);
  },
  // The browser's own cache holds what was fetched.
  downloads: { get: async () => undefined, set: async () => undefined },
};
