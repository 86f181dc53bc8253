import { useMemo } from 'react';
import type { Exposure } from '../../../engine/analysis/exposure';
import type { Topology } from '../../../engine/graph/topology';
import { exposureFigures, type NodeColumn, nodeColumns } from '../../../engine/nodes/columns';
import type { NodeFacts } from '../../../engine/nodes/facts';
import { routingOf } from '../../../engine/schemes/registry';
import type { Settings } from '../../../engine/schemes/settings';
import { FEW_WORKERS } from '../../../workers/jobs/analyze';
import { measureExposure } from '../../../workers/jobs/inspect';
import { measureWorth } from '../../../workers/jobs/nodeFigures';
import { after, type JobView, Query, useQuery } from '../jobs';
import { pool } from '../pool';
import { useScenario } from '../workspace';
import { useAdversaries } from './adversaries';
import { type Inspecting, useInspection } from './analysis';
import { useTopology } from './network';

const factsQuery = new Query<{ topology: Topology; routing: Settings }, NodeFacts>(
  ({ topology, routing }, { signal }) => pool.run('facts.ofNodes', topology, routing, { signal }),
  1,
);

export const exposureQuery = new Query<Inspecting, Exposure>(
  ({ inspection }, control) => measureExposure(pool, inspection, control),
  1,
);

/** Null where the scheme cannot give it on a network of this size. */
type Worth = Record<'relays' | 'gain', Float64Array | null>;

const worthQuery = new Query<Inspecting<{ exposure: Exposure }>, Worth>(
  async ({ inspection, exposure }, control) => {
    // Its calls are long, and with no core to spare they would hold up the rest of the answer.
    if (pool.size <= FEW_WORKERS) await pool.whenIdle();
    return measureWorth(pool, inspection, exposure, control);
  },
  1,
);

/** Which nodes take part, with their degrees and channels. Null until known for this topology. */
export function useNodeFacts(isWanted = true): NodeFacts | null {
  const topology = useTopology();
  const routing = routingOf(useScenario((scenario) => scenario.settings));
  const { shown } = useQuery(factsQuery, topology && isWanted ? { topology, routing } : null);
  return shown && shown.input.topology === topology ? shown.value : null;
}

export interface NodeColumns {
  topology: Topology;
  facts: NodeFacts;
  columns: NodeColumn[];
}

/**
 * The columns of the current network, as they fill in. `depth` is how much to work out: the
 * network's own, the exposure too, or also what each node relays and would add. `job` is the
 * work that is under way.
 */
export function useNodeColumns(depth: 'network' | 'exposure' | 'all'): {
  table: NodeColumns | null;
  job: JobView<unknown>;
} {
  const topology = useTopology();
  const facts = useNodeFacts();
  const { ids: adversaries } = useAdversaries();
  const exposure = useInspection(exposureQuery, depth === 'network' ? null : {});
  const worth = useInspection(
    worthQuery,
    depth === 'all' ? after(exposure, (exposure) => ({ exposure })) : null,
  );
  const table = useMemo(() => {
    if (!topology || !facts) return null;
    const exposed = exposure.shown?.input.inspection.topology === topology && exposure.shown.value;
    const worthy = worth.shown?.input.inspection.topology === topology && worth.shown.value;
    const figures = {
      ...(exposed && exposureFigures(exposed)),
      ...(worthy && { relays: worthy.relays ?? undefined, gain: worthy.gain ?? undefined }),
    };
    const columns = nodeColumns({ topology, facts, figures, adversaries }).flatMap((column) => {
      if (column.source === 'network' || column.format === 'text') return column;
      const isWorth = column.name === 'relays' || column.name === 'gain';
      if (isWorth && worthy && !column.values) return [];
      return { ...column, isStale: isWorth ? worth.isStale : exposure.isStale };
    });
    return { topology, facts, columns: columns as NodeColumn[] };
  }, [topology, facts, adversaries, exposure.shown, exposure.isStale, worth.shown, worth.isStale]);
  return { table, job: depth === 'all' && exposure.status === 'done' ? worth : exposure };
}
