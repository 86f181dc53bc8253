import { wrap } from 'comlink';
import type { Endpoint } from './endpoint';
import { Pool } from './pool';

export function createBrowserPool(size: number): Pool {
  return new Pool(size, (onDeath) => {
    const worker = new Worker(new URL('./browserWorker.ts', import.meta.url), { type: 'module' });
    worker.onerror = (event) => onDeath(event.message ?? 'its script could not be loaded');
    return { remote: wrap<Endpoint>(worker), terminate: () => worker.terminate() };
  });
}
