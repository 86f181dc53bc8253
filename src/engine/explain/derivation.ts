import { posteriorOf } from '../analysis/observations';
import { sum } from '../arrays';
import { InputError } from '../errors';
import { formatCount } from '../format';
import { successorsOf } from '../graph/digraph';
import { hopsFrom } from '../graph/hops';
import type { Observation } from '../model/observation';
import type { WeightedPath } from '../model/scheme';
import { likeliestPaths } from '../schemes/stem/transactions';
import { entropyBitsOf, entropyTermBits } from './entropy';
import { type Reason, reasonFinder } from './ruledOut';
import type { Subject } from './subject';

export const MOST_NODES = 100;
const LISTED_PATHS = 6;
/** Tracing a suspect takes thousands of floods, so suspects × (nodes + arcs) is held to this. */
const FLOOD_TRACING = 10_000;
const ROUNDING = 1e-7;

/** Unless it is simulated, its probability is pf^coins / choices. */
export interface PathTerm extends WeightedPath<string> {
  coins: number;
  choices: number | null;
}

/** What stands between the listed paths and the likelihood. */
export type Remainder = 'none' | 'finite' | 'endless' | 'simulated' | 'sampled' | 'unplaced';

export interface SuspectRow {
  node: string;
  prior: number;
  likelihood: number;
  posterior: number;
  /** Its term in the Shannon entropy. */
  termBits: number;
  paths: PathTerm[];
  remainder: Remainder;
  /** The likelihood less the listed paths. */
  unlisted: number;
}

export interface Derivation {
  /** Likeliest first. */
  suspects: SuspectRow[];
  ruledOut: { node: string; prior: number; reason: Reason }[];
  /** The chance of the observation: the sum of prior × likelihood. */
  evidence: number;
  entropyBits: number;
  pf: number;
}

/** Bayes' rule for one observation, term by term, as the adversary would work it. */
export function derive(subject: Subject, observation: Observation): Derivation {
  const { graph, view, settings, stems, pf } = subject;
  if (graph.nodeCount > MOST_NODES) {
    throw new InputError(
      `The working is shown for networks of up to ${MOST_NODES} nodes, and this one has ${formatCount(graph.nodeCount)}. Pick a smaller network.`,
    );
  }
  // An adversary who does not know that a node is offline still suspects it.
  const prior = stems?.prior.map((own, node) => (stems.believedStops[node] ? 0 : own)) ?? view.sent;
  const total = sum(prior);
  const joint = view.jointWeights(observation);
  const affordable = FLOOD_TRACING / (graph.nodeCount + graph.heads.length);
  const traced = settings.scheme === 'diffusion' ? affordable : Infinity;
  const suspects = posteriorOf(view, observation).map(({ node, probability }, rank): SuspectRow => {
    const likelihood = joint[node] / prior[node];
    const paths = rank < traced ? pathTerms(subject, observation, node) : [];
    const unlisted = likelihood - sum(paths.map((term) => term.probability));
    const isWhole = unlisted <= ROUNDING * likelihood;
    return {
      node: graph.ids[node],
      prior: prior[node] / total,
      likelihood,
      posterior: probability,
      termBits: entropyTermBits(probability),
      paths,
      remainder: remainderOf(subject, observation, node, isWhole),
      unlisted,
    };
  });
  const reasonFor = reasonFinder(subject, observation, prior);
  const posterior = suspects.map((row) => row.posterior);
  return {
    suspects,
    ruledOut: graph.ids.flatMap((id, node) =>
      joint[node] > 0 ? [] : { node: id, prior: prior[node] / total, reason: reasonFor(node) },
    ),
    evidence: sum(joint) / total,
    entropyBits: entropyBitsOf(posterior, settings.entropy),
    pf,
  };
}

function pathTerms(subject: Subject, observation: Observation, node: number): PathTerm[] {
  const { graph, view, settings, stems, isAdversary, pf } = subject;
  if (stems?.unplaced.includes(node)) return [];
  const believed = stems && { isAdversary, stops: stems.believedStops };
  const paths = believed
    ? likeliestPaths(stems.stem, believed, observation, node, LISTED_PATHS)
    : view.paths(observation, node, LISTED_PATHS);
  return paths.map(({ path, probability }) => {
    const coins = stems || settings.scheme === 'crowds' ? path.length - 2 : 0;
    const choices = pf ** coins / probability;
    const isWhole = Math.abs(choices - Math.round(choices)) < ROUNDING * choices;
    return {
      path: path.map((step) => graph.ids[step]),
      probability,
      coins,
      choices: isWhole && settings.scheme !== 'diffusion' ? Math.round(choices) : null,
    };
  });
}

function remainderOf(
  { view, settings, stems, pf }: Subject,
  { predecessor }: Observation,
  node: number,
  isWhole: boolean,
): Remainder {
  if (settings.scheme === 'diffusion') return 'simulated';
  if (stems?.unplaced.includes(node)) return 'unplaced';
  if (view.samples) return 'sampled';
  if (isWhole) return 'none';
  if (settings.scheme === 'crowds') return pf > 0 ? 'endless' : 'finite';
  if (!stems || stems.stem.routes || stems.stem.maxHops < Infinity) return 'finite';
  // Walks are endless when one of them passes a node that lies on a cycle.
  const { stem, believedStops } = stems;
  const onward = hopsFrom(stem.graph, node, believedStops);
  const circles = hopsFrom(stem.backward, predecessor, believedStops).some((hops, via) => {
    if (hops + onward[via] === Infinity) return false;
    const back = hopsFrom(stem.backward, via, believedStops);
    return successorsOf(stem.graph, via).some((next) => back[next] < Infinity);
  });
  return circles ? 'endless' : 'finite';
}
