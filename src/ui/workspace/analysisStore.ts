import { create } from 'zustand';
import type { RankedObservation, Suspect } from '../../engine/analysis/observations';
import type { GreedyPick } from '../../engine/analysis/result';
import type { Analysis, AnalysisProgress } from '../../workers/jobs/analyze';
import type { Inspection } from '../../workers/jobs/inspect';
import type { Asked } from './history';
import { changeScenario, useScenario } from './scenarioStore';

export interface AnalysisState {
  /** 'waiting' for a network; 'running' has no figures yet; 'estimate' has provisional ones. */
  status: 'waiting' | 'running' | 'estimate' | 'exact' | 'cancelled' | 'failed';
  /** Follows a click at once. Under a rule, it follows as soon as the rule is worked out. */
  adversaries: string[];
  /** Always about the current scenario, or else null. */
  analysis: Analysis | null;
  /** Set once the analysis is exact. */
  inspection: Inspection | null;
  /** The likeliest observations of `inspection`; null until they are ranked. */
  observations: RankedObservation<string>[] | null;
  /** Belongs to `inspection`. */
  selected: { observation: RankedObservation<string>; suspects: Suspect<string>[] } | null;
  /** The question that is being answered, or has been. */
  asked: Asked | null;
  progress: AnalysisProgress | null;
  /** The worst case's curve, as far as it has come. */
  picks: GreedyPick[];
  error: string | null;
}

export const NO_RESULT = {
  analysis: null,
  inspection: null,
  observations: null,
  selected: null,
  progress: null,
  picks: [],
  error: null,
} satisfies Partial<AnalysisState>;

export const useAnalysis = create<AnalysisState>(() => ({
  status: 'waiting',
  adversaries: [],
  asked: null,
  ...NO_RESULT,
}));

/** Adds or removes one adversary. A rule becomes the list of the nodes that it picked. */
export function toggleAdversary(id: string): void {
  const { adversaries } = useScenario.getState();
  const listed = Array.isArray(adversaries) ? adversaries : useAnalysis.getState().adversaries;
  changeScenario({
    adversaries: listed.includes(id) ? listed.filter((other) => other !== id) : [...listed, id],
  });
}
