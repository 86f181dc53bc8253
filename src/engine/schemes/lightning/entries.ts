import { type Buckets, bucketBy, inBucket, indices } from '../../arrays';
import { outDegree } from '../../graph/digraph';
import { Arrivals } from './arrivals';
import type { Traffic } from './traffic';

/** Vertices that one part visits, when trees are at hand. */
const STEPS_PER_PART = 1e6;
/** Cells that one part holds, when each part has to compute trees again. */
const CELLS_PER_BATCH = 12e6;
/** Where nearly all routes tie, an origin's walks overlap, and a few large parts let them share. */
const TIED = { fromShare: 0.9, leastParts: 6, cellsPerPart: 3e6 };
/** An entry with one group of senders needs only a sum, which is this much cheaper than its exits. */
const SOLO_DISCOUNT = 0.15;

/** The arrivals sorted by entry, and the entries dealt out among parts. */
export class Entries {
  readonly arrivals: Arrivals;
  /** By arc: how many rows of suspects use it as an entry. */
  readonly groupCount: Int32Array;
  readonly byEntry: Buckets;
  /** Whether a part takes its arrivals tree by tree, and not entry by entry. */
  readonly isByOrigin: boolean;

  private partCount: number | undefined;
  private dealt: { entries: Buckets; arrivals: Buckets } | undefined;
  private readonly lastGroup: Int32Array;
  /** By arc: about how many vertices lie beyond it, over all its arrivals. */
  private readonly beyond: Float64Array;

  constructor(
    private readonly traffic: Traffic,
    earlier?: Entries,
  ) {
    const arcCount = traffic.routes.arcs.heads.length;
    this.groupCount = new Int32Array(arcCount);
    this.lastGroup = new Int32Array(arcCount).fill(-1);
    this.beyond = new Float64Array(arcCount);
    this.arrivals = new Arrivals(traffic, earlier?.arrivals);
    this.countGroups();

    const entryOf = this.arrivals.entry.subarray(0, this.arrivals.count);
    this.byEntry = bucketBy(entryOf, arcCount);
    this.isByOrigin = !traffic.routes.complete || traffic.routes.tiedShare > TIED.fromShare;
  }

  arrivalsAt(entry: number): Int32Array {
    return inBucket(this.byEntry, entry);
  }

  /** This and `byPart` are made on first use, since a click needs neither. */
  get parts(): number {
    this.partCount ??= this.countParts();
    return this.partCount;
  }

  get byPart(): { entries: Buckets; arrivals: Buckets } {
    if (!this.dealt) {
      const partOf = this.dealOut();
      const { entry, count } = this.arrivals;
      const ofArrival = entry.subarray(0, count).map((arc) => partOf[arc]);
      this.dealt = {
        entries: bucketBy(partOf, this.parts),
        arrivals: bucketBy(ofArrival, this.parts),
      };
    }
    return this.dealt;
  }

  private countGroups(): void {
    const { groupCount, lastGroup } = this;
    const { count, entry, group, beyond } = this.arrivals;
    const { offsets } = this.traffic.rows.ofGroup;
    for (let arrival = 0; arrival < count; arrival++) {
      const arc = entry[arrival];
      const own = group[arrival];
      if (lastGroup[arc] !== own) groupCount[arc] += offsets[own + 1] - offsets[own];
      lastGroup[arc] = own;
      this.beyond[arc] += beyond[arrival];
    }
  }

  private countParts(): number {
    const { groupCount, beyond, traffic } = this;
    const { arcs } = traffic.routes;
    const exits = traffic.isAdversary.reduce(
      (all, is, node) => all + is * outDegree(arcs, node),
      0,
    );
    let steps = 0;
    let cells = 0;
    let entries = 0;
    for (let entry = 0; entry < beyond.length; entry++) {
      if (groupCount[entry] === 0) continue;
      entries++;
      steps += beyond[entry] * (groupCount[entry] === 1 ? SOLO_DISCOUNT : 1);
      if (groupCount[entry] > 1) cells += Math.min(beyond[entry], exits * groupCount[entry]);
    }
    const most = this.isByOrigin ? Math.max(TIED.leastParts, cells / TIED.cellsPerPart) : Infinity;
    const wanted = traffic.routes.complete
      ? Math.min(most, steps / STEPS_PER_PART)
      : cells / CELLS_PER_BATCH;
    return Math.max(1, Math.min(entries, Math.ceil(wanted)));
  }

  /**
   * Deals shared entries out like cards, largest first, so that parts are alike in cost and
   * content. An origin's solo entries stay together, so that its tree is read once for them.
   */
  private dealOut(): Int32Array {
    const { groupCount, beyond, lastGroup, parts } = this;
    const partOf = new Int32Array(groupCount.length).fill(-1);
    const shared: number[] = [];
    for (let entry = 0; entry < groupCount.length; entry++) {
      if (groupCount[entry] === 1) partOf[entry] = lastGroup[entry] % parts;
      else if (groupCount[entry] > 1) shared.push(entry);
    }
    shared.sort((a, b) => beyond[b] - beyond[a]);
    // Parts take seats from the middle, by the golden ratio, so the first few are typical of all.
    const offset = (part: number) => (0.5 + part * 0.618034) % 1;
    const partAt = indices(parts).sort((a, b) => offset(a) - offset(b));
    shared.forEach((entry, rank) => {
      // Turning round at each end keeps the first part from getting the largest of every round.
      const seat = rank % (2 * parts);
      partOf[entry] = partAt[seat < parts ? seat : 2 * parts - 1 - seat];
    });
    return partOf;
  }
}
