import { indices } from '../arrays';
import { InputError } from '../errors';
import { formatCount } from '../format';
import { type Digraph, findArc, outDegree, packArcs, successorsOf } from '../graph/digraph';
import { createRandom, randomIndex, shuffle } from '../random';
import type { Settings } from '../schemes/settings';
import { keepSuccessors } from '../schemes/stem/privacyGraph';
import type { ProbingSettings } from './parameters';

/** Probes × their mean number of hops. */
const MAX_HOPS_SIMULATED = 2e8;

type ProbingOptions = ProbingSettings & Pick<Settings, 'pf' | 'successors' | 'seed'>;

export interface Probing {
  /** The Dandelion++ privacy graph for the same seed, and the adversary's guess at it. */
  truth: Digraph;
  learned: Digraph;
  /** The share of true arcs that were learned. */
  accuracy: number;
  /** The same among arcs between honest nodes, which the adversary does not know already. */
  hiddenAccuracy: number | null;
  probesSent: number;
}

interface Attack {
  graph: Digraph;
  truth: Digraph;
  isAdversary: Uint8Array;
  options: ProbingOptions;
}

/** Learns the privacy graph from who broadcasts the transactions handed to each honest node. */
export function probePrivacyGraph(
  graph: Digraph,
  isAdversary: Uint8Array,
  options: ProbingOptions,
): Probing {
  const { probes, refinement, pf, successors, seed } = options;
  const honest = indices(graph.nodeCount).filter((node) => !isAdversary[node]);
  const probesSent = honest.length * probes;
  if (probesSent / (1 - pf) > MAX_HOPS_SIMULATED) {
    throw new InputError(
      `${probes} probes for each of ${formatCount(honest.length)} nodes are too many to simulate at a forwarding probability of ${pf}. Lower one of the three.`,
    );
  }
  const truth = keepSuccessors(graph, successors, seed);
  const attack = { graph, truth, isAdversary, options };
  let learned = choose(attack, score(attack, honest, null));
  if (refinement !== 'none') learned = choose(attack, score(attack, honest, learned));

  const arcs = indices(truth.heads.length);
  const hidden = arcs.filter(
    (arc) => !isAdversary[truth.tails[arc]] && !isAdversary[truth.heads[arc]],
  );
  const shareLearned = (among: Int32Array) =>
    among.filter((arc) => findArc(learned, truth.tails[arc], truth.heads[arc]) >= 0).length /
    among.length;
  return {
    truth,
    learned,
    accuracy: shareLearned(arcs),
    hiddenAccuracy: hidden.length > 0 ? shareLearned(hidden) : null,
    probesSent,
  };
}

const usesSecondHop = ({ refinement }: ProbingOptions) =>
  refinement === 'second-hop' || refinement === 'both';
const eliminates = ({ refinement }: ProbingOptions) =>
  refinement === 'elimination' || refinement === 'both';

/**
 * Per arc of the network, the evidence that it is in the privacy graph. Refinements lean on a first
 * guess; the seed replays the same probes for them, so that none need be stored.
 */
function score(attack: Attack, honest: Int32Array, guess: Digraph | null): Float64Array {
  const { graph, isAdversary, options } = attack;
  const { offsets, heads } = graph;
  const { probes, pf } = options;
  const scores = new Float64Array(heads.length);
  const counts = new Int32Array(graph.nodeCount);
  for (const node of honest) {
    const surfaced = sendProbes(attack, node);
    for (const where of surfaced) counts[where]++;
    for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
      scores[arc] += counts[heads[arc]];
      if (!guess || !usesSecondHop(options)) continue;
      for (const beyond of successorsOf(guess, heads[arc])) {
        if (beyond !== node) scores[arc] += (counts[beyond] * pf) / outDegree(guess, heads[arc]);
      }
    }
    for (const next of guess ? successorsOf(guess, node) : []) {
      if (!guess || isAdversary[next]) continue;
      const passing = pf / outDegree(guess, node);
      // Probes that passed through a successor are probes of that successor too.
      for (let arc = offsets[next]; usesSecondHop(options) && arc < offsets[next + 1]; arc++) {
        if (heads[arc] !== node) scores[arc] += counts[heads[arc]] * passing;
      }
      for (const beyond of eliminates(options) ? successorsOf(guess, next) : []) {
        const arc = findArc(graph, node, beyond);
        if (arc >= 0) scores[arc] -= (probes * passing * pf * (1 - pf)) / outDegree(guess, next);
      }
    }
    for (const where of surfaced) counts[where] = 0;
  }
  return scores;
}

/** The nodes that broadcast the probes; with the second hop, also those that handed one back. */
function sendProbes({ truth, isAdversary, options }: Attack, target: number): number[] {
  const random = createRandom(options.seed, 'probes', target);
  const surfaced: number[] = [];
  for (let probe = 0; probe < options.probes; probe++) {
    let node = target;
    let handedBack = false;
    while (!handedBack && outDegree(truth, node) > 0 && random() < options.pf) {
      const next = truth.heads[truth.offsets[node] + randomIndex(random, outDegree(truth, node))];
      handedBack = isAdversary[next] === 1;
      if (!handedBack) node = next;
    }
    if (!handedBack || usesSecondHop(options)) surfaced.push(node);
  }
  return surfaced;
}

/** Each node's best-scoring arcs, with ties drawn by lot. The adversary knows its own arcs. */
function choose({ graph, truth, isAdversary, options }: Attack, scores: Float64Array): Digraph {
  const { nodeCount, offsets, tails } = graph;
  const random = createRandom(options.seed, 'probing ties');
  const heads = graph.heads.slice();
  const merit = scores.map((evidence, arc) => {
    if (!isAdversary[tails[arc]] && !isAdversary[heads[arc]]) return evidence;
    if (findArc(truth, tails[arc], heads[arc]) >= 0) return Number.MAX_VALUE;
    return eliminates(options) ? -Number.MAX_VALUE : 0;
  });
  const arcs = indices(heads.length);
  for (let node = 0; node < nodeCount; node++) {
    const own = shuffle(Array.from(arcs.subarray(offsets[node], offsets[node + 1])), random);
    own.sort((a, b) => merit[b] - merit[a]);
    for (const arc of own.slice(outDegree(truth, node))) heads[arc] = -1;
  }
  return packArcs(nodeCount, tails, heads).digraph;
}
