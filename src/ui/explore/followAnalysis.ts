import { messageOf } from '../../engine/errors';
import { analyze, type Progress, type Question } from '../../workers/analyze';
import { useNetwork } from '../network/networkStore';
import { pool } from '../state/pool';
import { useScenario } from '../state/scenarioStore';
import { NO_RESULT, useAnalysis } from './analysisStore';

/** Charts cannot usefully redraw faster than this. */
const UPDATE_MS = 150;

let asked: Question | null = null;
let running = new AbortController();

/** Keeps the analysis in step with the scenario, for the life of the page. */
export function followAnalysis(): void {
  useScenario.subscribe(follow);
  useNetwork.subscribe(follow);
  follow();
}

export function cancelAnalysis(): void {
  running.abort();
  useAnalysis.setState({ ...NO_RESULT, status: 'cancelled' });
}

function follow(): void {
  const topology = useNetwork.getState().loaded?.topology;
  const { settings, adversaries } = useScenario.getState();
  const isSameNetwork = topology === asked?.topology;
  if (isSameNetwork && settings === asked?.settings && adversaries === asked.adversaries) return;
  asked = topology ? { topology, settings, adversaries } : null;
  if (Array.isArray(adversaries))
    useAnalysis.setState({ ...NO_RESULT, status: 'running', adversaries });
  else if (!isSameNetwork)
    useAnalysis.setState({ ...NO_RESULT, status: 'running', adversaries: [] });
  restartAnalysis();
}

export function restartAnalysis(): void {
  running.abort();
  running = new AbortController();
  useAnalysis.setState({ ...NO_RESULT, status: asked ? 'running' : 'waiting' });
  if (asked) void answer(asked, running.signal);
}

async function answer(question: Question, signal: AbortSignal): Promise<void> {
  try {
    const analysis = await analyze(pool, question, {
      signal,
      onProgress: progressListener(signal),
    });
    if (signal.aborted) return;
    const { adversaries, picks = [] } = analysis;
    const inspection = { ...question, adversaries };
    showAdversaries(adversaries);
    useAnalysis.setState({ status: 'exact', analysis, inspection, picks, progress: null });
  } catch (error) {
    if (!signal.aborted)
      useAnalysis.setState({ ...NO_RESULT, status: 'failed', error: messageOf(error) });
  }
}

/** Keeps the array's identity when nothing changed, which spares the canvas a redraw. */
function showAdversaries(adversaries: string[]): void {
  const shown = useAnalysis.getState().adversaries;
  if (shown.length === adversaries.length && shown.every((id, i) => id === adversaries[i])) return;
  useAnalysis.setState({ adversaries });
}

function progressListener(signal: AbortSignal) {
  // A run that ends within half an interval shows no estimate, so a small graph never flickers.
  let dueAt = performance.now() + UPDATE_MS / 2;
  return (progress: Progress) => {
    if (signal.aborted) return;
    if (progress.stage === 'analysis') showAdversaries(progress.adversaries);
    const isNewStage = progress.stage !== useAnalysis.getState().progress?.stage;
    if (performance.now() < dueAt && !isNewStage) return;
    useAnalysis.setState({ progress });
    if (!isNewStage) dueAt = performance.now() + UPDATE_MS;
    if (progress.stage === 'adversaries' && progress.picks) {
      useAnalysis.setState({ picks: progress.picks });
      showAdversaries(progress.picks.map((pick) => pick.node));
    }
    if (progress.stage === 'analysis' && progress.estimate) {
      useAnalysis.setState({ status: 'estimate', analysis: progress.estimate() });
    }
  };
}
