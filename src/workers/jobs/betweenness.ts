import type { Topology } from '../../engine/graph/topology';
import { DEFAULT_SETTINGS, type Settings } from '../../engine/schemes/settings';
import type { JobControl } from '../job';
import type { Pool } from '../pool/pool';
import { shareTables, type TableProgress } from './shareTables';

const latest = new WeakMap<Topology, { key: string; scores: Float64Array }>();

/**
 * Betweenness by node of the usable graph: over cheapest routes for Lightning, and over
 * fewest-hop paths of the topology for any other scheme.
 */
export async function measureBetweenness(
  pool: Pool,
  topology: Topology,
  { scheme, cost, amount, about }: Settings,
  control: JobControl<TableProgress> = {},
): Promise<Float64Array> {
  const routing = scheme === 'lightning' ? { cost, amount, about } : { cost: 'hops' as const };
  const key = JSON.stringify(routing);
  const known = latest.get(topology);
  if (known?.key === key) return known.scores;

  const settings: Settings = { ...DEFAULT_SETTINGS, scheme: 'lightning', ...routing };
  const options = await shareTables(pool, topology, settings, control);
  const scores = await pool.run('analysis.centrality', topology, settings, options);
  latest.set(topology, { key, scores });
  return scores;
}
