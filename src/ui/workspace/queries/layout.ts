import type { Positions, Topology } from '../../../engine/graph/topology';
import type { UsablePart } from '../../../engine/layout/usablePart';
import { routingOf } from '../../../engine/schemes/registry';
import type { Settings } from '../../../engine/schemes/settings';
import { createBrowserPool } from '../../../workers/pool/browserPool';
import { Query, useQuery } from '../jobs';
import { useScenario } from '../workspace';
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

const headStartOf = ({ ids }: Topology) => HEAD_START_MS_PER_NODE * Math.min(ids.length, 10_000);

const layoutQuery = new Query<Topology, Positions>(async (topology, { signal, show }) => {
  // The usable part is what is on the screen, so it goes first when both are asked for at once.
  await Promise.resolve();
  return layOut(topology, { signal, onFrame: show, headStartMs: headStartOf(topology) });
}, LAYOUTS_KEPT);

const usableQuery = new Query<
  { topology: Topology; own: Positions | null; routing: Settings },
  UsablePart
>(({ topology, own, routing }, { signal, show }) => {
  const input = { own, routing, headStartMs: own ? 0 : headStartOf(topology) };
  const options = { signal, interrupt: !own, onProgress: show };
  return layoutPool.run('layout.arrangeUsable', topology, input, options);
}, LAYOUTS_KEPT);

/** The loaded network's usable part. The one for the settings before stays until it is replaced. */
export function useUsablePart(isWanted: boolean) {
  const { loaded } = useNetwork();
  const settings = useScenario((scenario) => scenario.settings);
  // Whom the adversary seeks changes the routes, but not what is usable.
  const routing = routingOf({ ...settings, about: 'sender' });
  const input = loaded && { topology: loaded.topology, own: loaded.positions, routing };
  const layout = useQuery(usableQuery, isWanted ? input : null);
  const { shown } = layout;
  return { layout, part: shown && shown.input.topology === loaded?.topology ? shown.value : null };
}

/** Where the loaded network's nodes are: its own positions, or else the layout's latest frame. */
export function usePositions() {
  const { loaded } = useNetwork();
  const layout = useQuery(layoutQuery, loaded && !loaded.positions ? loaded.topology : null);
  return { layout, positions: loaded?.positions ?? layout.value ?? null };
}
