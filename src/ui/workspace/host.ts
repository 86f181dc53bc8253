import { get, keys, set } from 'idb-keyval';
import { InputError } from '../../engine/errors';
import type { Host } from '../../workers/jobs/loadNetwork';
import { createBrowserPool } from '../../workers/pool/browserPool';

const DOWNLOAD_KEY = 'download/';

/** It contacts no other host, so a link cannot make the page do so. */
export const hostForPage: Host = {
  // Two, so that reading a dropped file never waits for a network that is still loading.
  readers: createBrowserPool(2),
  async openBundled(path, signal) {
    const response = await fetch(path, { signal }).catch(() => signal?.throwIfAborted());
    if (response?.ok) return new Uint8Array(await response.arrayBuffer());
    throw new InputError(`${path} could not be loaded. Check your connection and try again.`);
  },
  mayDownload: false,
  downloads: {
    get: async (sha256) => get(DOWNLOAD_KEY + sha256),
    set: async (sha256, bytes) => set(DOWNLOAD_KEY + sha256, bytes),
  },
};

/** The SHA-256 of each cached download; none where storage is blocked. */
export async function cachedDownloads(): Promise<string[]> {
  try {
    return (await keys()).map((key) => String(key).replace(DOWNLOAD_KEY, ''));
  } catch {
    return [];
  }
}
