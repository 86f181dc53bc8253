import { indices } from '../../arrays';
import { packArcs, reverse } from '../../graph/digraph';
import type { Senders } from '../diffusion/broadcasts';
import { MAX_ORDINARY_PF } from './longStems';
import type { Routes } from './routes';
import type { Stem } from './stem';
import type { Ends } from './transactions';
import { WalkSolver } from './walkSolver';

/** About what the solver needs at pf = 0.9. */
const SWEEPS = 12;

type Endings = Omit<Senders, 'sent'>;

/**
 * Where stems that may revisit nodes end, by one linear system for all senders: what a stem can
 * expect is what its next hop brings by ending it, plus pf times what it can expect from there.
 */
export function walkEndings(given: Stem, ends: Ends): Endings {
  // Longer stems would take too long to follow, and have long forgotten their senders.
  const stem = given.pf < 1 ? { ...given, pf: Math.min(given.pf, MAX_ORDINARY_PF) } : given;
  return stem.routes ? alongRoutes(stem, stem.routes, ends) : byChoice(stem, ends);
}

/** What a hop brings by ending the stem. One that picks an offline node stays with its holder. */
function endingValue({ pf }: Stem, ends: Ends, values: Float64Array, from: number, to: number) {
  if (!ends.stops[to]) return (1 - pf) * values[to];
  return values[ends.isAdversary[to] ? to : from];
}

function byChoice(stem: Stem, ends: Ends): Endings {
  const { nodeCount, offsets, heads } = stem.graph;
  const solver = new WalkSolver(stem).stopAt(ends.stops);
  const gainsOf = (values: Float64Array) =>
    values.map((own, node) => {
      const [first, end] = [offsets[node], offsets[node + 1]];
      let total = 0;
      for (let arc = first; arc < end; arc++) {
        total += endingValue(stem, ends, values, node, heads[arc]);
      }
      return end > first ? total / (end - first) : own;
    });
  return {
    cost: (SWEEPS * (nodeCount + heads.length)) / 2,
    atLastHolder: (values) => solver.expectedGains(values.map(gainsOf), values),
  };
}

/** With fixed routes, the walk is one from arc to arc that never has a choice. */
function alongRoutes(stem: Stem, { own, next }: Routes, ends: Ends): Endings {
  const { tails, heads } = stem.graph;
  const graph = packArcs(next.length, indices(next.length), next).digraph;
  const solver = new WalkSolver({ ...stem, graph, backward: reverse(graph).digraph }).stopAt(
    Uint8Array.from(tails, (tail) => ends.stops[tail]),
  );
  const byArc = (ofOne: (arc: number) => number) =>
    new Float64Array(next.length).map((_, arc) => ofOne(arc));
  const gainsOf = (values: Float64Array) =>
    byArc((arc) =>
      next[arc] < 0 && !ends.stops[heads[arc]]
        ? values[heads[arc]]
        : endingValue(stem, ends, values, tails[arc], heads[arc]),
    );
  return {
    cost: SWEEPS * next.length,
    atLastHolder(values) {
      const atTails = values.map((one) => byArc((arc) => one[tails[arc]]));
      return solver
        .expectedGains(values.map(gainsOf), atTails)
        .map((ofArc, i) =>
          values[i].map((value, node) => (own[node] < 0 ? value : ofArc[own[node]])),
        );
    },
  };
}
