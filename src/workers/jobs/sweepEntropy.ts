import { originOf } from '../../engine/scenario/pooling';
import { schemeOf } from '../../engine/schemes/registry';
import { repeatsOf } from '../../engine/sweeps/measures';
import { centralityShares } from '../../engine/sweeps/outcome';
import { ROUTES_SHARE } from '../job';
import { type AnalysisProgress, analyze } from './analyze';
import { measureBetweenness } from './betweenness';
import { measureOverall } from './overall';
import type { SweepRun } from './sweepRun';

/** Every box gets a first estimate from this many placements before any box is completed. */
const SKETCH_PLACEMENTS = 3;
const ESTIMATE_EVERY_MS = 150;
/** The part that the exact figures take, when broadcasts may have to be simulated after them. */
const EXACT_SHARE = 0.2;

/**
 * Analyses one cell at a time, each on the whole pool. A worker keeps one model for a network, so
 * two cells at once would make it find the same routes over and over.
 */
export async function sweepEntropy(run: SweepRun): Promise<void> {
  const { cells, order, outcomes } = run;
  // Files are read while the first cells are analysed.
  for (const { scenario } of order.map((index) => cells[index])) {
    if (scenario.network.kind !== 'generated') void run.load(scenario);
  }
  for (const index of order) {
    const { sourceRouted } = schemeOf(cells[index].scenario.settings).capabilities;
    if (repeatsOf(cells[index]) > 4 * SKETCH_PLACEMENTS && !sourceRouted)
      await attempt(run, index, sketch);
  }
  for (const index of order) {
    if (outcomes[index]?.status !== 'failed') await attempt(run, index, complete);
  }
}

async function attempt(run: SweepRun, index: number, work: typeof complete): Promise<void> {
  const cell = new AbortController();
  const signal = AbortSignal.any([cell.signal, ...(run.signal ? [run.signal] : [])]);
  try {
    await work(run, index, signal);
  } catch (error) {
    // Its parts that are still queued would fail in the same way.
    cell.abort();
    run.fail(index, error);
  }
}

async function sketch(run: SweepRun, index: number, signal: AbortSignal): Promise<void> {
  const { scenario } = run.cells[index];
  const { topology, ...marks } = await run.network(run.cells[index]);
  const settings = { ...scenario.settings, placements: SKETCH_PLACEMENTS };
  const question = {
    topology,
    settings,
    adversaries: scenario.adversaries,
    origin: originOf(scenario),
  };
  const analysis = await analyze(run.pool, question, { signal });
  run.record(index, { status: 'estimate', ...marks, analysis });
  run.report('Making first estimates');
}

async function complete(run: SweepRun, index: number, signal: AbortSignal): Promise<void> {
  const cell = run.cells[index];
  const label = run.labels[index];
  const { settings, adversaries } = cell.scenario;
  const { topology, ...marks } = await run.network(cell);
  const wantsOverall = cell.options.lead === 'overall';
  const exactShare =
    wantsOverall && !schemeOf(settings).capabilities.sourceRouted ? EXACT_SHARE : 1;
  let before = 0;
  let estimateDueMs = 0;
  const onProgress = (progress: AnalysisProgress) => {
    if (progress.stage === 'routes') {
      before = ROUTES_SHARE * progress.done;
      run.advance(index, before);
      return run.report(`${label}: ${progress.doing.replace('Finding', 'finding')}`);
    }
    if (progress.stage === 'adversaries') return run.report(`${label}: choosing adversaries`);
    run.advance(index, before + (exactShare - before) * progress.done);
    if (progress.estimate && performance.now() >= estimateDueMs) {
      estimateDueMs = performance.now() + ESTIMATE_EVERY_MS;
      run.record(index, { status: 'estimate', ...marks, analysis: progress.estimate() });
    }
    run.report(`${label}: analysing`);
  };
  const control = { signal, onProgress };
  const question = { topology, settings, adversaries, origin: originOf(cell.scenario) };
  const analysis = await analyze(run.pool, question, control);
  if (wantsOverall) {
    run.record(index, { status: 'estimate', ...marks, analysis });
    analysis.overall = await measureOverall(run.pool, question, analysis, {
      signal,
      onProgress({ done }) {
        run.advance(index, exactShare + (1 - exactShare) * done);
        run.report(`${label}: counting all transactions`);
      },
    });
  }
  const scores =
    cell.options.beside === 'centrality' &&
    (await measureBetweenness(run.pool, topology, settings, control));
  const centrality = scores ? centralityShares(scores) : undefined;
  run.record(index, { status: 'done', ...marks, absent: analysis.absent, analysis, centrality });
  run.report(`${label}: analysing`);
}
