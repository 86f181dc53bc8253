import type { Analysis } from '../../engine/analysis/result';
import type { StudyInput } from '../../engine/analysis/study';
import { type PackedTally, type Summary, Tally } from '../../engine/analysis/tally';
import type { Topology } from '../../engine/graph/topology';
import type { Adversaries } from '../../engine/scenario/adversaries';
import { type Origin, placementsOf } from '../../engine/scenario/pooling';
import { schemeOf } from '../../engine/schemes/registry';
import type { Settings } from '../../engine/schemes/settings';
import type { JobControl, JobProgress } from '../job';
import type { Pool, RunOptions } from '../pool/pool';
import { CHOOSING, type ChoiceProgress, chooseAdversaries } from './chooseAdversaries';
import { keepTally, reviseTally } from './reviseTally';
import { shareTables, type TableProgress } from './shareTables';

export type { Analysis };

export interface Question {
  topology: Topology;
  settings: Settings;
  adversaries: Adversaries;
  /** For placements that each need a network of their own. */
  origin?: Origin;
}

interface TallyProgress extends JobProgress {
  stage: 'analysis';
  /** Computed when called, so a listener can skip updates for free. */
  estimate: (() => Analysis) | null;
}

export type AnalysisProgress = TableProgress | ChoiceProgress | TallyProgress;

interface AnalysisControl extends JobControl<AnalysisProgress> {
  /** For a listener that shows `roughlyIntercepted`, which costs a little extra. */
  estimatesEarly?: boolean;
}

export const FEW_WORKERS = 2;

/** One exact analysis, spread over the pool. Rejects with an AbortError when replaced. */
export async function analyze(
  pool: Pool,
  question: Question,
  control: AnalysisControl = {},
): Promise<Analysis> {
  const { topology, settings } = question;
  const { signal, onProgress } = control;
  const graph = await pool.run('analysis.describeGraph', topology, settings, { signal, worker: 0 });
  const ids = Array.from(graph.topologyNode, (node) => topology.ids[node]);
  const choice = await chooseAdversaries(pool, question, ids, control);
  const setup: StudyInput = { settings, adversaries: choice.adversaries };
  onProgress?.({ ...CHOOSING, done: 1, chosen: choice.adversaries });
  const placements = placementsOf(question);
  const options = await findRoutes(pool, topology, setup, placements, control);
  const report = (done: number, estimate: TallyProgress['estimate']) =>
    onProgress?.({ stage: 'analysis', doing: 'Analysing', done, estimate });
  report(0, null);

  const count = choice.adversaries.length;
  const ceilingBits = Math.log2(Math.max(1, ids.length - count));
  const tally = new Tally(settings.entropy);
  const result = (summary: Summary = tally.summary()): Analysis => ({
    nodes: ids.length,
    arcs: graph.arcs,
    honest: ids.length - count,
    ceilingBits,
    placements,
    ...choice,
    ...summary,
  });
  const gather = (steps: number, start: (step: number) => Promise<PackedTally>) =>
    pool.inOrder(steps, start, (packed, step) => {
      tally.merge(packed);
      if (step + 1 < steps) report((step + 1) / steps, result);
    });

  if (placements > 1) {
    const { poolPlacements } = await import('./placements');
    const outline = { nodes: ids.length, ceilingBits, adversaries: choice.adversaries, placements };
    const pooled = await poolPlacements(pool, question, outline, options, (done, soFar) =>
      report(done, soFar && (() => result(soFar()))),
    );
    return result(pooled);
  }
  const revised = await reviseTally(pool, topology, setup, options);
  if (revised) return result(revised);
  await gather(await countParts(pool, topology, setup, options), (part) =>
    pool.run('analysis.tallyPart', topology, { ...setup, part }, options),
  );
  if (schemeOf(settings).capabilities.sourceRouted) keepTally(pool, topology, setup, tally);
  return result();
}

/** Shares the tables. Where that takes a while, its progress gains an estimate from a few senders. */
async function findRoutes(
  pool: Pool,
  topology: Topology,
  setup: StudyInput,
  passes: number,
  { signal, onProgress, estimatesEarly }: AnalysisControl,
): Promise<RunOptions> {
  const { settings } = setup;
  let latest: TableProgress = { stage: 'routes', doing: 'Finding routes', done: 0 };
  const report = (news: Partial<TableProgress>) => {
    latest = { ...latest, ...news };
    onProgress?.(latest);
  };
  const share = () => shareTables(pool, topology, settings, { signal, onProgress: report }, passes);
  if (!estimatesEarly || !schemeOf(settings).capabilities.sourceRouted) return share();
  const estimate = async () => {
    const options = { signal, worker: 0 };
    const rough = await pool.run('analysis.roughlyIntercepted', topology, setup, options);
    if (rough !== undefined) report({ roughlyIntercepted: rough });
  };
  // With no core to spare, the other workers' set-up would hold the estimate up.
  if (pool.size <= FEW_WORKERS) return estimate().then(share);
  return (await Promise.all([share(), estimate()]))[0];
}

/** Counting sets up the view, so every worker that holds tables does it now, side by side. */
function countParts(pool: Pool, topology: Topology, setup: StudyInput, options: RunOptions) {
  const ask = (worker: number) =>
    pool.run('analysis.countParts', topology, setup, { ...options, worker });
  return Promise.race(Array.from({ length: options.workerLimit ?? 1 }, (_, worker) => ask(worker)));
}
