import type { Topology } from '../../engine/graph/topology';
import { greedyChannels } from '../../engine/sybils/greedy';
import { type Joining, withSybils } from '../../engine/sybils/join';

export function join(topology: Topology, joining: Joining): Topology {
  return withSybils(topology, joining);
}

/** Each Sybil's peers. Those found so far are reported after every channel. */
export function findPeers(
  topology: Topology,
  joining: Joining,
  report: (peers: string[][]) => void,
): string[][] {
  const peers = Array.from({ length: joining.settings.sybils }, (): string[] => []);
  for (const { sybil, peer } of greedyChannels(topology, joining)) {
    peers[sybil].push(peer);
    report(peers);
  }
  return peers;
}
