import { createBrowserPool } from '../../workers/pool/browserPool';

/** More workers than this cost more in start-up and memory than they save. */
const MAX_WORKERS = 8;

/** The one pool for analyses, sweeps and attacks. */
export const pool = createBrowserPool(Math.min(MAX_WORKERS, navigator.hardwareConcurrency));
