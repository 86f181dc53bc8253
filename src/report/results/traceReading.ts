import { hasPool, type Trace } from '../../engine/mixes/trace';

/** What is taken for granted of an imported trace. A pool's steady rounds look like a threshold mix. */
export function mixAssumption(trace: Trace): string {
  return hasPool(trace)
    ? 'Read as a pool mix: a message can leave in a later round than it came in.'
    : 'Read as a threshold mix: each message leaves in the round it came in.';
}
