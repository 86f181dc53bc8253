import { placementFigures } from '../../engine/analysis/intervals';
import { type OverallSums, POOLED_EFFORT, sumOverall } from '../../engine/analysis/overall';
import { randomPlacement } from '../../engine/analysis/placement';
import { nodesTakingPart, viewOf } from '../../engine/analysis/study';
import { Tally } from '../../engine/analysis/tally';
import type { Topology } from '../../engine/graph/topology';
import type { View } from '../../engine/model/view';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';
import { between, finishReporting, type OnShare, type Steps } from '../../engine/steps';

/** Some placements on one network: a range of random ones of one size, or one that is spelt out. */
export interface Batch {
  settings: Settings;
  adversaries: { count: number; from: number; to: number } | string[];
}

function* mapViews<T>(
  topology: Topology,
  { settings, adversaries }: Batch,
  of: (view: View) => Steps<T>,
): Steps<T[]> {
  const graph = graphOf(topology, settings);
  if (Array.isArray(adversaries)) {
    return [yield* of(viewOf(graph, settings, nodesTakingPart(graph, adversaries)))];
  }
  const { count, from, to } = adversaries;
  const results: T[] = [];
  for (let i = 0, size = to - from; i < size; i++) {
    const view = viewOf(graph, settings, randomPlacement(graph, settings, count, from + i));
    results.push(yield* between(i / size, (i + 1) / size, of(view)));
  }
  return results;
}

export function tally(topology: Topology, batch: Batch, report: OnShare) {
  const pooled = new Tally(batch.settings.entropy);
  const steps = mapViews(topology, batch, function* (view) {
    const own = new Tally(batch.settings.entropy);
    for (let part = 0; part < view.parts; part++) {
      own.addPart(view, part);
      yield (part + 1) / view.parts;
    }
    pooled.merge(own.pack());
    return placementFigures(own.summary());
  });
  const rows = finishReporting(steps, report);
  return { packed: pooled.pack(), rows };
}

/** `known` is for a batch of one placement, whose intercepted transactions were summed already. */
export function overall(
  topology: Topology,
  { known, ...batch }: Batch & { known?: OverallSums },
  report: OnShare,
) {
  const steps = mapViews(topology, batch, (view) =>
    sumOverall(view, { known, effort: POOLED_EFFORT }),
  );
  return finishReporting(steps, report);
}
