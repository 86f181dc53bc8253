import { useMemo } from 'react';
import type { Topology } from '../../../engine/graph/topology';
import { schemeOf } from '../../../engine/schemes/registry';
import type { Arcs } from '../../kit/canvas/scene';
import { pool } from '../../workspace/pool';
import { useScenario } from '../../workspace/scenarioStore';
import { useAnswer } from './useAnswer';

/** Null for a scheme that uses the network as it is. A fault shows in the analysis instead. */
export function usePrivacyGraph(topology: Topology, isWanted: boolean): Arcs | null {
  const settings = useScenario((scenario) => scenario.settings);
  const ask = useMemo(() => {
    if (!isWanted || !schemeOf(settings).capabilities.privacyGraph) return null;
    return (signal: AbortSignal) =>
      pool.run('analysis.privacyGraph', topology, settings, { signal });
  }, [topology, settings, isWanted]);
  return useAnswer(ask).value ?? null;
}
