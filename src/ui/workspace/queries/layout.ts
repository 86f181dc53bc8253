import { useEffect } from 'react';
import type { Positions, Topology } from '../../../engine/graph/topology';
import type { UsablePart } from '../../../engine/layout/usablePart';
import { routingOf } from '../../../engine/schemes/registry';
import type { Settings } from '../../../engine/schemes/settings';
import { createBrowserPool } from '../../../workers/pool/browserPool';
import { Query, useQuery } from '../jobs';
import { pool } from '../pool';
import { useScenario } from '../workspace';
import { useNetwork } from './network';

/** Apart from the analysis, so that a layout can be interrupted without losing routes. */
const layoutPool = createBrowserPool(1);

const HEAD_START_MS_PER_NODE = 0.1;
const LAYOUTS_KEPT = 8;

interface LayoutOptions {
  signal?: AbortSignal;
  onFrame?: (frame: Positions) => void;
}

export function layOut(
  topology: Topology,
  { signal, onFrame }: LayoutOptions = {},
): Promise<Positions> {
  const options = { signal, interrupt: true, onProgress: onFrame };
  return layoutPool.run('layout.arrange', topology, { headStartMs: 0 }, options);
}

/** A pause after the first frame, which leaves the cores to the analysis. */
const headStartOf = ({ ids }: Topology) => HEAD_START_MS_PER_NODE * Math.min(ids.length, 10_000);

/** The latest part of each network that was laid out afresh. Later pictures are adapted from it. */
const laidOut = new WeakMap<Topology, UsablePart>();

/** For each network: settled once a view shows all of it. */
const demands = new WeakMap<Topology, { shown: Promise<void>; show(): void }>();

function demandFor(topology: Topology) {
  let show = () => {};
  const shown = new Promise<void>((resolve) => {
    show = resolve;
  });
  const demand = demands.get(topology) ?? { shown, show };
  demands.set(topology, demand);
  return demand;
}

/** With no core to spare, so large a network is drawn only when its first estimate is about due. */
const ESTIMATE_FIRST = { nodes: 10_000, cores: 2, ms: 600 };

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

const layoutQuery = new Query<Topology, Positions>(async (topology, { signal, show }) => {
  // Until a view shows it, the whole is for exports and miniatures, and all other work goes first.
  const idle = pool.whenIdle().then(() => layoutPool.whenIdle());
  await Promise.race([demandFor(topology).shown, idle]);
  const input = { earlier: laidOut.get(topology), headStartMs: headStartOf(topology) };
  const options = { signal, interrupt: true, onProgress: show };
  return layoutPool.run('layout.arrange', topology, input, options);
}, LAYOUTS_KEPT);

const usableQuery = new Query<
  { topology: Topology; own: Positions | null; routing: Settings },
  UsablePart
>(async ({ topology, own, routing }, { signal, show }) => {
  const earlier = laidOut.get(topology);
  const { nodes, cores, ms } = ESTIMATE_FIRST;
  if (!earlier && topology.ids.length >= nodes && pool.size <= cores) await pause(ms);
  const input = { own, earlier, routing, headStartMs: headStartOf(topology) };
  const options = { signal, interrupt: !own, onProgress: show };
  const part = await layoutPool.run('layout.arrangeUsable', topology, input, options);
  if (!part.isKept) laidOut.set(topology, part);
  return part;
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
export function usePositions({ isShown = false } = {}) {
  const { loaded } = useNetwork();
  const topology = loaded && !loaded.positions ? loaded.topology : null;
  useEffect(() => {
    if (isShown && topology) demandFor(topology).show();
  }, [isShown, topology]);
  const layout = useQuery(layoutQuery, topology);
  return { layout, positions: loaded?.positions ?? layout.value ?? null };
}
