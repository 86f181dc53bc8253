import type { Exposure } from '../../engine/analysis/exposure';
import { sum } from '../../engine/arrays';
import type { Topology } from '../../engine/graph/topology';
import { serialOf } from '../../engine/memo';
import { MAX_NODES_TRIED_IN_TURN } from '../../engine/model/view';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import { beginStage, type JobControl } from '../job';
import type { Pool } from '../pool/pool';
import type { Inspection } from './inspect';
import { shareTables } from './shareTables';

/** A difference of shares below this is rounding. */
const ROUNDING = 1e-11;

/**
 * By node of the topology, the intercepted share if it joined the adversaries; NaN for them and
 * for idle nodes. Null where the scheme has no formula, and there are too many nodes to try each.
 */
async function interceptedWithEach(
  pool: Pool,
  { topology, settings, adversaries }: Inspection,
  { signal, onProgress }: JobControl,
): Promise<Float64Array | null> {
  const options = await shareTables(pool, topology, settings, { signal, onProgress });
  const report = beginStage('Trying each node', { onProgress }, 'worth');
  const [{ topologyNode }, byFormula] = await Promise.all([
    pool.run('analysis.describeGraph', topology, settings, options),
    pool.run(
      'nodes.interceptedWithEach',
      topology,
      { settings, adversaries },
      { ...options, onProgress: report },
    ),
  ]);
  if (!byFormula && topologyNode.length > MAX_NODES_TRIED_IN_TURN) return null;
  const shares = new Float64Array(topology.ids.length).fill(Number.NaN);
  const taken = new Set(adversaries);
  const keep = (share: number, node: number) => {
    const row = topologyNode[node];
    if (!taken.has(topology.ids[row])) shares[row] = share < ROUNDING ? 0 : Math.min(1, share);
  };
  const tryNode = (node: number) => {
    report(node / topologyNode.length);
    const input = { settings, adversaries: [...adversaries, topology.ids[topologyNode[node]]] };
    return pool.run('nodes.interceptedBy', topology, input, options);
  };
  if (byFormula) byFormula.forEach(keep);
  else await pool.inOrder(topologyNode.length, tryNode, keep);
  return shares;
}

const latestRelays = new WeakMap<Topology, { key: string; relays: Float64Array | null }>();

const relaysKey = (settings: Settings) => JSON.stringify([serialOf(schemeOf(settings)), settings]);

/** What each node would see as the only adversary. It is kept, since no click changes it. */
export async function measureRelays(
  pool: Pool,
  { topology, settings }: { topology: Topology; settings: Settings },
  control: JobControl = {},
): Promise<Float64Array | null> {
  const key = relaysKey(settings);
  const known = latestRelays.get(topology);
  if (known?.key === key) return known.relays;
  const relays = await interceptedWithEach(pool, { topology, settings, adversaries: [] }, control);
  latestRelays.set(topology, { key, relays });
  return relays;
}

/** What each honest node would add to the intercepted share. Its own transactions cease to count. */
export async function measureGain(
  pool: Pool,
  inspection: Inspection,
  { sent, intercepted }: Exposure,
  control: JobControl = {},
): Promise<Float64Array | null> {
  const shares = await (inspection.adversaries.length > 0
    ? interceptedWithEach(pool, inspection, control)
    : measureRelays(pool, inspection, control));
  const now = sum(sent.map((weight, row) => weight * intercepted[row] || 0)) / sum(sent) || 0;
  return shares?.map((share) => (Math.abs(share - now) < ROUNDING ? 0 : share - now)) ?? null;
}

/** Both of those, as one stage of progress. */
export async function measureWorth(
  pool: Pool,
  inspection: Inspection,
  exposure: Exposure,
  { signal, onProgress }: JobControl = {},
) {
  const { topology, settings, adversaries } = inspection;
  const isKnown = latestRelays.get(topology)?.key === relaysKey(settings);
  const passes = isKnown || adversaries.length === 0 ? 1 : 2;
  const controlOf = (pass: number): JobControl => ({
    signal,
    onProgress: (progress) => onProgress?.({ ...progress, done: (pass + progress.done) / passes }),
  });
  return {
    gain: await measureGain(pool, inspection, exposure, controlOf(0)),
    relays: await measureRelays(pool, inspection, controlOf(passes - 1)),
  };
}
