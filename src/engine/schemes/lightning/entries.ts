import { type Buckets, bucketBy, inBucket } from '../../arrays';
import { Arrivals } from './arrivals';
import type { Traffic } from './traffic';

/** The arrivals, sorted by entry. */
export class Entries {
  readonly arrivals: Arrivals;
  readonly byEntry: Buckets;

  constructor(
    private readonly traffic: Traffic,
    earlier?: Entries,
  ) {
    this.arrivals = new Arrivals(traffic, earlier?.arrivals);
    const entryOf = this.arrivals.entry.subarray(0, this.arrivals.count);
    this.byEntry = bucketBy(entryOf, traffic.routes.arcs.heads.length);
  }

  arrivalsAt(entry: number): Int32Array {
    return inBucket(this.byEntry, entry);
  }

  /** Whether several rows of suspects use it. */
  isShared(entry: number): boolean {
    const { offsets, order } = this.byEntry;
    if (offsets[entry] === offsets[entry + 1]) return false;
    const { group } = this.arrivals;
    const own = group[order[offsets[entry]]];
    return own !== group[order[offsets[entry + 1] - 1]] || this.rowsOf(own) > 1;
  }

  rowsOf(group: number): number {
    const { offsets } = this.traffic.rows.ofGroup;
    return offsets[group + 1] - offsets[group];
  }
}
