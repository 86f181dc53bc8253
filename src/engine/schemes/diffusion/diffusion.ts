import { sum } from '../../arrays';
import { successorsOf } from '../../graph/digraph';
import { Block } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { Mechanics } from '../../model/scheme';
import { groupSenders } from '../../model/senderGroups';
import type { Transaction, View } from '../../model/view';
import { createRandom, type Random, randomIndex } from '../../random';
import { FirstSpy } from '../firstSpy';
import { commonestPaths, writeHeldOutColumn } from '../heldOut';
import { broadcastersOf, scoreBroadcasts } from './broadcasts';
import { explainDiffusion } from './explanation';
import { Flood, INBOUND_SECONDS, OUTBOUND_SECONDS, type Peers, peersOf } from './flood';
import { FloodLikelihoods } from './likelihoods';
import { heardFromSenderWithEach, reachedWithEach } from './nextAdversary';
import { affordableRuns } from './runs';
import { type Sightings, simulate } from './sightings';
import { Watch } from './watch';

/** Each of the two sets of runs visits about this many nodes and arcs. */
const STEPS_PER_SET = 6e6;
const MIN_RUNS = 8;
const MAX_RUNS = 4000;
/** Precision multiplies shares that come from the same runs, which biases it when they are few. */
const RUNS_FOR_PRECISION = 100;
const CELLS_PER_PART = 1e6;
/** Errors add up when likelihoods are multiplied, so those are learnt from longer runs. */
const STEPS_FOR_PRODUCTS = 8e7;
const MAX_WEIGHTS_KEPT = 2e7;

export const diffusion: Mechanics = {
  explain: explainDiffusion,
  prepare(graph, prior, { seed }) {
    const peers = peersOf(graph, seed);
    const flood = new Flood(peers);
    const block = new Block(groupSenders(prior));
    block.actual = new Float64Array(0);
    return { against: (isAdversary) => diffusionView({ peers, flood, block, seed }, isAdversary) };
  },
};

interface Network {
  peers: Peers;
  flood: Flood;
  block: Block;
  seed: number;
}

function diffusionView({ peers, flood, block, seed }: Network, isAdversary: Uint8Array): View {
  const { nodeCount } = peers;
  const sent = block.groups.prior.map((weight, node) => (isAdversary[node] ? 0 : weight));
  const watch = new Watch(peers, isAdversary);
  const { adversaries, predecessors } = watch;
  const cells = predecessors.reduce((total, node) => total + watch.sendersVia(node).length, 0);
  const parts = Math.max(1, Math.ceil(cells / CELLS_PER_PART));
  const affordable = Math.round(STEPS_PER_SET / (nodeCount + peers.heads.length));
  const runs = Math.min(MAX_RUNS, Math.max(MIN_RUNS, affordable));
  const counts = new Int32Array(2 * nodeCount);
  let simulated: Sightings | undefined;
  const sightings = () => {
    simulated ??= simulate(
      flood,
      createRandom(seed, 'floods', ...adversaries.subarray(0, 8)),
      adversaries,
      sent,
      runs,
    );
    return simulated;
  };

  function fill(predecessor: number): Block {
    writeHeldOutColumn(block, sightings(), predecessor, watch.sendersVia(predecessor), counts);
    block.observationsOf = () => whoHearsFirst(peers, isAdversary, predecessor);
    return block;
  }

  function precision() {
    const spy = new FirstSpy(sent);
    for (const predecessor of predecessors) {
      const { group, likelihood, actual, cells } = fill(predecessor);
      spy.add(predecessor, group, actual ?? likelihood, [0, cells], 1);
      spy.finish(predecessor);
    }
    return spy.measures(1).firstSpyPrecision;
  }

  const draw = (random: Random, sought: number) =>
    drawFlood(peers, flood, isAdversary, random, sought);

  return {
    sent,
    parts,
    get samples() {
      return sightings().independentSamples;
    },
    forEachBlock(part, visit) {
      for (let i = part; i < predecessors.length; i += parts) visit(fill(predecessors[i]));
    },
    jointWeights({ predecessor, first }) {
      const weights = new Float64Array(nodeCount);
      if (!predecessors.includes(predecessor)) return weights;
      const { cells, group, likelihood, observationsOf } = fill(predecessor);
      const scale = observationsOf(0).find((one) => one.observation.first === first)?.scale ?? 0;
      for (let cell = 0; cell < cells; cell++) {
        weights[group[cell]] = sent[group[cell]] * likelihood[cell] * scale;
      }
      return weights;
    },
    paths(observation, sought, limit) {
      const random = createRandom(seed, 'flood paths', sought);
      return commonestPaths(() => draw(random, sought), observation, runs).slice(0, limit);
    },
    draw,
    measures: () => ({
      firstSpyRecall: sightings().recall,
      ...(parts === 1 && runs >= RUNS_FOR_PRECISION && { firstSpyPrecision: precision() }),
    }),
    interceptedWith: () => reachedWithEach(watch, sent),
    learntWith: () => heardFromSenderWithEach(watch, sent),
    isAllBroadcast: true,
    broadcasts(effort) {
      const senders = broadcastersOf(sent);
      return scoreBroadcasts(watch, { truth: senders, belief: senders }, { seed, effort });
    },
    closerWeights: () => closerWeights(watch, sent, seed),
  };
}

