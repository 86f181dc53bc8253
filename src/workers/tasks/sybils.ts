import type { Topology } from '../../engine/graph/topology';
import { type GreedyChannel, greedyChannels } from '../../engine/sybils/greedy';
import { type Joining, withSybils } from '../../engine/sybils/join';

export function join(topology: Topology, joining: Joining): Topology {
  return withSybils(topology, joining);
}

interface Search {
  key: string;
  channels: Generator<GreedyChannel>;
  peers: string[][];
}

const paused = new WeakMap<Topology, Search>();

/**
 * Each Sybil's peers, up to `count` in all. Those found so far are reported after every channel.
 * A search that stops short of its last channel is kept, and a larger count takes it further.
 */
export function findPeers(
  topology: Topology,
  {
    count,
    mostEnds,
    ...joining
  }: Pick<Joining, 'settings' | 'adversaries'> & { count: number; mostEnds?: number },
  report: (peers: string[][]) => void,
): string[][] {
  const { sybils, sybilLinks } = joining.settings;
  const key = JSON.stringify([joining, mostEnds]);
  let search = paused.get(topology);
  paused.delete(topology);
  if (search?.key !== key) {
    const peers = Array.from({ length: sybils }, () => []);
    search = { key, channels: greedyChannels(topology, joining, mostEnds), peers };
  }
  const { channels, peers } = search;
  while (peers.flat().length < count) {
    const { done, value } = channels.next();
    if (done) return peers;
    peers[value.sybil].push(value.peer);
    report(peers);
  }
  if (count < sybils * Number(sybilLinks)) paused.set(topology, search);
  return peers;
}
