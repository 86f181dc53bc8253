import type { RankedObservation } from '../../engine/analysis/observations';
import { InputError, messageOf } from '../../engine/errors';
import { observationKey } from '../../engine/model/observation';
import { type AnalysisProgress, analyze } from '../../workers/jobs/analyze';
import { findPosteriors, listObservations } from '../../workers/jobs/inspect';
import type { LoadedNetwork } from '../../workers/jobs/loadNetwork';
import { isAbort } from '../../workers/pool/pool';
import { notify } from '../kit/controls';
import { useNetwork } from '../panels/network/networkStore';
import { type AnalysisState, NO_RESULT, useAnalysis } from './analysisStore';
import { type Asked, useHistory, withResult } from './history';
import { pool } from './pool';
import { useScenario } from './scenarioStore';

/** Charts cannot usefully redraw faster than this. */
const UPDATE_MS = 150;
/** A rule's earlier picks stay this long, so that a quick change does not make them blink. */
const EARLIER_PICKS_MS = 250;
const SLOWEST_UPDATE_MS = 800;
export const LISTED_OBSERVATIONS = 50;

let running = new AbortController();
let earlierPicksTimer: ReturnType<typeof setTimeout> | undefined;
let chosenKey = '';
let wanted: RankedObservation<string> | null = null;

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

export function restartAnalysis(): void {
  start(useAnalysis.getState());
}

function follow(): void {
  const { loaded } = useNetwork.getState();
  const { settings, adversaries } = useScenario.getState();
  const { asked, adversaries: shown } = useAnalysis.getState();
  const isSameNetwork = loaded?.topology === asked?.topology;
  if (isSameNetwork && settings === asked?.settings && adversaries === asked.adversaries) return;
  const untilChosen = isSameNetwork ? shown : [];
  start({
    asked: loaded && {
      topology: loaded.topology,
      settings,
      adversaries,
      networkTitle: titleOf(loaded),
      askedAtMs: performance.now(),
    },
    adversaries: Array.isArray(adversaries) ? adversaries : untilChosen,
  });
}

function titleOf({ title, synthetic }: LoadedNetwork): string {
  return synthetic && !/^synthetic/i.test(title) ? `Synthetic: ${title}` : title;
}

function start({ asked, adversaries }: Pick<AnalysisState, 'asked' | 'adversaries'>): void {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  useAnalysis.setState({ ...NO_RESULT, status: asked ? 'running' : 'waiting', asked, adversaries });
  clearTimeout(earlierPicksTimer);
  if (!asked) return;
  if (!Array.isArray(asked.adversaries)) {
    earlierPicksTimer = setTimeout(() => showAdversaries([]), EARLIER_PICKS_MS);
  }
  answer(asked, signal).catch((error) => {
    if (signal.aborted) return;
    // Parts that are still queued would fail in the same way.
    running.abort();
    useAnalysis.setState({ ...NO_RESULT, status: 'failed', error: explain(error) });
  });
}

function explain(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const reason = messageOf(error).replace(/\.$/, '');
  return `The analysis failed, and your work is unchanged. If it fails again, check your connection or try a smaller network. (${reason}.)`;
}

async function answer(asked: Asked, signal: AbortSignal): Promise<void> {
  const analysis = await analyze(pool, asked, { signal, onProgress: progressListener(signal) });
  signal.throwIfAborted();
  const { adversaries, picks = [] } = analysis;
  const inspection = { topology: asked.topology, settings: asked.settings, adversaries };
  showAdversaries(adversaries);
  useHistory.setState(({ results }) => ({ results: withResult(results, asked, analysis) }));
  useAnalysis.setState({ status: 'exact', analysis, inspection, picks, progress: null });

  const observations = await listObservations(
    pool,
    inspection,
    { limit: LISTED_OBSERVATIONS },
    { signal },
  );
  signal.throwIfAborted();
  useAnalysis.setState({ observations });
  const first =
    observations.find((observation) => observationKey(observation) === chosenKey) ??
    observations[0];
  if (first) await showPosterior(first);
}

/** The choice outlasts a new analysis, for as long as that lists the same observation. */
export function selectObservation(observation: RankedObservation<string>): void {
  chosenKey = observationKey(observation);
  showPosterior(observation).catch((error) => {
    if (!isAbort(error)) notify(messageOf(error), { tone: 'error' });
  });
}

async function showPosterior(observation: RankedObservation<string>): Promise<void> {
  const { inspection } = useAnalysis.getState();
  if (!inspection) return;
  const { signal } = running;
  wanted = observation;
  const [suspects] = await findPosteriors(pool, inspection, [observation], { signal });
  if (wanted === observation && !signal.aborted)
    useAnalysis.setState({ selected: { observation, suspects } });
}

/** Keeps the array's identity when nothing changed, which spares the canvas a redraw. */
function showAdversaries(adversaries: string[]): void {
  clearTimeout(earlierPicksTimer);
  const shown = useAnalysis.getState().adversaries;
  if (shown.length === adversaries.length && shown.every((id, i) => id === adversaries[i])) return;
  useAnalysis.setState({ adversaries });
}

function progressListener(signal: AbortSignal) {
  // A run that ends within half an interval shows no estimate, so a small graph never flickers.
  const startedAt = performance.now();
  let dueAt = startedAt + UPDATE_MS / 2;
  return (progress: AnalysisProgress) => {
    if (signal.aborted) return;
    if (progress.stage === 'adversaries' && progress.done === 1) showAdversaries(progress.chosen);
    const isNewStage = progress.stage !== useAnalysis.getState().progress?.stage;
    if (performance.now() < dueAt && !isNewStage) return;
    useAnalysis.setState({ progress });
    // Redrawing takes cores from the workers, so a long run is shown less and less often.
    const pauseMs = Math.min(SLOWEST_UPDATE_MS, UPDATE_MS + (performance.now() - startedAt) / 3);
    if (!isNewStage) dueAt = performance.now() + pauseMs;
    else if (progress.stage === 'analysis') dueAt = startedAt + UPDATE_MS / 2;
    if (progress.stage === 'adversaries' && progress.picks) {
      useAnalysis.setState({ picks: progress.picks });
      showAdversaries(progress.chosen);
    }
    if (progress.stage === 'analysis' && progress.estimate) {
      useAnalysis.setState({ status: 'estimate', analysis: progress.estimate() });
    }
  };
}