function* closerWeights(watch: Watch, sent: Float64Array, seed: number) {
  const runs = affordableRuns(watch, STEPS_FOR_PRODUCTS);
  const likelihoods = yield* FloodLikelihoods.learn(watch, runs, createRandom(seed, 'products'));
  const kept = new Map<number, Float32Array>();
  return ({ predecessor }: Observation) => {
    const weights =
      kept.get(predecessor) ??
      new Float32Array(likelihoods.via(predecessor).map((chance, node) => chance * sent[node]));
    if (kept.size * sent.length < MAX_WEIGHTS_KEPT) kept.set(predecessor, weights);
    return weights;
  };
}

/** Timers race, so each adversary's chance goes by its rate, whoever the sender was. */
function whoHearsFirst(peers: Peers, isAdversary: Uint8Array, predecessor: number) {
  const arcs: number[] = [];
  for (let arc = peers.offsets[predecessor]; arc < peers.offsets[predecessor + 1]; arc++) {
    if (isAdversary[peers.heads[arc]]) arcs.push(arc);
  }
  const inbound = arcs.filter((arc) => !peers.dialled[arc]).length;
  const rates = arcs.map(
    (arc) => 1 / (peers.dialled[arc] ? OUTBOUND_SECONDS : INBOUND_SECONDS * inbound),
  );
  const total = sum(rates);
  return arcs.map((arc, i) => ({
    observation: { predecessor, first: peers.heads[arc] },
    scale: rates[i] / total,
  }));
}

function drawFlood(
  peers: Peers,
  flood: Flood,
  isAdversary: Uint8Array,
  random: Random,
  sought: number,
): Transaction {
  flood.spread(random, sought, isAdversary);
  const { order, reached, via, seconds } = flood;
  const spread = Array.from(order.subarray(1, reached), (to) => ({
    from: via[to],
    to,
    seconds: seconds[to],
  }));
  const last = spread.at(-1);
  if (!last || !isAdversary[last.to]) {
    return { path: [sought], sought, ending: 'broadcast', observation: null, spread };
  }
  // Inbound peers share a timer, so several adversaries may hear at the same instant.
  const tied = successorsOf(peers, last.from).filter(
    (peer) => isAdversary[peer] && seconds[peer] === last.seconds,
  );
  last.to = tied[randomIndex(random, tied.length)];
  const path: number[] = [];
  for (let node = last.to; node >= 0; node = via[node]) path.push(node);
  const observation = { predecessor: last.from, first: last.to };
  return { path: path.reverse(), sought, ending: 'intercepted', observation, spread };
}
