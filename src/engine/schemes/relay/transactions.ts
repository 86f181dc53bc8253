import { InputError } from '../../errors';
import { formatCount } from '../../format';
import type { Transaction } from '../../model/view';
import { type Random, randomIndex } from '../../random';
import type { Chain, Pass, Situation } from './chain';
import { isAmong, relationOf, STRANGER } from './links';
import type { Outcomes } from './outcomes';
import type { Reach } from './reach';

/** After so many hops, a transaction that no adversary can meet any more is given up. */
const HOPS_OUT_OF_SIGHT = 100;
const MOST_HOPS = 1e7;

export interface Relayed extends Transaction {
  /** For each honest holder: its situation, and the pass that it drew, if it drew one. */
  turns: { situation: Situation; pass?: Pass }[];
  isGivenUp?: boolean;
}

export function drawRelayed(
  { chain, isAdversary }: Outcomes,
  random: Random,
  sought: number,
  canBeSeen: () => Reach,
): Relayed {
  const drawn: Relayed = {
    path: [sought],
    sought,
    ending: 'broadcast',
    observation: null,
    turns: [],
  };
  let [previous, node, situation] = [sought, sought, chain.start];
  while (drawn.path.length <= MOST_HOPS) {
    if (drawn.path.length > HOPS_OUT_OF_SIGHT && !canBeSeen().leadsOn(node, situation, previous)) {
      return { ...drawn, isGivenUp: true };
    }
    const pass = drawPass(situation, random);
    drawn.turns.push({ situation, pass });
    if (!pass || chain.choices(node, pass) <= 0) return drawn;
    [previous, node] = [node, drawReceiver(chain, node, previous, pass, random)];
    drawn.path.push(node);
    if (isAdversary[node]) {
      const seen = chain.file.visible && { phase: chain.phases[pass.phase] };
      return {
        ...drawn,
        ending: 'intercepted',
        observation: { predecessor: previous, first: node, ...seen },
      };
    }
    situation = chain.situation(relationOf(chain.links, node, previous), pass.phase);
  }
  throw new InputError(
    `Under these rules a transaction wandered for over ${formatCount(MOST_HOPS)} hops. Give relays a larger chance to broadcast.`,
  );
}

function drawPass({ passes }: Situation, random: Random): Pass | undefined {
  let left = random();
  for (const pass of passes) {
    left -= pass.chance;
    if (left < 0) return pass;
  }
  return undefined;
}

function drawReceiver(chain: Chain, node: number, previous: number, pass: Pass, random: Random) {
  const { nodeCount, offsets, heads, relation } = chain.links;
  const skipped = pass.skipsPrevious ? previous : node;
  while (isAmong(pass.among, STRANGER)) {
    const anyone = randomIndex(random, nodeCount);
    if (anyone !== node && anyone !== skipped) return anyone;
  }
  let before = randomIndex(random, chain.choices(node, pass));
  for (let arc = offsets[node]; ; arc++) {
    if (isAmong(pass.among, relation[arc]) && heads[arc] !== skipped && before-- === 0)
      return heads[arc];
  }
}
