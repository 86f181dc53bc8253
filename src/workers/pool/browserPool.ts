import { wrap } from 'comlink';
import type { Endpoint } from './endpoint';
import { Pool } from './pool';

export function createBrowserPool(size: number): Pool {
  return new Pool(size, (onDeath) => {
    const worker = new Worker(new URL('./browserWorker.ts', import.meta.url), {
      type: 'module',
    });
    worker.onerror = (event) => onDeath(event.message ?? 'its script could not be loaded');
    worker.onmessageerror = () => onDeath('its answer could not be received');
    worker.onmessage = ({ data: { lock } }) => {
      if (lock) void navigator.locks.request(lock, () => onDeath('it ended without a word'));
    };
    return { remote: wrap<Endpoint>(worker), terminate: () => worker.terminate() };
  });
}
