import { indices, sum } from '../../arrays';
import { InputError } from '../../errors';
import { Block } from '../../model/block';
import type { Mechanics } from '../../model/scheme';
import { groupSenders } from '../../model/senderGroups';
import type { View, WeightedPath } from '../../model/view';
import { randomIndex } from '../../random';
import type { StemSettings } from '../stem/parameters';
import { explainCrowds } from './explanation';

export const crowds: Mechanics<StemSettings> = {
  explain: explainCrowds,
  prepare(_graph, prior, { pf }) {
    if (pf === 1) {
      throw new InputError(
        'With a forwarding probability of 1, no request would ever leave the crowd. Lower it.',
      );
    }
    return { against: (isAdversary) => crowdsView(prior, pf, isAdversary) };
  },
};

const BLOCKS_PER_PART = 4;

function crowdsView(prior: Float64Array, pf: number, isAdversary: Uint8Array): View {
  const members = prior.length;
  const honest = indices(members).filter((node) => !isAdversary[node]);
  const adversaries = indices(members).filter((node) => isAdversary[node]);
  const sent = prior.map((weight, node) => (isAdversary[node] ? 0 : weight));
  /** How often any one honest member is expected to relay a request before it is seen. */
  const relays = pf / (members - pf * honest.length);
  // Each block singles out √n predecessors and lumps the other senders, so no table is n by n.
  const width = Math.ceil(Math.sqrt(members));
  const blocks = adversaries.length > 0 ? Math.ceil(honest.length / width) : 0;
  const parts = members <= 2000 ? 1 : Math.max(1, Math.ceil(blocks / BLOCKS_PER_PART));

  function fill(block: Block, predecessors: Int32Array): Block {
    const others = predecessors.length;
    const groupOf = new Int32Array(members).map((_, node) => (isAdversary[node] ? -1 : others));
    for (let i = 0; i < others; i++) groupOf[predecessors[i]] = i;
    block.groups = groupSenders(prior, groupOf, others + 1);
    block.reset(others * (others + 1), others);
    for (let column = 0; column < others; column++) block.addColumn(adversaries.length / members);
    for (let group = 0; group <= others; group++) {
      for (let column = 0; column < others; column++) {
        const likelihood = relays + (group === column ? 1 : 0);
        if (likelihood > 0) block.addCell(group, column, likelihood);
      }
    }
    block.observationsOf = (column, filter) => {
      const predecessor = predecessors[column];
      const naming = filter?.naming;
      const firsts =
        naming && !naming[predecessor] ? adversaries.filter((node) => naming[node]) : adversaries;
      if (1 / members < (filter?.least ?? 0)) return [];
      return Array.from(firsts, (first) => ({
        observation: { predecessor, first },
        scale: 1 / members,
      }));
    };
    return block;
  }

  return {
    sent,
    parts,
    forEachBlock(part, visit) {
      const block = new Block(groupSenders(new Float64Array(0)));
      for (let i = part; i < blocks; i += parts) {
        visit(fill(block, honest.subarray(i * width, (i + 1) * width)));
      }
    },
    jointWeights({ predecessor, first }) {
      const chance = isAdversary[first] && !isAdversary[predecessor] ? 1 / members : 0;
      return sent.map(
        (weight, node) => weight * chance * (relays + (node === predecessor ? 1 : 0)),
      );
    },
    paths({ predecessor, first }, sought, limit) {
      if (isAdversary[sought] || isAdversary[predecessor] || !isAdversary[first]) return [];
      const found: WeightedPath[] = [];
      const add = (path: number[]) =>
        found.push({ path, probability: (pf / members) ** (path.length - 2) / members });
      if (sought === predecessor) add([sought, first]);
      // Longer is less likely, so the ways to reach the predecessor are taken breadth first.
      const starts = pf > 0 ? [[sought]] : [];
      for (let i = 0; i < starts.length && found.length < limit; i++) {
        add([...starts[i], predecessor, first]);
        for (const relay of honest.subarray(0, Math.max(0, limit - starts.length))) {
          starts.push([...starts[i], relay]);
        }
      }
      return found.slice(0, limit);
    },
    draw(random, sought) {
      const path = [sought];
      do {
        const next = randomIndex(random, members);
        const observation = { predecessor: path[path.length - 1], first: next };
        path.push(next);
        if (isAdversary[next]) return { path, sought, ending: 'intercepted', observation };
      } while (random() < pf);
      return { path, sought, ending: 'delivered', observation: null };
    },
    measures: () => ({
      firstSpyRecall: sum(sent) > 0 ? ((1 + relays) * adversaries.length) / members : 0,
    }),
    interceptedWith() {
      const share = (adversaries.length + 1) / members;
      return new Float64Array(members).fill(share / (1 - (1 - share) * pf));
    },
  };
}
