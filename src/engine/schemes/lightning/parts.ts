import { type Buckets, bucketBy, indices, picked } from '../../arrays';
import { outDegree } from '../../graph/digraph';
import type { Entries } from './entries';
import { CELLS_PER_BATCH } from './routes';
import type { Traffic } from './traffic';

/** Vertices that one part visits, when trees are at hand. */
const STEPS_PER_PART = 1e6;
/** Where nearly all routes tie, an origin's walks overlap, and a few large parts let them share. */
const TIED = { fromShare: 0.9, leastParts: 6, cellsPerPart: 3e6 };
/** An entry with one group of senders needs only a sum, which is this much cheaper than its exits. */
const SOLO_DISCOUNT = 0.15;

/** The entries, dealt out for a whole pass. */
export interface Parts {
  count: number;
  entries: Buckets;
  /** Null where a part takes its arrivals entry by entry, and not tree by tree. */
  arrivals: Buckets | null;
}

/** By arc. */
interface Loads {
  /** How many rows of suspects use it as an entry, and the last group among them. */
  rows: Int32Array;
  lastGroup: Int32Array;
  /** About how many vertices lie beyond it, over all its arrivals. */
  beyond: Float64Array;
}

export function divideIntoParts(traffic: Traffic, entries: Entries): Parts {
  const isByOrigin = !traffic.routes.complete || traffic.routes.tiedShare > TIED.fromShare;
  const loads = measureLoads(entries, traffic.routes.arcs.heads.length);
  const count = countParts(traffic, loads, isByOrigin);
  const partOf = dealOut(loads, count);
  const entryOf = entries.arrivals.entry.subarray(0, entries.arrivals.count);
  return {
    count,
    entries: bucketBy(partOf, count),
    arrivals: isByOrigin ? bucketBy(picked(partOf, entryOf), count) : null,
  };
}

function measureLoads(entries: Entries, arcCount: number): Loads {
  const { arrivals } = entries;
  const rows = new Int32Array(arcCount);
  const lastGroup = new Int32Array(arcCount).fill(-1);
  const beyond = new Float64Array(arcCount);
  for (let arrival = 0; arrival < arrivals.count; arrival++) {
    const arc = arrivals.entry[arrival];
    const group = arrivals.group[arrival];
    if (lastGroup[arc] !== group) rows[arc] += entries.rowsOf(group);
    lastGroup[arc] = group;
    beyond[arc] += arrivals.beyond[arrival];
  }
  return { rows, lastGroup, beyond };
}

function countParts(
  { routes, isAdversary }: Traffic,
  { rows, beyond }: Loads,
  isByOrigin: boolean,
) {
  const exits = isAdversary.reduce((all, is, node) => all + is * outDegree(routes.arcs, node), 0);
  let steps = 0;
  let cells = 0;
  let entries = 0;
  for (let entry = 0; entry < beyond.length; entry++) {
    if (rows[entry] === 0) continue;
    entries++;
    steps += beyond[entry] * (rows[entry] === 1 ? SOLO_DISCOUNT : 1);
    if (rows[entry] > 1) cells += Math.min(beyond[entry], exits * rows[entry]);
  }
  const most = isByOrigin ? Math.max(TIED.leastParts, cells / TIED.cellsPerPart) : Infinity;
  const wanted = routes.complete ? Math.min(most, steps / STEPS_PER_PART) : cells / CELLS_PER_BATCH;
  return Math.max(1, Math.min(entries, Math.ceil(wanted)));
}

/**
 * Deals shared entries out like cards, largest first, so that parts are alike in cost and
 * content. An origin's solo entries stay together, so that its tree is read once for them.
 */
function dealOut({ rows, lastGroup, beyond }: Loads, parts: number): Int32Array {
  const partOf = new Int32Array(rows.length).fill(-1);
  const shared: number[] = [];
  for (let entry = 0; entry < rows.length; entry++) {
    if (rows[entry] === 1) partOf[entry] = lastGroup[entry] % parts;
    else if (rows[entry] > 1) shared.push(entry);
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
