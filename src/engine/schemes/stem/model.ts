import { indices } from '../../arrays';
import type { Digraph } from '../../graph/digraph';
import { nodesInShare } from '../../graph/nodesInShare';
import { Block } from '../../model/block';
import { groupSenders } from '../../model/senderGroups';
import type { Model } from '../../model/view';
import { createRandom, shuffle } from '../../random';
import { type Peers, peersOf } from '../diffusion/flood';
import { broadcastsAfterStems, unseenStems } from './afterStems';
import { checkStemsEnd, MAX_ORDINARY_PF } from './longStems';
import { interceptedWithEach } from './nextAdversary';
import type { StemSettings } from './parameters';
import { pathSolver } from './pathSolver';
import { sybilTestOf } from './privacyGraph';
import { routeSolver } from './routeSolver';
import { type Solver, type Stem, stemOf } from './stem';
import { StemView } from './view';
import { WalkSolver } from './walkSolver';

/** Nodes × (nodes + arcs) up to which every node's worth as an adversary is worked out. */
const MAX_COST_OF_ALL_NODES = 2e9;

export function stemModel(
  network: Digraph,
  privacyGraph: Digraph,
  prior: Float64Array,
  settings: StemSettings,
): Model {
  const { nodeCount, heads } = privacyGraph;
  const stem = stemOf(privacyGraph, settings);
  const offline = chooseShare(network, settings, 'offline');
  const unplaced = chooseShare(network, settings, 'unplaced');
  const groups = groupSenders(prior);
  const [block, scratch] = [new Block(groups), new Block(groups)];
  const solveTruth = solverFor(stem);
  const solveBelief = offline.length > 0 && settings.liveness === 'unknown' && solverFor(stem);
  if (solveBelief || unplaced.length > 0) block.actual = new Float64Array(0);
  // On a line no stem that loops reaches an adversary, so the loop rule makes no difference.
  const isPlainWalk = stem.maxHops === Infinity && settings.mappings === 'unknown';
  const ranksNodes =
    isPlainWalk &&
    stem.pf <= MAX_ORDINARY_PF &&
    nodeCount * (nodeCount + heads.length) <= MAX_COST_OF_ALL_NODES;
  let peers: Peers | undefined;

  return {
    privacyGraph,
    against(isAdversary) {
      const stops = isAdversary.slice();
      for (const node of offline) stops[node] = 1;
      const sent = prior.slice();
      for (let node = 0; node < nodeCount; node++) if (stops[node]) sent[node] = 0;
      const isPredecessor = markPredecessors(stem, isAdversary);
      const predecessors = markedNodes(isPredecessor);
      const truth = solveTruth(stops, predecessors);
      const believedStops = solveBelief ? isAdversary : stops;
      const view = new StemView({
        stem,
        prior,
        sent,
        isAdversary,
        stops,
        believedStops,
        predecessors,
        unplaced: unplaced.filter((node) => !believedStops[node] && !isPredecessor[node]),
        truth,
        belief: solveBelief ? solveBelief(isAdversary, predecessors) : truth,
        block,
        scratch,
      });
      view.unseen = () => unseenStems(view, view.placement);
      if (settings.broadcast === 'diffusion') {
        view.broadcasts = (effort) => {
          peers ??= peersOf(network, settings.seed);
          return broadcastsAfterStems(view.placement, peers, effort);
        };
      }
      if (ranksNodes) {
        view.interceptedWith = (report) =>
          interceptedWithEach(
            stem,
            new WalkSolver(stem).stopAt(stops),
            scratch,
            isAdversary,
            sent,
            report,
          );
      }
      return view;
    },
  };
}

function solverFor(stem: Stem): (stops: Uint8Array, predecessors: Int32Array) => Solver {
  if (stem.routes) return routeSolver(stem, stem.routes);
  if (stem.fluffsOnLoop) return pathSolver(stem);
  const walks = new WalkSolver(stem);
  return (stops, predecessors) => {
    checkStemsEnd(stem, stops, predecessors);
    return walks.stopAt(stops);
  };
}

function chooseShare(network: Digraph, settings: StemSettings, name: 'offline' | 'unplaced') {
  const isSpy = sybilTestOf(network);
  const nodes = indices(network.nodeCount).filter((node) => !isSpy(node));
  const chosen = settings[name] > 0 ? nodesInShare(settings[name], nodes.length) : 0;
  return shuffle(nodes, createRandom(settings.seed, name), chosen).slice(0, chosen);
}

function markPredecessors({ backward }: Stem, isAdversary: Uint8Array): Uint8Array {
  const marks = new Uint8Array(isAdversary.length);
  for (let node = 0; node < marks.length; node++) {
    if (!isAdversary[node]) continue;
    for (let arc = backward.offsets[node]; arc < backward.offsets[node + 1]; arc++) {
      marks[backward.heads[arc]] = 1 - isAdversary[backward.heads[arc]];
    }
  }
  return marks;
}

function markedNodes(marks: Uint8Array): Int32Array {
  const nodes: number[] = [];
  for (let node = 0; node < marks.length; node++) if (marks[node]) nodes.push(node);
  return new Int32Array(nodes);
}
