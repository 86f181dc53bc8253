import { get, set } from 'idb-keyval';
import { InputError } from '../../engine/errors';
import { createBrowserPool } from '../../workers/browserPool';
import type { Host } from '../../workers/loadNetwork';

/** The catalogue networks that the user chose to download on this visit. */
export const askedDownloads = new Set<string>();

export const hostForPage: Host = {
  // Two, so that reading a dropped file never waits for a network that is still loading.
  readers: createBrowserPool(2),
  async openBundled(path, signal) {
    const response = await fetch(path, { signal }).catch(() => signal?.throwIfAborted());
    if (response?.ok) return new Uint8Array(await response.arrayBuffer());
    throw new InputError(`${path} could not be loaded. Check your connection and try again.`);
  },
  mayDownload: (name) => askedDownloads.has(name),
  downloads: {
    get: async (sha256) => get(`download/${sha256}`),
    set: async (sha256, bytes) => set(`download/${sha256}`, bytes),
  },
};
