import { useMemo, useState } from 'react';
import type { Topology } from '../../../engine/graph/topology';
import { pool } from '../../workspace/pool';
import { useScenario } from '../../workspace/scenarioStore';
import { useAnswer } from './useAnswer';

/** A 1 for each node with no usable edge. Null if all take part, and until that is known. */
export function useIdleNodes(topology: Topology, isWanted: boolean): Uint8Array | null {
  const settings = useScenario((scenario) => scenario.settings);
  const ask = useMemo(() => {
    if (!isWanted) return null;
    return async (signal: AbortSignal) => {
      const graph = await pool.run('analysis.describeGraph', topology, settings, { signal });
      const idle = new Uint8Array(topology.ids.length).fill(1);
      for (const node of graph.topologyNode) idle[node] = 0;
      return { topology, idle };
    };
  }, [topology, settings, isWanted]);
  const { value } = useAnswer(ask);
  // Most settings change nothing here, and a new array would redraw the whole network.
  const [held, setHeld] = useState(value);
  const isNews =
    value &&
    (held?.topology !== topology || value.idle.some((flag, node) => flag !== held.idle[node]));
  if (isNews) setHeld(value);
  return isWanted && held?.topology === topology && held.idle.includes(1) ? held.idle : null;
}
