import { sum, withRoom } from '../../arrays';
import { reverse } from '../../graph/digraph';
import { Reachability } from '../../graph/reachability';
import { latestPer } from '../../memo';
import type { OnShare } from '../../steps';
import type { Routes } from './routes';
import { stopAt } from './routeTree';
import { Traffic } from './traffic';
import { walkUnseen } from './unseenWalk';

/** An estimate finds routes for about this long, from a number of nodes in this range. */
const SAMPLE = { seconds: 0.2, least: 20, most: 200 };

const inwardReachability = latestPer<Routes, Reachability>();

/** By node, the weight of the unseen payments that it sends, relays or receives, and of those that it sends. */
export function unseenLoad(
  traffic: Traffic,
  report?: OnShare,
): { load: Float64Array; own: Float64Array } {
  const { routes, groups, isAdversaryAt, endWeight, near, far } = traffic;
  const { nodeAt, placeOf, isLeaf, leaves } = routes.core;
  const { root, originOf } = routes.origins;
  const passing = new Float64Array(nodeAt.length);
  /** By place: the near weight whose routes end there unseen, as a leaf of it would be paid. */
  const arriving = new Float64Array(nodeAt.length);
  const leaving = new Float64Array(root.length);
  let below = new Float64Array(0);

  for (let origin = 0; origin < root.length; origin++) {
    if (groups.count[origin] === 0) continue;
    report?.(origin / root.length);
    const tree = routes.treeOf(origin);
    const { place } = tree;
    const { hops, from, to, share, unseen } = walkUnseen(tree, traffic);
    below = withRoom(below, place.length);
    below[0] = 0;
    for (let hop = 0; hop < hops; hop++) below[to[hop]] = 0;
    for (let hop = hops - 1; hop >= 0; hop--) {
      const vertex = to[hop];
      const at = place[vertex];
      if (isAdversaryAt[at]) continue;
      const stops = stopAt(tree, vertex);
      const onward = share[hop] * (below[vertex] + stops * endWeight[at]);
      const senders = groups.total[origin] * unseen[hop];
      below[from[hop]] += onward;
      passing[at] += senders * onward;
      arriving[at] += senders * share[hop] * stops;
    }
    leaving[origin] = below[0];
    arriving[root[origin]] += groups.total[origin];
  }

  const own = sentUnseen(traffic, leaving);
  const load = own.slice();
  passing.forEach((weight, place) => {
    load[nodeAt[place]] += weight;
  });
  for (const leaf of leaves.order) {
    if (isAdversaryAt[placeOf[leaf]]) continue;
    load[leaf] += far[leaf] * (arriving[placeOf[leaf]] - (originOf[leaf] < 0 ? 0 : near[leaf]));
  }
  own.forEach((sent, node) => {
    if (isLeaf[node]) load[nodeAt[placeOf[node]]] += sent;
  });
  return { load, own };
}

/** By node, given what each origin pays unseen beyond its root. */
export function sentUnseen(traffic: Traffic, leaving: Float64Array): Float64Array {
  const { routes, isAdversaryAt, leafWeight, near, far } = traffic;
  const { nodeAt, placeOf, isLeaf, leaves } = routes.core;
  const { originOf } = routes.origins;
  const isPaidLeaf = new Uint8Array(near.length);
  for (const leaf of leaves.order) isPaidLeaf[leaf] = 1;
  return near.map((weight, node) => {
    const place = placeOf[node];
    if (isAdversaryAt[place] || originOf[node] < 0) return 0;
    const hubAndSelf = isLeaf[node] ? far[nodeAt[place]] - isPaidLeaf[node] * far[node] : 0;
    return weight * (leaving[originOf[node]] + (leafWeight[place] + hubAndSelf));
  });
}

/** By node, the weight of all payments that it sends or receives. */
function ownPayments({ routes, near, far, reached }: Traffic): Float64Array {
  const inward = inwardReachability(
    routes,
    null,
    () => new Reachability(reverse(routes.arcs).digraph),
  );
  return inward.reached(near).map((from, node) => from * far[node] + near[node] * reached[node]);
}

/** A new adversary sees what it relays, and its own payments no longer count at all. */
export function interceptedWithEach(traffic: Traffic, report?: OnShare): Float64Array {
  const { load, own: ownUnseen } = unseenLoad(traffic, report);
  const unseen = sum(ownUnseen);
  const payments = sum(traffic.near.map((weight, node) => weight * traffic.reached[node]));
  return ownPayments(traffic).map((own, node) =>
    payments - own > 1e-12 * payments ? 1 - (unseen - load[node]) / (payments - own) : 0,
  );
}

/** The intercepted share from the routes of a few near ends, spread evenly by what they pay. */
export function interceptedInSample({ routes, near, far, reached, isAdversary }: Traffic): number {
  const affordable = Math.floor((SAMPLE.seconds / routes.seconds) * routes.origins.root.length);
  const draws = Math.max(SAMPLE.least, Math.min(SAMPLE.most, affordable));
  const sent = near.map((weight, node) => weight * reached[node]);
  const step = sum(sent) / draws;
  if (step === 0) return 0;
  let passed = step / 2;
  const drawn = sent.map((weight, node) => {
    const times = Math.floor((passed + weight) / step) - Math.floor(passed / step);
    passed += weight;
    return times && times / reached[node];
  });
  const [senders, recipients] = routes.backwards ? [far, drawn] : [drawn, far];
  const { own } = unseenLoad(new Traffic(routes, { senders, recipients }, isAdversary));
  return Math.max(0, 1 - sum(own) / draws);
}

/** How many payments each node relays, for traffic without adversaries. */
export function relayedPayments(traffic: Traffic, report?: OnShare): Float64Array {
  const { load } = unseenLoad(traffic, report);
  // The subtraction leaves a trace of rounding, which must not rank nodes that relay nothing.
  return ownPayments(traffic).map((own, node) =>
    load[node] - own > 1e-10 * own ? load[node] - own : 0,
  );
}
