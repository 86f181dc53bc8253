import { originOf } from '../../engine/scenario/pooling';
import { schemeOf } from '../../engine/schemes/registry';
import { repeatsOf } from '../../engine/sweeps/measures';
import { centralityShares, type Outcome } from '../../engine/sweeps/outcome';
import type { Cell } from '../../engine/sweeps/sweep';
import { ROUTES_SHARE } from '../job';
import { type Analysis, type AnalysisProgress, analyze } from './analyze';
import { measureBetweenness } from './betweenness';
import { measureOverall } from './overall';
import { byRoutes, timeSweeps } from './sweepPlan';
import { hasRoutes, linksOf, type SweepRun } from './sweepRun';

/** Every box gets a first estimate from this many placements before any box is completed. */
const SKETCH_PLACEMENTS = 3;
const LARGE_NODES = 5000;
const QUICKLY_SEARCHED_NODES = 1000;
const ESTIMATE_EVERY_MS = 150;
/** The part that the exact figures take, when those over all transactions follow. */
const EXACT_SHARE = { withRoutes: 0.85, withBroadcasts: 0.03, otherwise: 0.4 };

/**
 * Analyses one cell at a time, each on the whole pool. A worker keeps one model for a network, so
 * two cells at once would make it find the same routes over and over. The figures over all
 * transactions follow the boxes.
 */
export async function sweepEntropy(run: SweepRun): Promise<void> {
  const { cells, order, outcomes } = run;
  // Files are read while the first cells are analysed.
  for (const { scenario } of order.map((index) => cells[index])) {
    if (scenario.network.kind !== 'generated') void run.load(scenario);
  }
  const foresee = async () => {
    run.plan ??= await timeSweeps([run]);
    run.report('Starting');
  };
  // The first box does not wait for the plan, unless it is a long wait itself.
  if (order.length > 0 && (await nodesOf(run, order[0])) > LARGE_NODES) await foresee();
  const each = async (
    indices: Iterable<number>,
    work: typeof complete,
    from: (string | undefined)[],
  ) => {
    for (const index of indices) {
      if (!from.includes(outcomes[index]?.status)) continue;
      await attempt(run, index, work);
      if (!run.plan) await foresee();
    }
  };
  const long = order.filter(
    (index) => repeatsOf(cells[index]) > 4 * SKETCH_PLACEMENTS && !hasRoutes(cells[index]),
  );
  await each(long, sketch, [undefined]);
  if (order.length > 0 && (await awaitsSearch(run, order[0])))
    await each([order[0]], sketch, [undefined]);
  for (const alike of byRoutes(run)) {
    await each(alike, complete, [undefined, 'estimate']);
    // Counting is quick while the workers have the routes. Later they would have to find them again.
    if (hasRoutes(cells[alike[0]])) await each(alike, countAll, ['awaiting']);
  }
  // One placement is counted on one worker, so such cells go side by side.
  const single = order.filter((index) => repeatsOf(cells[index]) === 1).values();
  const lanes = Array.from({ length: run.pool.size }, (_, worker) =>
    each(single, (...cell) => countAll(...cell, { worker }), ['awaiting']),
  );
  await Promise.all(lanes);
  await each(long, (...cell) => countAll(...cell, { placements: SKETCH_PLACEMENTS }), ['awaiting']);
  await each(order, countAll, ['awaiting']);
}

/** Zero for a network that fails to load, which its cell reports. */
async function nodesOf(run: SweepRun, index: number): Promise<number> {
  const cell = run.cells[index];
  return (
    run.nodesIn(cell) ??
    run.load(cell.scenario).then(
      ({ topology }) => topology.ids.length,
      () => 0,
    )
  );
}

/** Whether the cell's box would wait for a long search for Sybils' channels. */
async function awaitsSearch(run: SweepRun, index: number): Promise<boolean> {
  const cell = run.cells[index];
  return (
    linksOf(cell) > 1 &&
    repeatsOf(cell) === 1 &&
    (await nodesOf(run, index)) > QUICKLY_SEARCHED_NODES
  );
}

async function questionOf(run: SweepRun, index: number, placements?: number, isRough = false) {
  const { scenario } = run.cells[index];
  const { topology, ...marks } = await run.network(run.cells[index], isRough);
  const settings = placements ? { ...scenario.settings, placements } : scenario.settings;
  const { adversaries } = scenario;
  return { question: { topology, settings, adversaries, origin: originOf(scenario) }, marks };
}

function exactShareOf(cell: Cell): number {
  if (cell.options.lead !== 'overall') return 1;
  if (hasRoutes(cell)) return EXACT_SHARE.withRoutes;
  const { settings } = cell.scenario;
  const isHeard = schemeOf(settings).capabilities.stems && settings.broadcast === 'diffusion';
  return isHeard ? EXACT_SHARE.withBroadcasts : EXACT_SHARE.otherwise;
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
  const { question, marks } = await questionOf(
    run,
    index,
    Math.min(SKETCH_PLACEMENTS, repeatsOf(run.cells[index])),
    true,
  );
  const analysis = await analyze(run.pool, question, { signal });
  run.record(index, { status: 'estimate', ...marks, analysis });
  run.report('Making first estimates');
}

async function complete(run: SweepRun, index: number, signal: AbortSignal): Promise<void> {
  const cell = run.cells[index];
  const label = run.labels[index];
  const { question, marks } = await questionOf(run, index);
  const { topology, settings } = question;
  const exactShare = exactShareOf(cell);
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
  const analysis = await analyze(run.pool, question, control);
  const scores =
    cell.options.beside === 'centrality' &&
    (await measureBetweenness(run.pool, topology, settings, control));
  const centrality = scores ? centralityShares(scores) : undefined;
  const status = cell.options.lead === 'overall' ? 'awaiting' : 'done';
  run.record(index, { status, ...marks, absent: analysis.absent, analysis, centrality });
  run.report(`${label}: analysing`);
}

/** Adds the figures over all transactions to a cell that awaits them, or an estimate from a few `placements`. */
async function countAll(
  run: SweepRun,
  index: number,
  signal: AbortSignal,
  { placements, worker }: { placements?: number; worker?: number } = {},
) {
  const { analysis, ...outcome } = run.outcomes[index] as Outcome & { analysis: Analysis };
  const { question } = await questionOf(run, index, placements);
  const exactShare = exactShareOf(run.cells[index]);
  const onProgress = ({ done }: { done: number }) => {
    run.advance(index, exactShare + (placements ? 0 : (1 - exactShare) * done));
    run.report(`${run.labels[index]}: counting all transactions`);
  };
  onProgress({ done: 0 });
  const outline = { ...analysis, placements: placements ?? analysis.placements };
  const overall = await measureOverall(run.pool, question, outline, { signal, onProgress, worker });
  const status = placements ? 'awaiting' : 'done';
  run.record(index, { ...outcome, status, analysis: { ...analysis, overall } });
  onProgress({ done: 1 });
}
