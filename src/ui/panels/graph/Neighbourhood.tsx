import { useLayoutEffect, useMemo } from 'react';
import type { Topology } from '../../../engine/graph/topology';
import { placePeers, placeRoutes } from '../../../engine/layout/neighbourhood';
import { useSurroundings } from '../card/useSurroundings';
import { type Diagram, diagramOf, peersRemark, roomIn, routesRemark } from './diagram';
import type { ViewSize } from './usableScene';

interface NeighbourhoodProps {
  topology: Topology;
  node: number;
  of: 'peers' | 'routes';
  adversaries: number[];
  size: ViewSize;
  lend(diagram: Diagram | null): void;
}

/** Lends the view a diagram of one node's surroundings, as the editor lends it gestures. */
export default function Neighbourhood({
  topology,
  node,
  of,
  adversaries,
  size,
  lend,
}: NeighbourhoodProps) {
  const { peers, flow, transactions, isStale } = useSurroundings(topology, node);
  const diagram = useMemo(() => {
    if (!peers || (of === 'routes' && !flow)) return null;
    const room = roomIn(size);
    const loads = flow?.loads ?? [];
    const takesPart = peers.some(({ isUsable }) => isUsable);
    const hops = peers
      .filter((peer) => peer.node !== node && peer.isUsable === takesPart)
      .map(({ node: to, share }) => ({ from: node, to, share }));
    const placed =
      of === 'peers'
        ? placePeers(node, hops, room.rows)
        : placeRoutes(node, loads, room.rows, room.hops);
    const remarks = [
      of === 'peers'
        ? peersRemark(placed, transactions)
        : routesRemark(placed, loads.length, transactions),
      loads.length > 0 && adversaries.includes(node) && 'As if it were honest.',
      flow?.draws && 'Shares are estimates.',
      isStale && 'Updating…',
    ];
    return {
      ...diagramOf(topology, placed, adversaries, room),
      remark: remarks.filter(Boolean).join(' '),
    };
  }, [topology, node, of, adversaries, size, peers, flow, transactions, isStale]);

  // The diagram before stays while the next is on its way, or the map would flash up between them.
  useLayoutEffect(() => {
    if (diagram) lend(diagram);
  }, [lend, diagram]);
  useLayoutEffect(() => () => lend(null), [lend]);
  return null;
}
