import { greedyPick } from '../../engine/analysis/greedy';
import { POOLED_EFFORT, sumOverall } from '../../engine/analysis/overall';
import { randomPlacement, topNodes } from '../../engine/analysis/placement';
import { modelOf, nodesTakingPart, viewOf } from '../../engine/analysis/study';
import { Tally } from '../../engine/analysis/tally';
import { addedAdversaries } from '../../engine/graph/growth';
import type { Topology } from '../../engine/graph/topology';
import type { Graph } from '../../engine/graph/usableGraph';
import type { View } from '../../engine/model/view';
import { linkedTrial } from '../../engine/questions/linked';
import { createRandom } from '../../engine/random';
import { adversaryCount } from '../../engine/scenario/adversaries';
import { graphOf } from '../../engine/schemes/graphOf';
import type { Settings } from '../../engine/schemes/settings';
import { finishReporting, type OnShare, type Steps } from '../../engine/steps';
import { greedyChannels } from '../../engine/sybils/greedy';
import type { Timed, Unit, UnitOnView } from '../plan';
import { type Allowance, rehearse } from '../rehearse';

interface Scene extends Timed {
  graph: Graph;
  chosen: number[];
  view: View;
}

const everyStep = <Result>(steps: Steps<Result>, report: OnShare) =>
  finishReporting(steps, report, 0);

const overallWith =
  (effort: number) =>
  ({ view }: Scene, report: OnShare) =>
    everyStep(sumOverall(view, { known: { weight: 0, guessed: 0, bits: 0 }, effort }), report);

/**
 * The units of work on a view. A view on routes cannot be rehearsed before they are found, so there
 * each counts as so many `passes`, whose time the tables estimate.
 */
const ON_A_VIEW: Record<
  UnitOnView,
  { passes: number; work(scene: Scene, report: OnShare): unknown }
> = {
  pass: {
    passes: 1,
    work({ view, settings }, report) {
      const tally = new Tally(settings.entropy);
      for (let part = 0; part < view.parts; part++) {
        report(part / view.parts);
        tally.addPart(view, part);
      }
    },
  },
  overall: { passes: 0.1, work: overallWith(1) },
  pooledOverall: { passes: 0.3, work: overallWith(POOLED_EFFORT) },
  pick: {
    passes: 0.25,
    work: ({ graph, settings, chosen }, report) => greedyPick(graph, settings, chosen, report),
  },
  learning: {
    passes: 0,
    work: ({ view }, report) => view.closerWeights && everyStep(view.closerWeights(), report),
  },
  trials: { passes: 2, work: linkTrials },
};

function linkTrials({ view, settings, linked }: Scene, report: OnShare): void {
  if (!linked) return;
  const linking = {
    view,
    // Weights that are learnt beforehand are only looked up.
    weightsOf: view.closerWeights ? () => view.sent : view.jointWeights.bind(view),
    seenShare: view.sent.map(() => 0.5),
  };
  for (let trial = 0; trial < linked.trials; trial++) {
    report(trial / linked.trials);
    linkedTrial(linking, { ...linked, entropy: settings.entropy }, createRandom(trial, 'linked'));
  }
}

/** An estimate of the seconds that one unit of work takes on one core. */
export function secondsOf(topology: Topology, input: Timed & Allowance & { unit: Unit }): number {
  const { settings, unit } = input;
  if (unit === 'sybil')
    return rehearse((report) => prepareSybil(topology, settings, report), input);
  const graph = graphOf(topology, settings);
  const { tables } = modelOf(graph, settings);
  if (unit === 'routes') return tables?.seconds ?? 0;
  if (unit === 'missingRoutes')
    return tables?.count ? (tables.seconds * tables.missing().length) / tables.count : 0;
  const { passes, work } = ON_A_VIEW[unit];
  if (tables) return passes * tables.passSeconds;
  return rehearse((report, attempt) => {
    const chosen = standIns(graph, input, attempt);
    work({ ...input, graph, chosen, view: viewOf(graph, settings, chosen) }, report);
  }, input);
}

/** A Sybil's routes are found for its second channel. */
function prepareSybil(topology: Topology, settings: Settings, report: OnShare): void {
  const channels = greedyChannels(topology, { settings, adversaries: [] }, Infinity, report);
  channels.next();
  channels.next();
}

/** The adversaries or, for a rule that takes a while to apply, as many well connected nodes. */
function standIns(graph: Graph, { settings, adversaries }: Timed, placement: number): number[] {
  const added = addedAdversaries(graph.topology);
  if (Array.isArray(adversaries)) return nodesTakingPart(graph, [...adversaries, ...added]);
  const { nodeCount, degree } = graph;
  const count = adversaries.by === 'where' ? 1 : adversaryCount(adversaries, nodeCount);
  if (adversaries.by === 'random')
    return randomPlacement(graph, settings, Math.min(nodeCount, count + added.length), placement);
  return [...new Set([...topNodes(degree, count), ...nodesTakingPart(graph, added)])];
}
