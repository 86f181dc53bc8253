import { kernel } from '../../kernel';
import { allocateBits, setBit, takeBit } from './bits';

export const NO_SEGMENT = -1;

/**
 * The segments that a walk has reached by links and has yet to enter. Links point forwards, so in
 * the order of their heads each is entered after all that lead to it.
 */
export const segmentQueue = kernel((room) => {
  const heads = allocateBits(room);
  /** By head: the share of its routes that the walk has come by. It is 0 unless it waits. */
  const reach = new Float64Array(room);
  let waiting = 0;

  function addReach(head: number, share: number): void {
    waiting += +(reach[head] === 0);
    setBit(heads, head);
    reach[head] += share || Number.MIN_VALUE;
  }

  /** Its reach must be taken before more is added. */
  function nextHead(after: number): number {
    if (waiting === 0) return NO_SEGMENT;
    waiting--;
    return takeBit(heads, after);
  }

  function takeReach(head: number): number {
    const share = reach[head];
    reach[head] = 0;
    return share;
  }

  return { addReach, nextHead, takeReach };
});
