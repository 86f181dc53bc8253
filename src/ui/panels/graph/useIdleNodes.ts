import { useState } from 'react';
import type { Topology } from '../../../engine/graph/topology';
import type { Settings } from '../../../engine/schemes/settings';
import { Query, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { useScenario } from '../../workspace/workspace';

const idleQuery = new Query<{ topology: Topology; settings: Settings }, Uint8Array>(
  async ({ topology, settings }, { signal }) => {
    const graph = await pool.run('analysis.describeGraph', topology, settings, { signal });
    const idle = new Uint8Array(topology.ids.length).fill(1);
    for (const node of graph.topologyNode) idle[node] = 0;
    return idle;
  },
);

/** A 1 for each node with no usable edge. Null if all take part, and until that is known. */
export function useIdleNodes(topology: Topology, isWanted: boolean): Uint8Array | null {
  const settings = useScenario((scenario) => scenario.settings);
  const { shown } = useQuery(idleQuery, isWanted ? { topology, settings } : null);
  const idle = shown?.input.topology === topology && shown.value.includes(1) ? shown.value : null;
  // Most settings change nothing here, and a new array would redraw the whole network.
  const [drawn, setDrawn] = useState(idle);
  const isSame = idle?.length === drawn?.length && idle?.every((flag, at) => flag === drawn?.[at]);
  if (idle !== drawn && !isSame) setDrawn(idle);
  return drawn;
}
