import { createEndpoint } from './endpoint';
import { Pool } from './pool';

/** A pool whose one worker is this thread, for work that holds a function and so cannot be sent. */
export function createPoolOnThisThread(): Pool {
  return new Pool(1, () => ({ remote: createEndpoint(), terminate: () => undefined }));
}
