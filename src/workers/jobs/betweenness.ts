import type { Topology } from '../../engine/graph/topology';
import { routingOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import type { OnShare } from '../../engine/steps';
import type { JobControl } from '../job';
import type { Pool } from '../pool/pool';
import { shareTables, type TableProgress } from './shareTables';

const latest = new WeakMap<Topology, { key: string; scores: Float64Array }>();

/**
 * Betweenness by node of the usable graph: over cheapest routes for Lightning, and over
 * fewest-hop paths of the topology for any other scheme. `report` follows the pass over the routes.
 */
export async function measureBetweenness(
  pool: Pool,
  topology: Topology,
  given: Settings,
  control: JobControl<TableProgress> = {},
  report?: OnShare,
): Promise<Float64Array> {
  const settings = routingOf(given);
  const key = JSON.stringify(settings);
  const known = latest.get(topology);
  if (known?.key === key) return known.scores;

  const options = await shareTables(pool, topology, settings, control);
  report?.(0);
  const scores = await pool.run('analysis.centrality', topology, settings, {
    ...options,
    onProgress: report,
  });
  latest.set(topology, { key, scores });
  return scores;
}
