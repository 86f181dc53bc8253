import { expose } from 'comlink';
import { createEndpoint } from './endpoint';

expose(createEndpoint());

// A browser tells nobody when a worker ends, but it does release the worker's locks.
// A page served over plain HTTP has no locks.
if (isSecureContext) {
  const lock = `worker/${crypto.randomUUID()}`;
  navigator.locks
    .request(lock, () => new Promise(() => postMessage({ lock })))
    .catch((error) => console.info('The end of this worker would go unnoticed.', error));
}
