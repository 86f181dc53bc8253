import { type Found, type Labels, PLACE_SLOTS, type Reached, TIED } from './labels';
import type { ArcTables } from './tables';

/** Route counts are kept as a number below this, times a power of it, so they never overflow. */
const COUNT_BASE = 2 ** 500;
const SHARE_SLOTS = 4096;

/** After a search: every cheapest way into each tied place, and its share of the routes there. */
export function allocateTies(arcs: number) {
  return {
    /** The tied places, each after those that lead to it. Tips may be left out. */
    tied: new Int32Array(PLACE_SLOTS),
    /** By link. Its share is an index into `shares`, which lists nearly every share just once. */
    tail: new Int32Array(arcs + 1),
    head: new Int32Array(arcs + 1),
    share: new Int32Array(arcs),
    shares: new Float64Array(arcs),
    /** By link: the routes that come by it; and by tied place their sum, in the same unit. */
    routes: new Float64Array(arcs + 1),
    routesInto: new Float64Array(PLACE_SLOTS),
  };
}

export type Ties = ReturnType<typeof allocateTies>;

export function createTieFinder(
  { distance, parent, order, tips }: Labels,
  ties: Ties,
  inward: ArcTables,
) {
  const { offsets, heads: tails, costs } = inward;
  const { tied, tail, head, routes, routesInto } = ties;
  /** By place: the root or tied place above it, which has as many cheapest routes as it has. */
  const segment = new Int32Array(PLACE_SLOTS);
  /** By the head of a segment. It is 0 until they are counted. */
  const routeCount = new Float64Array(PLACE_SLOTS);
  const routeCountPower = new Int32Array(PLACE_SLOTS);
  /** Tied places that wait to be counted, the next one last. */
  const waiting = new Int32Array(PLACE_SLOTS + tail.length);
  let tiedCount = 0;

  function find(reached: Reached, freeFirstHop: boolean): Found {
    const root = order[0];
    routeCountPower[root] = 0;
    routeCount[root] = 1;
    const links = countRoutes(listTied(reached), freeFirstHop ? root : -1);
    return { listed: reached.listed, tipCount: reached.tipCount, tiedCount, links };
  }

  /** Counts the routes to each waiting place, and returns the number of links into them. */
  function countRoutes(waitingCount: number, freeTail: number): number {
    let links = 0;
    tiedCount = 0;
    for (let length = waitingCount; length > 0; ) {
      const place = waiting[--length];
      if (routeCount[place] > 0) continue;
      const end = listWaysInto(place, freeTail, links);
      let above = length + 1;
      let power = 0;
      let total = 0;
      for (let link = links; link < end; link++) {
        const earlier = segment[tail[link]];
        head[link] = place;
        total += routes[link] = routeCount[earlier];
        power = Math.max(power, routeCountPower[earlier]);
        if (routes[link] === 0) waiting[above++] = earlier;
      }
      // Its turn comes again once the segments that lead to it are counted.
      if (above > length + 1) length = above;
      else {
        setCount(place, power > 0 ? rescaled(links, end, power) : total, power);
        tied[tiedCount++] = place;
        links = end;
      }
    }
    return links;
  }

  /** Fills `segment` and `waiting`, and returns how many wait. */
  function listTied({ listed, tipCount }: Reached): number {
    let length = 0;
    for (let i = 0; i < tipCount; i++) {
      waiting[length] = tips[i];
      length += +(parent[tips[i]] === TIED);
    }
    const tiedTips = length;
    segment[order[0]] = order[0];
    for (let i = 1; i < listed; i++) {
      const place = order[i];
      waiting[length] = segment[TIED] = place;
      segment[place] = segment[parent[place]];
      length += +(parent[place] === TIED);
    }
    waiting.subarray(tiedTips, length).reverse();
    for (let i = 0; i < length; i++) routeCount[waiting[i]] = 0;
    return length;
  }

  /** Writes their tails from the link `first` on, and returns where they end. */
  function listWaysInto(place: number, freeTail: number, first: number) {
    const cheapest = distance[place];
    let link = first;
    for (let arc = offsets[place], end = offsets[place + 1]; arc < end; arc++) {
      const from = tails[arc];
      tail[link] = from;
      link += +(distance[from] + (from === freeTail ? 1 : costs[arc]) === cheapest);
    }
    return link;
  }

  /** Brings the links' routes to the highest power among them, and adds them up. */
  function rescaled(first: number, end: number, power: number): number {
    let total = 0;
    for (let link = first; link < end; link++) {
      total += routes[link] /= COUNT_BASE ** (power - routeCountPower[segment[tail[link]]]);
    }
    return total;
  }

  function setCount(place: number, total: number, power: number): void {
    routesInto[place] = total;
    routeCount[place] = total < COUNT_BASE ? total : total / COUNT_BASE;
    routeCountPower[place] = total < COUNT_BASE ? power : power + 1;
  }

  return find;
}

/** Fills `share` and `shares` for so many links, and returns how many shares are listed. */
export function createSharer({ head, routes, routesInto, share, shares }: Ties) {
  /** By share, rounded: where `shares` probably lists it. */
  const listedAt = new Int32Array(SHARE_SLOTS + 1);

  return function shareOut(links: number): number {
    let count = 0;
    for (let link = 0; link < links; link++) {
      const value = routes[link] / routesInto[head[link]];
      const slot = (value * SHARE_SLOTS) | 0;
      // A slot may have been taken by another share, or another tree; that only costs a repeat.
      if (listedAt[slot] >= count || shares[listedAt[slot]] !== value) {
        listedAt[slot] = count;
        shares[count++] = value;
      }
      share[link] = listedAt[slot];
    }
    return count;
  };
}
