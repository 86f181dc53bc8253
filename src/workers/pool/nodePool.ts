import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { Endpoint } from './endpoint';
import { Pool } from './pool';

/** The engine makes little garbage, so a third of Node's usual nursery is enough. */
const YOUNG_HEAP_MB = 16;

/** `script` is the built nodeWorker.ts. */
export function createNodePool(size: number, script = new URL('worker.js', import.meta.url)): Pool {
  return new Pool(size, (onDeath) => {
    const worker = new Worker(script, {
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    worker.on('error', (error) => onDeath(error.message));
    worker.on('exit', () => onDeath('it exited'));
    return { remote: wrap<Endpoint>(nodeEndpoint(worker)), terminate: () => worker.terminate() };
  });
}
