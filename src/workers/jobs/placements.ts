import {
  intervalsOf,
  overallIntervals,
  type PlacementFigures,
} from '../../engine/analysis/intervals';
import { addSums, type Overall, type OverallSums, overallOf } from '../../engine/analysis/overall';
import type { Analysis } from '../../engine/analysis/result';
import { Tally } from '../../engine/analysis/tally';
import { addedAdversaries, originalOf } from '../../engine/graph/growth';
import type { Topology } from '../../engine/graph/topology';
import { parseSpec, usesSeed } from '../../engine/networks/generators';
import { createRandom } from '../../engine/random';
import { growTopology } from '../../engine/scenario/additions';
import { schemeOf } from '../../engine/schemes/registry';
import type { Pool, RunOptions } from '../pool/pool';
import type { Batch } from '../tasks/placements';
import type { Question } from './analyze';
import { shareTables } from './shareTables';
import { adversariesOf, joinSybils } from './sybils';

/** Keeps a batch of placements near the length of a part, whatever the network's size. */
const NODE_PLACEMENTS_PER_BATCH = 20_000;

/** The analysis before it has figures, which tells of its first placement. */
type Outline = Pick<Analysis, 'nodes' | 'ceilingBits' | 'adversaries' | 'placements'>;

/** The pooled figures. `report` can make those of the placements so far. */
export async function poolPlacements(
  pool: Pool,
  question: Question,
  outline: Outline,
  options: RunOptions,
  report: (done: number, soFar: () => ReturnType<Tally['summary']>) => void,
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
      const done = perPlacement.length / outline.placements;
      if (done < 1) report(done, summary);
    },
  });
  return { ...summary(), perPlacement };
}

export async function poolOverall(
  pool: Pool,
  question: Question,
  outline: Outline,
  options: RunOptions,
  report: (done: number) => void,
): Promise<Overall | null> {
  const each: OverallSums[] = [];
  await inBatches(pool, question, { ...outline, batchSize: 1 }, options, {
    start: (topology, batch, where) => pool.run('placements.overall', topology, batch, where),
    take: (sums) => report(each.push(...sums) / outline.placements),
  });
  const pooled = overallOf(each.reduce(addSums));
  return (
    pooled && {
      ...pooled,
      intervals: overallIntervals(each, outline.ceilingBits),
      perPlacement: each.map(overallOf),
    }
  );
}

interface BatchWork<Result> {
  start(topology: Topology, batch: Batch, options: RunOptions): Promise<Result>;
  /** Called in the order of the placements. */
  take(result: Result): void;
}

async function inBatches<Result>(
  pool: Pool,
  question: Question,
  { adversaries, placements, batchSize }: Outline & { batchSize: number },
  options: RunOptions,
  { start, take }: BatchWork<Result>,
): Promise<void> {
  const { topology, settings } = question;
  if (settings.redraw === 'no' && settings.sybils === 0) {
    const startBatch = (step: number) => {
      const range = { from: step * batchSize, to: Math.min(placements, (step + 1) * batchSize) };
      const batch = { settings, adversaries: { count: adversaries.length, ...range } };
      return start(topology, batch, options);
    };
    return pool.inOrder(Math.ceil(placements / batchSize), startBatch, take);
  }
  const { signal } = options;
  const startOwn = async (placement: number) => {
    const { topology: own, ...batch } = await ownNetwork(pool, question, placement, signal);
    return start(own, batch, { signal });
  };
  if (!schemeOf(settings).capabilities.sourceRouted)
    return pool.inOrder(placements, startOwn, take);
  // A worker holds the routes of two networks at most, so these take turns on the whole pool.
  for (let placement = 0; placement < placements; placement++) {
    const { topology: own, ...batch } = await ownNetwork(pool, question, placement, signal);
    take(await start(own, batch, await shareTables(pool, own, batch.settings, { signal })));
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
  const topology = await joinSybils(pool, { ...asked, adversaries: chosen }, { signal }, draw);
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
