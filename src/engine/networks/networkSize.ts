import { counted } from '../format';
import { hasFeePolicies, type Topology } from '../graph/topology';
import { latestPer } from '../memo';

const channelCounts = latestPer<Topology, number>();

/** Such as '126 nodes · 88 channels'. Only a network with fee policies has channels. */
export function describeSize(topology: Topology): string {
  const links = hasFeePolicies(topology)
    ? counted(
        channelCounts(topology, null, () => countChannels(topology)),
        'channel',
      )
    : counted(topology.source.length, 'edge');
  return `${counted(topology.ids.length, 'node')} · ${links}`;
}

/** Opposite one-way edges pair off into one channel. Every other edge is a channel by itself. */
function countChannels({ ids, source, target, twoWay }: Topology): number {
  // A linked list of the one-way edges at each node, filed under their lower end.
  const first = new Int32Array(ids.length).fill(-1);
  const next = new Int32Array(source.length);
  for (let edge = 0; edge < source.length; edge++) {
    if (twoWay[edge]) continue;
    const lower = Math.min(source[edge], target[edge]);
    next[edge] = first[lower];
    first[lower] = edge;
  }
  const surplus = new Int32Array(ids.length);
  let pairs = 0;
  for (let lower = 0; lower < ids.length; lower++) {
    for (let edge = first[lower]; edge >= 0; edge = next[edge]) {
      const higher = source[edge] + target[edge] - lower;
      const direction = source[edge] === lower ? 1 : -1;
      if (surplus[higher] * direction < 0) pairs++;
      surplus[higher] += direction;
    }
    for (let edge = first[lower]; edge >= 0; edge = next[edge]) {
      surplus[source[edge] + target[edge] - lower] = 0;
    }
  }
  return source.length - pairs;
}
