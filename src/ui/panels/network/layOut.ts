import type { Positions, Topology } from '../../../engine/graph/topology';
import { createBrowserPool } from '../../../workers/pool/browserPool';

/** Apart from the analysis, so that a layout can be interrupted without losing routes. */
const layoutPool = createBrowserPool(1);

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
