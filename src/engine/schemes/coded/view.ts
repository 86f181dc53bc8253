import { bucketBy, indices } from '../../arrays';
import { Block } from '../../model/block';
import type { Observation } from '../../model/observation';
import type { SenderGroups } from '../../model/senderGroups';
import type { Transaction, View } from '../../model/view';
import { createRandom, type Random } from '../../random';
import { scoreBroadcasts } from '../diffusion/broadcasts';
import type { Peers } from '../diffusion/flood';
import { Watch } from '../diffusion/watch';
import { commonestPaths, writeHeldOutColumn } from '../heldOut';
import type { StemSettings } from '../stem/parameters';
import type { Walker } from './walker';

const CELLS_PER_PART = 1e6;

interface Setting extends Pick<StemSettings, 'seed' | 'broadcast'> {
  walker: Walker;
  peers: Peers;
  groups: SenderGroups;
  runs: number;
}

export function codedView(setting: Setting, isAdversary: Uint8Array): View {
  const { walker, peers, groups, runs, seed } = setting;
  const nodes = isAdversary.length;
  const sent = groups.prior.map((weight, node) => (isAdversary[node] ? 0 : weight));
  const senders = indices(nodes).filter((node) => sent[node] > 0);
  const draw = (random: Random, sought: number): Transaction => {
    const path = walker.walk(random, sought, isAdversary);
    const first = path[path.length - 1];
    if (!isAdversary[first]) return { path, sought, ending: 'broadcast', observation: null };
    return {
      path,
      sought,
      ending: 'intercepted',
      observation: { predecessor: path[path.length - 2], first },
    };
  };
  const simulated = simulate(draw, createRandom(seed, 'coded paths'), senders, nodes, runs);
  const { observations, numberOf, byOutcome, lastHolders } = simulated;
  const block = new Block(groups);
  block.actual = new Float64Array(0);
  const counts = new Int32Array(2 * nodes);
  const parts = Math.max(1, Math.ceil((observations.length * nodes) / CELLS_PER_PART));

  function fill(outcome: number): Block {
    const items = byOutcome.order.subarray(
      byOutcome.offsets[outcome],
      byOutcome.offsets[outcome + 1],
    );
    // A function does not say who is impossible. Those never seen are ruled out, unless scoring meets one.
    const learnt = new Set(items.filter((item) => item < runs * nodes).map((item) => item % nodes));
    const isClosed = items.every((item) => learnt.has(item % nodes));
    writeHeldOutColumn(
      block,
      simulated,
      outcome,
      isClosed ? Int32Array.from(learnt).sort() : senders,
      counts,
    );
    block.observationsOf = () => [{ observation: observations[outcome], scale: 1 }];
    return block;
  }

  /** The senders as the learning runs (0) or the scoring runs (1) have them. */
  const sendersIn = (set: 0 | 1) => ({
    sent,
    cost: runs * nodes,
    atLastHolder: (arrays: Float64Array[]) =>
      arrays.map((values) => {
        const means = new Float64Array(nodes);
        for (let run = set * runs; run < (set + 1) * runs; run++) {
          for (let i = 0; i < senders.length; i++)
            means[senders[i]] += values[lastHolders[run * nodes + senders[i]]];
        }
        return means.map((total) => total / runs);
      }),
  });
  const [belief, truth] = [sendersIn(0), sendersIn(1)];
  const missedBy = ({ atLastHolder }: typeof truth) =>
    atLastHolder([Float64Array.from(isAdversary)])[0].map((seen, node) => sent[node] * (1 - seen));

  return {
    sent,
    parts,
    samples: runs * senders.length,
    forEachBlock(part, visit) {
      for (let outcome = part; outcome < observations.length; outcome += parts)
        visit(fill(outcome));
    },
    jointWeights({ predecessor, first }) {
      const weights = new Float64Array(nodes);
      const outcome = numberOf.get(predecessor * nodes + first);
      if (outcome === undefined) return weights;
      const { cells, group, likelihood } = fill(outcome);
      for (let cell = 0; cell < cells; cell++)
        weights[group[cell]] = sent[group[cell]] * likelihood[cell];
      return weights;
    },
    paths(observation, sought, limit) {
      const random = createRandom(seed, 'commonest paths', sought);
      return commonestPaths(() => draw(random, sought), observation, runs).slice(0, limit);
    },
    draw,
    *unseen() {
      yield 0;
      return { actual: missedBy(truth), believed: missedBy(belief) };
    },
    broadcasts:
      setting.broadcast === 'diffusion'
        ? (effort) =>
            scoreBroadcasts(new Watch(peers, isAdversary), { truth, belief }, { seed, effort })
        : undefined,
  };
}

/** Two sets of runs, in each of which every sender sends once. Items are numbered run × nodes + sender. */
function simulate(
  draw: View['draw'],
  random: Random,
  senders: Int32Array,
  nodes: number,
  runs: number,
) {
  const observations: Observation[] = [];
  const numberOf = new Map<number, number>();
  const outcomes = new Int32Array(2 * runs * nodes).fill(-1);
  const lastHolders = new Int32Array(outcomes.length);
  for (let run = 0; run < 2 * runs; run++) {
    for (const sender of senders) {
      const { path, observation } = draw(random, sender);
      lastHolders[run * nodes + sender] = path[path.length - 1];
      if (!observation) continue;
      const key = observation.predecessor * nodes + observation.first;
      if (!numberOf.has(key)) numberOf.set(key, observations.push(observation) - 1);
      outcomes[run * nodes + sender] = numberOf.get(key) as number;
    }
  }
  return {
    runs,
    observations,
    numberOf,
    lastHolders,
    byOutcome: bucketBy(outcomes, observations.length),
  };
}
