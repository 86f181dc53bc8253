import { createEndpoint } from '../../src/workers/pool/endpoint';
import { Pool } from '../../src/workers/pool/pool';

/** A pool whose workers live on this thread. Values are copied as between real ones. */
export function createLocalPool(size = 1) {
  return new Pool(size, () => {
    const endpoint = createEndpoint();
    const call = async (message) => structuredClone(await endpoint.call(structuredClone(message)));
    return { remote: { listen: endpoint.listen, call }, terminate: () => undefined };
  });
}
