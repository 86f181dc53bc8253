import type { Topology } from '../../../engine/graph/topology';
import { schemeOf } from '../../../engine/schemes/registry';
import type { Settings } from '../../../engine/schemes/settings';
import type { Arcs } from '../../kit/canvas/outline';
import { Query, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { useScenario } from '../../workspace/workspace';

const privacyQuery = new Query<{ topology: Topology; settings: Settings }, Arcs | null>(
  ({ topology, settings }, { signal }) =>
    pool.run('analysis.privacyGraph', topology, settings, { signal }),
);

/** Null for a scheme that uses the network as it is. A fault shows in the analysis instead. */
export function usePrivacyGraph(topology: Topology, isWanted: boolean): Arcs | null {
  const settings = useScenario((scenario) => scenario.settings);
  const isAsked = isWanted && schemeOf(settings).capabilities.privacyGraph;
  return useQuery(privacyQuery, isAsked ? { topology, settings } : null).value ?? null;
}
