import { useMemo } from 'react';
import type { GreedyPick } from '../../../engine/analysis/result';
import { counted, formatShare } from '../../../engine/format';
import { type Addition, activeAdditions } from '../../../engine/scenario/additions';
import { originOf } from '../../../engine/scenario/pooling';
import {
  type Analysis,
  type AnalysisProgress,
  analyze,
  type Question,
} from '../../../workers/jobs/analyze';
import type { Inspection } from '../../../workers/jobs/inspect';
import type { LoadedNetwork } from '../../../workers/jobs/loadNetwork';
import { type Asked, after, Query, useHeld, useQuery } from '../jobs';
import { pool } from '../pool';
import { useScenario } from '../workspace';
import { foreseeSteps } from './foresee';
import { useGrownNetwork } from './network';

/** All that a result depends on and is described by. It is the key of its run, too. */
export interface TitledQuestion extends Question {
  networkTitle: string;
  assumptions?: string[];
}

/** What is known so far, in the order in which it arrives. */
interface Findings {
  /** The adversaries that have been chosen, and for the worst case the curve that they make. */
  chosen: string[];
  picks?: GreedyPick[];
  isChosen: boolean;
  /** An estimate, until the run is done. */
  analysis?: Analysis;
  /** Once it is done. */
  inspection?: Inspection;
}

const analysisQuery = new Query<TitledQuestion, Findings>(async (question, control) => {
  let choice: Findings = { chosen: [], isChosen: false };
  const onProgress = (progress: AnalysisProgress) => {
    control.onProgress({ ...progress, doing: describeProgress(progress) });
    if (progress.stage === 'adversaries') {
      const { chosen, picks = choice.picks, done } = progress;
      choice = { chosen, picks, isChosen: done === 1 };
      if (choice.isChosen) control.show(choice);
      else if (picks) control.showSoon(() => choice);
    } else if (progress.stage === 'analysis' && progress.estimate) {
      const { estimate } = progress;
      control.showSoon(() => ({ ...choice, analysis: estimate() }));
    }
  };
  // Any other analysis is one long stage, or is foreseen by its routes.
  const { adversaries } = question;
  if ('by' in adversaries && ['greedy', 'betweenness'].includes(adversaries.by)) {
    await foreseeSteps(
      (steps) => [...steps.preparingSteps(question), steps.analysisStep(question)],
      control,
    );
  }
  const analysis = await analyze(pool, question, {
    signal: control.signal,
    onProgress,
    estimatesEarly: true,
  });
  const { topology, settings } = question;
  const inspection = { topology, settings, adversaries: analysis.adversaries };
  return { ...choice, analysis, inspection };
});

function describeProgress(progress: AnalysisProgress): string {
  if (progress.stage !== 'routes' || progress.roughlyIntercepted === undefined)
    return progress.doing;
  return `Estimate: ${formatShare(progress.roughlyIntercepted, 0)} intercepted. ${progress.doing}`;
}

function titleOf(
  { title, synthetic, topology }: LoadedNetwork,
  stored: Addition[],
  settings: Question['settings'],
): string {
  const additions = activeAdditions(topology, stored, settings);
  const labelled = synthetic && !/^synthetic/i.test(title) ? `Synthetic: ${title}` : title;
  const added = [...new Set(additions.map(({ kind }) => kind))].map((kind) =>
    counted(additions.filter((one) => one.kind === kind).length, `added ${kind}`),
  );
  return added.length > 0 ? `${labelled} with ${added.join(' and ')}` : labelled;
}

/** The analysis of the workspace's scenario. */
export function useAnalysis() {
  const settings = useScenario((scenario) => scenario.settings);
  const adversaries = useScenario((scenario) => scenario.adversaries);
  const additions = useScenario((scenario) => scenario.additions);
  const network = useScenario((scenario) => scenario.network);
  const origin = originOf({ network, additions });
  const { loaded, topology, job } = useGrownNetwork();
  const question = after<unknown, TitledQuestion>(job, () =>
    loaded && topology
      ? {
          topology,
          networkTitle: titleOf(loaded, additions, settings),
          assumptions: loaded.assumptions,
          settings,
          adversaries,
          origin,
        }
      : null,
  );
  return useQuery(analysisQuery, question);
}

export interface ShownResult {
  asked: TitledQuestion;
  analysis: Analysis;
  isEstimate: boolean;
}

/** The figures to show, with the question that they answer. Stale ones must be faded. */
export function useShownResult(): { shown: ShownResult | null; isStale: boolean } {
  const { shown, isStale, status } = useAnalysis();
  const current = useMemo(() => {
    if (isStale || !shown?.value.analysis) return null;
    return { asked: shown.input, analysis: shown.value.analysis, isEstimate: !shown.isFinal };
  }, [shown, isStale]);
  return { shown: useHeld(current, status), isStale: current === null };
}

export type Inspecting<Extra = unknown> = Extra & { inspection: Inspection; asked: TitledQuestion };

/** Keeps a query running on the finished analysis and `extra`. */
export function useInspection<Extra extends object, Value>(
  query: Query<Inspecting<Extra>, Value>,
  extra: Asked<NoInfer<Extra>>,
) {
  const analysis = useAnalysis();
  const input = after(analysis, ({ inspection }): Asked<Inspecting<Extra>> => {
    if (extra === null || extra === 'waiting') return extra;
    const asked = analysis.shown?.input;
    return inspection && asked ? { ...extra, inspection, asked } : null;
  });
  return useQuery(query, extra === null ? null : input);
}
