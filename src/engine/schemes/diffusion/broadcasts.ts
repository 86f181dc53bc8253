import { sum } from '../../arrays';
import type { Broadcasts } from '../../model/view';
import { createRandom, type Random } from '../../random';
import { between, type Steps } from '../../steps';
import { FloodLikelihoods } from './likelihoods';
import { affordableRuns, Runs } from './runs';
import { marginOf, meanOf, type Scored, scoreOne } from './scores';
import type { Watch } from './watch';

/** Nodes and arcs visited by the runs that the adversary learns from, and in scoring it. */
const LEARNING_STEPS = 2e7;
const SCORING_STEPS = 2e8;
const MIN_PREDECESSORS = 300;
const PREDECESSORS_AT_ONCE = 4;
/** About so many predecessors are scored on both sets of runs, for the margins. */
const SCORED_TWICE = 80;

/** Who sends, and where their transactions are broadcast. */
export interface Senders {
  sent: Float64Array;
  /** Roughly the nodes and arcs visited for one array of values. */
  cost: number;
  /**
   * For each array of values by node: per sender, the expected value at its last holder, who is
   * the broadcaster or the first adversary. One that is passed on for ever counts 0.
   */
  atLastHolder(values: Float64Array[]): Float64Array[];
}

/** Senders who broadcast their own transactions. */
export function broadcastersOf(sent: Float64Array): Senders {
  return { sent, cost: 0, atLastHolder: (values) => values };
}

/**
 * What the first sighting of a broadcast tells about the sender. The adversary learns from one set
 * of runs and is scored on another: by how often its first suspect is right, and by its surprise at
 * the real sender. What it fails to learn counts against it, and luck earns it nothing.
 */
export function* scoreBroadcasts(
  watch: Watch,
  { truth, belief }: { truth: Senders; belief: Senders },
  { seed, effort }: { seed: number; effort: number },
): Steps<Broadcasts> {
  const heard = watch.heard();
  const [actual, believed] = [truth, belief].map((senders) => {
    const [shares] = senders.atLastHolder([heard]);
    return senders.sent.map((weight, node) => weight * Math.max(0, 1 - shares[node]));
  });
  const unheard = { actual, believed };
  if (watch.predecessors.length === 0) return { unheard, bestGuess: 0, entropyBits: 0, runs: 0 };

  const stream = (purpose: string) =>
    createRandom(seed, purpose, ...watch.adversaries.subarray(0, 8));
  const runs = affordableRuns(watch, LEARNING_STEPS * effort);
  const learnt = yield* between(0, 0.4, FloodLikelihoods.learn(watch, runs, stream('learning')));
  const tests = yield* between(0.4, 0.6, Runs.simulate(watch, runs >> 1, stream('scoring')));

  const { nodeCount, heads } = watch.peers;
  const costOfEach = truth.cost + belief.cost + 8 * nodeCount + 3 * heads.length;
  const wanted = Math.max(MIN_PREDECESSORS, SCORING_STEPS / costOfEach) * effort;
  const sample = samplePredecessors(watch, learnt.runs, truth.sent, wanted, stream('sample'));
  const scored: Scored[] = [];
  const stride = PREDECESSORS_AT_ONCE * Math.ceil(sample.length / SCORED_TWICE);
  for (let from = 0; from < sample.length; from += PREDECESSORS_AT_ONCE) {
    const batch = sample.slice(from, from + PREDECESSORS_AT_ONCE);
    const beliefs = belief
      .atLastHolder(batch.map(({ node }) => learnt.via(node)))
      .map((chances) => times(chances, belief.sent));
    const scoreOn = (set: Runs) =>
      truth
        .atLastHolder(batch.map(({ node }) => set.countsVia(node)))
        .map((counts, i) => scoreOne(beliefs[i], times(counts, truth.sent)));
    const [fresh, familiar] = [scoreOn(tests), from % stride === 0 ? scoreOn(learnt.runs) : []];
    batch.forEach(({ standsFor }, i) => {
      scored.push({ standsFor, fresh: fresh[i], familiar: familiar[i] });
    });
    yield 0.6 + (0.4 * from) / sample.length;
  }
  const { weight, mean: bestGuess } = meanOf(scored, 'guessed');
  return {
    unheard,
    bestGuess,
    entropyBits: meanOf(scored, 'bits').mean,
    margins: { bestGuess: marginOf(scored, 'guessed'), entropyBits: marginOf(scored, 'bits') },
    runs: weight && runs + tests.count,
  };
}

function times(values: Float64Array, factors: Float64Array): Float64Array {
  for (let node = 0; node < values.length; node++) values[node] *= factors[node];
  return values;
}

/**
 * About `wanted` predecessors, evenly spaced in order of how much they give away and the likelier
 * for giving away more. Each stands for the inverse of its chance of being chosen.
 */
function samplePredecessors(
  { predecessors, peers }: Watch,
  runs: Runs,
  sent: Float64Array,
  wanted: number,
  random: Random,
) {
  const meanSent = sum(sent) / peers.nodeCount;
  const ranked = Array.from(predecessors, (node) => {
    const senders = runs.sendersVia(node);
    // A stem can end at a node that sends little itself, so every node has some say.
    const size = senders.reduce((total, sender) => total + sent[sender] + meanSent, meanSent);
    return { node, size };
  }).sort((a, b) => b.size - a.size);
  let sizeLeft = sum(ranked.map(({ size }) => size));
  let placesLeft = wanted;
  let reach = random();
  return ranked.flatMap(({ node, size }) => {
    const chance = Math.min(1, (placesLeft * size) / sizeLeft);
    [sizeLeft, placesLeft] = [Math.max(0, sizeLeft - size), placesLeft - chance];
    reach += chance;
    if (!(reach >= 1)) return [];
    reach--;
    return [{ node, standsFor: 1 / chance }];
  });
}
