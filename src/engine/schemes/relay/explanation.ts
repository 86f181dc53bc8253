import { formatShare } from '../../format';
import type { Beat, Explanation, Reason, Scene } from '../../model/explanation';
import type { Observation } from '../../model/observation';
import { usesTarget } from '../../rules/ruleFile';
import { actionInWords } from '../../rules/sentences';
import { broadcastAt, endingAt, hop, hopBeats } from '../phrases/beats';
import { cutOff } from '../phrases/likelihoods';
import type { Chain } from './chain';
import { sourceOf } from './links';
import type { Relayed } from './transactions';
import type { RelayView } from './view';

const HOLDING = {
  self: 'holds its own transaction',
  inbound: 'has it from an inbound peer',
  outbound: 'has it from an outbound peer',
  stranger: 'has it from a node that is no peer',
};

export function explainRelay(scene: Scene): Explanation {
  const { chain } = (scene.view as RelayView).outcomes;
  return {
    beats: (transaction) => beatsOf(scene, chain, transaction as Relayed),
    pathRule:
      'At each hop, the chance of the move that the holder’s rule makes is shared among the nodes that it can choose.',
    ruleOut: (observation) => reasonFinder(scene, chain, observation),
  };
}

function beatsOf(scene: Scene, chain: Chain, relayed: Relayed): Beat[] {
  const { nameOf } = scene;
  const { path, turns, observation } = relayed;
  const opening: Beat = {
    text: `${nameOf(path[0])} makes a transaction. Each holder will apply the first rule that matches.`,
    move: [path[0], path[0]],
  };
  const hops = hopBeats(path, (index) => {
    const [from, to] = [path[index - 1], path[index]];
    const { situation, pass } = turns[index - 1];
    const isSeen = observation !== null && index === path.length - 1;
    const receiver = `${nameOf(to)}${isSeen ? ', an adversary!' : '.'}`;
    const beat: Beat = {
      ...hop(from, to),
      text: `${holding(scene, chain, relayed, index - 1)} ${choice(chain, turns[index - 1])}: ${receiver}`,
      reveals: isSeen ? 'entry' : undefined,
    };
    if (pass?.chance === 1) return beat;
    const caption = `rule ${situation.rule + 1}`;
    return { ...beat, coin: 'forward', tags: [{ node: from, kind: 'coin', caption }] };
  });
  return [opening, ...hops, ...(observation ? [] : [lastBeat(scene, chain, relayed)])];
}

/** "Ada has it from an inbound peer, in phase 2." */
function holding({ nameOf }: Scene, { phases }: Chain, { path, turns }: Relayed, index: number) {
  const { relation, phase } = turns[index].situation;
  const inPhase = phases.length > 1 ? `, in phase ${phases[phase]}` : '';
  return `${nameOf(path[index])} ${HOLDING[sourceOf(relation)]}${inPhase}.`;
}

/** "Rule 3 says, with a chance of 80%, to pass to another inbound peer". */
function choice({ file }: Chain, { situation, pass }: Relayed['turns'][number]): string {
  const { rule, passes } = situation;
  const chance = pass?.chance ?? passes.reduce((rest, other) => rest - other.chance, 1);
  const action = pass ? actionInWords(file.rules[rule].moves[pass.move]) : 'broadcast';
  const odds = chance < 1 ? `, with a chance of ${formatShare(chance)},` : '';
  return `Rule ${rule + 1} says${odds} to ${action}`;
}

function lastBeat(scene: Scene, chain: Chain, relayed: Relayed): Beat {
  const { path, turns, isGivenUp } = relayed;
  const node = path[path.length - 1];
  if (isGivenUp) {
    const text = `From ${scene.nameOf(node)} it can never meet an adversary, so it is followed no further.`;
    return endingAt(node, text, 'unseen');
  }
  const turn = turns[path.length - 1];
  const broadcast = (why: string) =>
    broadcastAt(chain.links, node, `${holding(scene, chain, relayed, path.length - 1)} ${why}.`);
  if (turn.situation.rule < 0) return broadcast('No rule matches, so it broadcasts');
  if (turn.pass) return broadcast(`${choice(chain, turn)}, but there is none, so it broadcasts`);
  const beat = broadcast(choice(chain, turn));
  return turn.situation.passes.length > 0 ? { ...beat, coin: 'stop' } : beat;
}

function reasonFinder(
  scene: Scene,
  { file, links }: Chain,
  { predecessor, first, phase }: Observation,
) {
  const whyCutOff = usesTarget(file, 'anyone') ? undefined : cutOff(scene, links, predecessor);
  const hopSeen = `from ${scene.nameOf(predecessor)} to ${scene.nameOf(first)}`;
  const text = `The rules never take its transaction ${hopSeen}${phase === undefined ? '' : ` in phase ${phase}`} before another adversary has seen it.`;
  return (node: number): Reason => whyCutOff?.(node) ?? { kind: 'rules', text };
}
