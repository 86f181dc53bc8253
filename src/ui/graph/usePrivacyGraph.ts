import { useMemo } from 'react';
import type { Topology } from '../../engine/graph/topology';
import { pool } from '../state/pool';
import { useScenario } from '../state/scenarioStore';
import type { Arcs } from './scene';
import { useAnswer } from './useAnswer';

/** Null for a scheme that uses the network as it is. A fault shows in the analysis instead. */
export function usePrivacyGraph(topology: Topology, isWanted: boolean): Arcs | null {
  const settings = useScenario((scenario) => scenario.settings);
  const ask = useMemo(() => {
    if (!isWanted || settings.scheme === 'lightning') return null;
    return (signal: AbortSignal) =>
      pool.run('analysis.privacyGraph', topology, settings, { signal });
  }, [topology, settings, isWanted]);
  return useAnswer(ask).value ?? null;
}
