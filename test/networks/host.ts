import { readFile } from 'node:fs/promises';
import { createLocalPool } from '../support/localPool';

/** Reads public/, and caches in memory. */
export function createHost(changes = {}) {
  const cache = new Map();
  return {
    cache,
    readers: createLocalPool(),
    openBundled: (path) => readFile(new URL(`../../public/${path}`, import.meta.url)),
    mayDownload: true,
    downloads: {
      get: async (key) => cache.get(key),
      set: async (key, bytes) => void cache.set(key, bytes),
    },
    ...changes,
  };
}
