import { useMemo } from 'react';
import type { Flow } from '../../../engine/explain/flow';
import { type Peer, withShares } from '../../../engine/explain/peers';
import type { Topology } from '../../../engine/graph/topology';
import { routingOf, schemeOf } from '../../../engine/schemes/registry';
import type { Settings } from '../../../engine/schemes/settings';
import { shareTables } from '../../../workers/jobs/shareTables';
import { Query, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { type Inspecting, useInspection } from '../../workspace/queries/analysis';
import { useScenario } from '../../workspace/workspace';

const peersQuery = new Query<{ topology: Topology; routing: Settings; node: number }, Peer[]>(
  ({ topology, ...input }, { signal }) => pool.run('explain.peers', topology, input, { signal }),
);

const flowQuery = new Query<Inspecting<{ id: string }>, Flow>(
  async ({ inspection: { topology, ...study }, id }, { signal }) => {
    const options = await shareTables(pool, topology, study.settings, { signal });
    return pool.run('explain.flow', topology, { ...study, id }, options);
  },
);

/** A node's peers, which come at once, and where its transactions go, which follows the result. */
export function useSurroundings(topology: Topology, node: number) {
  const settings = useScenario((scenario) => scenario.settings);
  const id = topology.ids[node];
  const peering = useQuery(peersQuery, { topology, node, routing: routingOf(settings) });
  const flowing = useInspection(flowQuery, { id });
  const { shown } = flowing;
  const flow =
    shown?.input.id === id && shown.input.inspection.topology === topology ? shown.value : null;
  const peers = useMemo(
    () => peering.value && withShares(peering.value, flow?.loads ?? [], node),
    [peering.value, flow, node],
  );
  return {
    peers,
    flow,
    isStale: flowing.isStale,
    error: peering.message ?? flowing.message,
    transactions: `${schemeOf(settings).noun}s`,
  };
}
