import type { Positions, Topology } from '../../../engine/graph/topology';
import { createBrowserPool } from '../../../workers/pool/browserPool';
import { Query, useQuery } from '../jobs';
import { useNetwork } from './network';

/** Apart from the analysis, so that a layout can be interrupted without losing routes. */
const layoutPool = createBrowserPool(1);

const HEAD_START_MS_PER_NODE = 0.1;
const LAYOUTS_KEPT = 8;

interface LayoutOptions {
  signal?: AbortSignal;
  onFrame?: (frame: Positions) => void;
  /** A pause after the first frame, which leaves the cores to the analysis. */
  headStartMs?: number;
}

export function layOut(
  topology: Topology,
  { signal, onFrame, headStartMs = 0 }: LayoutOptions = {},
): Promise<Positions> {
  const options = { signal, interrupt: true, onProgress: onFrame };
  return layoutPool.run('layout.arrange', topology, { headStartMs }, options);
}

const layoutQuery = new Query<Topology, Positions>((topology, { signal, show }) => {
  const headStartMs = HEAD_START_MS_PER_NODE * Math.min(topology.ids.length, 10_000);
  return layOut(topology, { signal, onFrame: show, headStartMs });
}, LAYOUTS_KEPT);

/** Where the loaded network's nodes are: its own positions, or else the layout's latest frame. */
export function usePositions() {
  const { loaded } = useNetwork();
  const layout = useQuery(layoutQuery, loaded && !loaded.positions ? loaded.topology : null);
  return { layout, positions: loaded?.positions ?? layout.value ?? null };
}
