import { placementFigures } from '../../engine/analysis/intervals';
import { POOLED_EFFORT, sumOverall } from '../../engine/analysis/overall';
import { randomPlacement } from '../../engine/analysis/placement';
import { nodesTakingPart, viewOf } from '../../engine/analysis/study';
import { Tally } from '../../engine/analysis/tally';
import type { Topology } from '../../engine/graph/topology';
import type { View } from '../../engine/model/view';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';
import { finish } from '../../engine/steps';

/** Some placements on one network: a range of random ones of one size, or one that is spelt out. */
export interface Batch {
  settings: Settings;
  adversaries: { count: number; from: number; to: number } | string[];
}

function mapViews<T>(topology: Topology, { settings, adversaries }: Batch, of: (view: View) => T) {
  const graph = graphOf(topology, settings);
  if (Array.isArray(adversaries)) {
    return [of(viewOf(graph, settings, nodesTakingPart(graph, adversaries)))];
  }
  const { count, from, to } = adversaries;
  return Array.from({ length: to - from }, (_, i) =>
    of(viewOf(graph, settings, randomPlacement(graph, settings, count, from + i))),
  );
}

export function tally(topology: Topology, batch: Batch) {
  const pooled = new Tally(batch.settings.entropy);
  const rows = mapViews(topology, batch, (view) => {
    const own = new Tally(batch.settings.entropy);
    for (let part = 0; part < view.parts; part++) own.addPart(view, part);
    pooled.merge(own.pack());
    return placementFigures(own.summary());
  });
  return { packed: pooled.pack(), rows };
}

export function overall(topology: Topology, batch: Batch) {
  return mapViews(topology, batch, (view) => finish(sumOverall(view, { effort: POOLED_EFFORT })));
}
