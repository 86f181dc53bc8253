import { sum } from '../../arrays';
import type { Broadcasts, Unseen, View } from '../../model/view';
import { createRandom } from '../../random';
import { between, type Steps } from '../../steps';
import { type Senders, scoreBroadcasts } from '../diffusion/broadcasts';
import { type Peers, withoutNodes } from '../diffusion/flood';
import { Watch } from '../diffusion/watch';
import { pathEndings } from './pathEndings';
import type { Placement } from './view';
import { walkEndings } from './walkEndings';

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
  const belief = withUnplaced({ sent: believedSent(placement), ...believed }, unplaced);
  const online = withoutNodes(peers, (node) => stops[node] > isAdversary[node]);
  const watch = new Watch(online, isAdversary);
  const score = scoreBroadcasts(watch, { truth, belief }, { seed: stem.seed, effort });
  return yield* between(0.1, 1, score);
}

function believedSent({ prior, believedStops }: Placement): Float64Array {
  return prior.map((weight, node) => (believedStops[node] ? 0 : weight));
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
