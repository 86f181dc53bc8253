import { createBrowserPool } from '../../../workers/pool/browserPool';

/** A worker of its own, so that a save never waits behind an analysis. It starts on first use. */
export const storagePool = createBrowserPool(1);
