import { sum } from '../../arrays';
import type { Broadcasts, Unseen, View } from '../../model/view';
import { createRandom } from '../../random';
import { between, type Steps } from '../../steps';
import { type Senders, scoreBroadcasts } from '../diffusion/broadcasts';
import { type Peers, withoutNodes } from '../diffusion/flood';
import { Watch } from '../diffusion/watch';
import { pathEndings, pathsAllowed } from './pathEndings';
import type { Placement } from './view';
import { walkEndings } from './walkEndings';

/** With this many paths for each sender, they and the walks get an equal say. */
const PATHS_WORTH_WALKS = 100;

/** The stems that meet no adversary: as they are, and as a mistaken adversary has them. */
export function* unseenStems(view: View, placement: Placement): Steps<Unseen> {
  const [seen, believedSeen] = [0, 1].map(() => new Float64Array(view.sent.length));
  for (let part = 0; part < view.parts; part++) {
    view.forEachBlock(part, ({ cells, group, column, likelihood, actual, scale }) => {
      for (let cell = 0; cell < cells; cell++) {
        seen[group[cell]] += (actual ?? likelihood)[cell] * scale[column[cell]];
        believedSeen[group[cell]] += likelihood[cell] * scale[column[cell]];
      }
    });
    yield part / view.parts;
  }
  const rest = (sent: Float64Array, shares: Float64Array) =>
    sent.map((weight, node) => weight * Math.max(0, 1 - shares[node]));
  return { actual: rest(view.sent, seen), believed: rest(believedSent(placement), believedSeen) };
}

/** What the adversary makes of the broadcasts that those stems end in. */
export function* broadcastsAfterStems(
  placement: Placement,
  peers: Peers,
  effort: number,
): Steps<Broadcasts> {
  const { stem, sent, isAdversary, stops, believedStops, unplaced } = placement;
  // Where paths are sampled, the adversary must not be scored on its own sample.
  function* endings(stops: Uint8Array, purpose: string) {
    const ends = { isAdversary, stops };
    if (!stem.fluffsOnLoop) return walkEndings(stem, ends);
    return yield* pathEndings(stem, ends, createRandom(stem.seed, purpose));
  }
  const truth = { sent, ...(yield* between(0, 0.05, endings(stops, 'endings'))) };
  const believed = yield* between(0.05, 0.1, endings(believedStops, 'believed endings'));
  const listed = { sent: believedSent(placement), ...believed };
  const belief = withUnplaced(steadied(listed, placement), unplaced);
  const online = withoutNodes(peers, (node) => stops[node] > isAdversary[node]);
  const watch = new Watch(online, isAdversary);
  const score = scoreBroadcasts(watch, { truth, belief }, { seed: stem.seed, effort });
  return yield* between(0.1, 1, score);
}

function believedSent({ prior, believedStops }: Placement): Float64Array {
  return prior.map((weight, node) => (believedStops[node] ? 0 : weight));
}

/**
 * A few sampled paths are a noisy picture of stems that end at a loop. Walks that carry on are a
 * smooth one, and nearly right on the large networks that get few paths. So the two are blended.
 */
function steadied(paths: Senders, { stem, isAdversary, believedStops }: Placement): Senders {
  if (!stem.fluffsOnLoop || stem.routes) return paths;
  const walks = walkEndings(stem, { isAdversary, stops: believedStops });
  const trust = 1 / (1 + (PATHS_WORTH_WALKS / pathsAllowed(stem.graph.nodeCount)) ** 2);
  return {
    sent: paths.sent,
    cost: paths.cost + walks.cost,
    atLastHolder(values) {
      const smooth = walks.atLastHolder(values);
      return paths
        .atLastHolder(values)
        .map((row, i) => row.map((value, node) => trust * value + (1 - trust) * smooth[i][node]));
    },
  };
}

/** A node that the adversary cannot place gets the mean of all senders. */
function withUnplaced(senders: Senders, unplaced: Int32Array): Senders {
  if (unplaced.length === 0) return senders;
  const { sent } = senders;
  const atLastHolder = (values: Float64Array[]) =>
    senders.atLastHolder(values).map((expected) => {
      const mean = sum(expected.map((value, node) => value * sent[node])) / (sum(sent) || 1);
      for (const node of unplaced) expected[node] = mean;
      return expected;
    });
  return { ...senders, atLastHolder };
}
