import {
  intervalsOf,
  overallIntervals,
  type PlacementFigures,
} from '../../engine/analysis/intervals';
import {
  addSums,
  interceptedSums,
  type Overall,
  type OverallSums,
  overallOf,
} from '../../engine/analysis/overall';
import type { Analysis } from '../../engine/analysis/result';
import { type Summary, Tally } from '../../engine/analysis/tally';
import { addedAdversaries, originalOf } from '../../engine/graph/growth';
import type { Topology } from '../../engine/graph/topology';
import { parseSpec, usesSeed } from '../../engine/networks/generators';
import { createRandom } from '../../engine/random';
import { growTopology } from '../../engine/scenario/additions';
import { schemeOf } from '../../engine/schemes/registry';
import { type JobProgress, ROUTES_SHARE, sideBySide } from '../job';
import type { Pool, RunOptions } from '../pool/pool';
import type { Batch } from '../tasks/placements';
import type { Question } from './analyze';
import { shareTables } from './shareTables';
import { adversariesOf, joinSybils } from './sybils';

/** Keeps a batch of placements near the length of a part, whatever the network's size. */
const NODE_PLACEMENTS_PER_BATCH = 20_000;

/** The analysis before it has figures, which tells of its first placement. */
type Outline = Pick<Analysis, 'nodes' | 'ceilingBits' | 'adversaries' | 'placements'>;

/** The pooled figures. `report` can make those of the placements so far, once there are some. */
export async function poolPlacements(
  pool: Pool,
  question: Question,
  outline: Outline,
  options: RunOptions,
  report: (done: number, soFar: (() => Summary) | null) => void,
) {
  const tally = new Tally(question.settings.entropy);
  const perPlacement: PlacementFigures[] = [];
  const summary = () => ({
    ...tally.summary(),
    intervals: intervalsOf(perPlacement, outline.ceilingBits),
    ...(generatorToRedraw(question) && { redrawn: true as const }),
  });
  const batchSize = Math.min(20, Math.ceil(NODE_PLACEMENTS_PER_BATCH / outline.nodes));
  await inBatches(pool, question, { ...outline, batchSize }, options, {
    start: (topology, batch, where) => pool.run('placements.tally', topology, batch, where),
    take({ packed, rows }) {
      tally.merge(packed);
      for (const row of rows) {
        const isRedrawn = question.settings.redraw === 'yes';
        perPlacement.push(
          isRedrawn ? { seed: seedOf(question, perPlacement.length), ...row } : row,
        );
      }
    },
    report: (done) => done < 1 && report(done, perPlacement.length > 0 ? summary : null),
  });
  return { ...summary(), perPlacement };
}

export async function poolOverall(
  pool: Pool,
  question: Question,
  outline: Outline & Pick<Analysis, 'perPlacement'>,
  options: RunOptions,
  report: (done: number) => void,
): Promise<Overall | null> {
  const each: OverallSums[] = [];
  await inBatches(pool, question, { ...outline, batchSize: 1 }, options, {
    start(topology, batch, where, placement) {
      const row = question.settings.entropy === 'shannon' && outline.perPlacement?.[placement];
      const known = row
        ? interceptedSums({ ...row, entropy: { mean: row.meanEntropy ?? 0 } })
        : undefined;
      return pool.run('placements.overall', topology, { ...batch, known }, where);
    },
    take: (sums) => each.push(...sums),
    report,
  });
  const pooled = overallOf(each.reduce(addSums));
  if (!pooled) return null;
  // The spread between placements has the noise of their simulations in it.
  const { margins: _, ...figures } = pooled;
  const intervals = overallIntervals(each, outline.ceilingBits);
  return { ...figures, intervals, perPlacement: each.map(overallOf) };
}

interface BatchWork<Result> {
  start(
    topology: Topology,
    batch: Batch,
    options: RunOptions<number>,
    step: number,
  ): Promise<Result>;
  /** Called in the order of the placements. */
  take(result: Result): void;
  report(done: number): void;
}

async function inBatches<Result>(
  pool: Pool,
  question: Question,
  { adversaries, placements, batchSize }: Outline & { batchSize: number },
  options: RunOptions,
  work: BatchWork<Result>,
): Promise<void> {
  const { topology, settings } = question;
  const isOneNetwork = settings.redraw === 'no' && settings.sybils === 0;
  const steps = isOneNetwork ? Math.ceil(placements / batchSize) : placements;
  const advance = sideBySide(steps, work.report);
  const start = (step: number, network: Topology, batch: Batch, where: RunOptions) =>
    work.start(network, batch, { ...where, onProgress: (done) => advance(step, done) }, step);
  const take = (result: Result, step: number) => {
    work.take(result);
    advance(step, 1);
  };
  if (isOneNetwork) {
    const startBatch = (step: number) => {
      const range = { from: step * batchSize, to: Math.min(placements, (step + 1) * batchSize) };
      const batch = { settings, adversaries: { count: adversaries.length, ...range } };
      return start(step, topology, batch, options);
    };
    return pool.inOrder(steps, startBatch, take);
  }
  const { signal } = options;
  const startOwn = async (placement: number) => {
    const { topology: own, ...batch } = await ownNetwork(pool, question, placement, signal);
    return start(placement, own, batch, { signal });
  };
  if (!schemeOf(settings).capabilities.sourceRouted)
    return pool.inOrder(placements, startOwn, take);
  // A worker holds the routes of two networks at most, so these take turns on the whole pool.
  for (let placement = 0; placement < placements; placement++) {
    const { topology: own, ...batch } = await ownNetwork(pool, question, placement, signal);
    const onProgress = ({ done }: JobProgress) => advance(placement, ROUTES_SHARE * done);
    const where = await shareTables(pool, own, batch.settings, { signal, onProgress });
    take(await start(placement, own, batch, where), placement);
  }
}

/** A placement that differs from the others in its network too: by its seed, or by its Sybils. */
async function ownNetwork(pool: Pool, question: Question, placement: number, signal?: AbortSignal) {
  const isRedrawn = question.settings.redraw === 'yes';
  const seed = isRedrawn ? seedOf(question, placement) : question.settings.seed;
  const settings = { ...question.settings, seed };
  const spec = placement > 0 && generatorToRedraw(question);
  const original = spec
    ? (await pool.run('networks.generateLarge', null, { spec, seed }, { signal })).topology
    : originalOf(question.topology);
  const base = growTopology(original, question.origin?.additions ?? [], settings);
  const draw = isRedrawn ? 0 : placement;
  const asked = { topology: base, settings, adversaries: question.adversaries };
  const chosen = await adversariesOf(pool, asked, draw, { signal });
  const topology = await joinSybils(
    pool,
    { ...asked, adversaries: chosen },
    { signal },
    { placement: draw },
  );
  return { topology, settings, adversaries: [...chosen, ...addedAdversaries(topology)] };
}

function generatorToRedraw({ settings, origin }: Question) {
  const { spec = '' } = origin ?? {};
  return settings.redraw === 'yes' && usesSeed(spec) ? parseSpec(spec) : undefined;
}

/** Not consecutive, or the runs of two neighbouring seeds would share nearly all their networks. */
function seedOf({ settings: { seed } }: Question, placement: number): number {
  return placement === 0 ? seed : createRandom(seed, 'redraw', placement)() * 2 ** 32;
}
