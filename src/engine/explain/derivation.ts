import { posteriorOf } from '../analysis/observations';
import { soughtRole } from '../analysis/settingsInUse';
import { sum } from '../arrays';
import { InputError } from '../errors';
import { formatCount } from '../format';
import type { Reason } from '../model/explanation';
import type { Observation } from '../model/observation';
import type { WeightedPath } from '../model/view';
import { entropyBitsOf, entropyTermBits } from './entropy';
import type { Subject } from './subject';

export const MOST_NODES = 100;
const LISTED_PATHS = 6;
const ROUNDING = 1e-7;
const SIMULATED = 'An estimate from simulated runs, so the paths do not add up to it exactly.';

/** Unless it is simulated, its probability is pf^coins / choices. */
export interface PathTerm extends WeightedPath<string> {
  coins: number;
  choices: number | null;
}

/** What stands between the listed paths and the likelihood. */
export type Remainder = 'none' | 'finite' | 'endless' | 'estimate';

export interface SuspectRow {
  node: string;
  prior: number;
  likelihood: number;
  posterior: number;
  /** Its term in the Shannon entropy. */
  termBits: number;
  paths: PathTerm[];
  remainder: Remainder;
  /** For an estimate, why it is one. */
  caveat?: string;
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
  /** How a path gets its probability, in the scheme's words. */
  pathRule: string;
}

/** Bayes' rule for one observation, term by term, as the adversary would work it. */
export function derive(subject: Subject, observation: Observation): Derivation {
  const { graph, view, settings, explanation } = subject;
  const { prior = view.sent, pf = 1, pathRule, simulatedSuspects = Infinity } = explanation;
  if (graph.nodeCount > MOST_NODES) {
    throw new InputError(
      `The working is shown for networks of up to ${MOST_NODES} nodes, and this one has ${formatCount(graph.nodeCount)}. Pick a smaller network.`,
    );
  }
  const total = sum(prior);
  const joint = view.jointWeights(observation);
  const suspects = posteriorOf(view, observation).map(({ node, probability }, rank): SuspectRow => {
    const likelihood = joint[node] / prior[node];
    const paths = rank < simulatedSuspects ? pathTerms(subject, observation, node) : [];
    const unlisted = likelihood - sum(paths.map((term) => term.probability));
    const caveat = explanation.whyEstimated?.(node) ?? (view.samples ? SIMULATED : undefined);
    let remainder: Remainder = caveat ? 'estimate' : 'none';
    if (!caveat && unlisted > ROUNDING * likelihood) {
      remainder = explanation.isEndless?.(observation, node) ? 'endless' : 'finite';
    }
    return {
      node: graph.ids[node],
      prior: prior[node] / total,
      likelihood,
      posterior: probability,
      termBits: entropyTermBits(probability),
      paths,
      remainder,
      caveat,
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
    pathRule,
  };
}

function pathTerms({ graph, view, explanation }: Subject, observation: Observation, node: number) {
  const { pf, simulatedSuspects } = explanation;
  const paths =
    explanation.paths?.(observation, node, LISTED_PATHS) ??
    view.paths(observation, node, LISTED_PATHS);
  return paths.map(({ path, probability }): PathTerm => {
    const coins = pf === undefined ? 0 : path.length - 2;
    const choices = (pf ?? 1) ** coins / probability;
    const isWhole = Math.abs(choices - Math.round(choices)) < ROUNDING * choices;
    return {
      path: path.map((step) => graph.ids[step]),
      probability,
      coins,
      choices: isWhole && simulatedSuspects === undefined ? Math.round(choices) : null,
    };
  });
}

/** Says why a node of posterior zero cannot have caused the observation. */
function reasonFinder(subject: Subject, observation: Observation, prior: Float64Array) {
  const { settings, isAdversary, explanation } = subject;
  const ruleOut = explanation.ruleOut(observation);
  const silent = `It ${soughtRole(settings) === 'sender' ? 'sends' : 'receives'} nothing.`;
  return (node: number): Reason => {
    if (isAdversary[node]) return { kind: 'adversary', text: 'It is an adversary.' };
    if (prior[node] > 0) return ruleOut(node);
    return explanation.whySilent?.(node) ?? { kind: 'silent', text: silent };
  };
}
