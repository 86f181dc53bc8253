import type { InputFile } from '../engine/files/readNetwork';
import type { Host } from '../workers/jobs/loadNetwork';
import type { Pool } from '../workers/pool/pool';

/** All that differs between Node and a browser. `#platform`, in package.json, picks one. */
export interface Platform extends Pick<Host, 'openBundled' | 'downloads'> {
  cores: number;
  createPool(size: number): Pool;
  readPaths(paths: string[]): Promise<InputFile[]>;
}
