import { inBucket } from '../../arrays';
import type { Panels } from './panels';

/** One receiver's cells in the order in which they are visited: by sender, and then by group. */
export interface Seating {
  senders: Int32Array;
  /** The k-th of them has seats `start[k]` to `start[k + 1] - 1`. */
  start: Int32Array;
  /** Of each of the receiver's cells, row by row. */
  seatOf: Int32Array;
}

/** By receiver. It is a counting sort, with counters that all receivers share. */
export function seatingsOf(panels: Panels, senderCount: number): Seating[] {
  const { columnStart, columnGroup, rowPanel, groupSender } = panels;
  // Each counts cells at first, then holds the next free seat, and is left at 0.
  const [bySender, metSenders] = [0, 1].map(() => new Int32Array(senderCount));
  const [byGroup, metGroups] = [0, 1].map(() => new Int32Array(groupSender.length));
  return Array.from({ length: panels.untraced }, (_, receiver) => {
    const columns = Array.from(inBucket(panels.rows, receiver), (row) =>
      columnGroup.subarray(columnStart[rowPanel[row]], columnStart[rowPanel[row] + 1]),
    );
    let senders = 0;
    let groups = 0;
    for (const ofRow of columns) {
      for (let k = 0; k < ofRow.length; k++) {
        const group = ofRow[k];
        if (byGroup[group]++ === 0) metGroups[groups++] = group;
        if (bySender[groupSender[group]]++ === 0) metSenders[senders++] = groupSender[group];
      }
    }
    const start = new Int32Array(senders + 1);
    for (let k = 0; k < senders; k++) {
      start[k + 1] = start[k] + bySender[metSenders[k]];
      bySender[metSenders[k]] = start[k];
    }
    for (let k = groups - 1; k >= 0; k--) {
      const group = metGroups[k];
      const first = bySender[groupSender[group]];
      bySender[groupSender[group]] += byGroup[group];
      byGroup[group] = first;
    }
    const seatOf = new Int32Array(start[senders]);
    let cell = 0;
    for (const ofRow of columns) {
      for (let k = 0; k < ofRow.length; k++) seatOf[cell++] = byGroup[ofRow[k]]++;
    }
    for (let k = 0; k < senders; k++) bySender[metSenders[k]] = 0;
    for (let k = 0; k < groups; k++) byGroup[metGroups[k]] = 0;
    return { senders: metSenders.slice(0, senders), start, seatOf };
  });
}
