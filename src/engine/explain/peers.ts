import type { Topology } from '../graph/topology';
import type { Obstacle } from '../graph/usableGraph';
import type { Load } from '../model/view';

/** One direction of a channel: an edge of the topology. */
export interface Side {
  edge: number;
  obstacle: Obstacle | null;
}

/** A side is null where the network has no edge that way. */
export interface Channel {
  outward: Side | null;
  inward: Side | null;
  /** NaN is absent. */
  capacitySat: number;
}

export interface Peer {
  node: number;
  channels: Channel[];
  isUsable: boolean;
  capacitySat: number;
  /** Of the node's own transactions. Parallel channels are one hop to a route, so they share it. */
  share: number;
}

/**
 * A node's peers, usable and largest first. A topology has no channel ids, so an edge is paired
 * with the nearest one before it that runs the other way and has the same capacity.
 */
export function peersOf(topology: Topology, obstacles: (Obstacle | null)[], node: number): Peer[] {
  const { source, target, twoWay, fields } = topology;
  const peers = new Map<number, Peer>();
  source.forEach((from, edge) => {
    if (from !== node && target[edge] !== node) return;
    const other = from === node ? target[edge] : from;
    const peer = peers.get(other) ?? {
      ...{ node: other, channels: [], isUsable: false, capacitySat: 0, share: 0 },
    };
    peers.set(other, peer);
    const side = { edge, obstacle: obstacles[edge] };
    const capacitySat = fields.capacitySat?.[edge] ?? Number.NaN;
    const way = from === node ? 'outward' : 'inward';
    peer.isUsable ||= side.obstacle === null;
    const waiting = peer.channels.findLast(
      (channel) => !channel[way] && Object.is(channel.capacitySat, capacitySat),
    );
    if (waiting && !twoWay[edge]) waiting[way] = side;
    else {
      const back = twoWay[edge] ? side : null;
      peer.channels.push({ outward: back, inward: back, [way]: side, capacitySat });
      peer.capacitySat += capacitySat || 0;
    }
  });
  return [...peers.values()].sort(
    (a, b) => Number(b.isUsable) - Number(a.isUsable) || b.capacitySat - a.capacitySat,
  );
}

/** Those that carry most of the node's transactions come first. */
export function withShares(peers: Peer[], loads: Load[], node: number): Peer[] {
  const shares = new Map(loads.filter(({ from }) => from === node).map((l) => [l.to, l.share]));
  return peers
    .map((peer) => ({ ...peer, share: shares.get(peer.node) ?? 0 }))
    .sort((a, b) => b.share - a.share);
}
