import { bucketBy } from '../../arrays';
import type { FollowUp } from '../signs/followUps';
import type { Panels } from './panels';

/** Follow-ups as seen from one end. Group g has ties `start[g]` to `start[g + 1] - 1`. */
export interface Ties {
  start: Int32Array;
  /** By tie: the group at its other end, and the chance of the follow-up. */
  other: Int32Array;
  chance: Float64Array;
}

export function tiesFrom(
  end: 'earlier' | 'later',
  followUps: FollowUp[],
  { groupOf, groupSize }: Panels,
): Ties {
  const otherEnd = end === 'earlier' ? 'later' : 'earlier';
  const groups = followUps.map((followUp) => groupOf[followUp[end]]);
  const { offsets, order } = bucketBy(groups, groupSize.length);
  return {
    start: offsets,
    other: order.map((nth) => groupOf[followUps[nth][otherEnd]]),
    chance: Float64Array.from(order, (nth) => followUps[nth].chance),
  };
}
