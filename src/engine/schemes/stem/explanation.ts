import { counted } from '../../format';
import { successorsOf } from '../../graph/digraph';
import { hopsFrom } from '../../graph/hops';
import type { Beat, Explanation, Reason, Scene } from '../../model/explanation';
import type { Observation } from '../../model/observation';
import { broadcastAt, endingAt, walkBeats } from '../phrases/beats';
import { cutOff, noRelays, TOO_RARE, WALK_RULE } from '../phrases/likelihoods';
import { likeliestPaths } from './transactions';
import type { StemView } from './view';

type Placement = StemView['placement'];

export function explainStems(scene: Scene): Explanation {
  const { placement, samples } = scene.view as StemView;
  const { stem, prior, isAdversary, believedStops, unplaced } = placement;
  return {
    beats: (transaction) =>
      walkBeats(scene, transaction, stem.pf, (path) => lastBeat(scene, placement, path)),
    pathRule: WALK_RULE,
    ruleOut: (observation) => reasonFinder(scene, placement, observation),
    pf: stem.pf,
    // An adversary who does not know that a node is offline still suspects it.
    prior: prior.map((own, node) => (believedStops[node] ? 0 : own)),
    whySilent: (node) =>
      believedStops[node] ? { kind: 'offline', text: 'It is known to be offline.' } : undefined,
    paths: (observation, node, limit) =>
      unplaced.includes(node)
        ? []
        : likeliestPaths(stem, { isAdversary, stops: believedStops }, observation, node, limit),
    whyEstimated(node) {
      if (unplaced.includes(node)) {
        return 'The adversary cannot place this node in the privacy graph. It has no paths to add up, and uses the mean likelihood.';
      }
      return samples
        ? 'An estimate from a sample of paths, as there are too many to list. Those shown are the likeliest, with their exact chances.'
        : undefined;
    },
    isEndless: ({ predecessor }, node) => canCircle(placement, node, predecessor),
  };
}

function lastBeat(
  { nameOf, graph }: Scene,
  { stem, stops, isAdversary }: Placement,
  path: number[],
): Beat {
  const node = path[path.length - 1];
  const name = nameOf(node);
  const ending = (text: string, caption: string) => endingAt(node, text, caption);
  const broadcast = (text: string) => broadcastAt(graph, node, text);
  const successors = successorsOf(stem.graph, node);
  if (successors.length === 0) return broadcast(`${name} has no successor, so it broadcasts.`);
  if (stem.fluffsOnLoop && path.indexOf(node) < path.length - 1) {
    return broadcast(`${name} has held this transaction before, so it broadcasts.`);
  }
  if (path.length > stem.maxHops) {
    const limit = counted(stem.maxHops, 'hop');
    return ending(
      `The stem has reached the limit of ${limit}, and is followed no further.`,
      'limit',
    );
  }
  if (path.length === 1) return ending(`${name} picks a successor that is offline.`, 'ends here');
  if (successors.some((next) => stops[next] && !isAdversary[next])) {
    const text = `The stem ends at ${name}: its coin says broadcast, or it picks an offline successor.`;
    return ending(text, 'ends here');
  }
  if (stem.pf === 1) {
    return broadcast(`The stem would circle unseen for ever, so ${name} broadcasts.`);
  }
  return { ...broadcast(`${name} flips the coin, and broadcasts it to everyone.`), coin: 'stop' };
}

function reasonFinder(
  scene: Scene,
  { stem, believedStops }: Placement,
  { predecessor }: Observation,
) {
  const name = scene.nameOf(predecessor);
  const whyCutOff = cutOff(scene, stem.backward, predecessor, { where: ' in the privacy graph' });
  const hops = hopsFrom(stem.backward, predecessor, believedStops);
  const whyStopped = (node: number): Reason => {
    if (hops[node] === Infinity) {
      const text = `Every path from it to ${name} meets an adversary or an offline node.`;
      return { kind: 'blockedOffline', text };
    }
    if (stem.pf === 0) return noRelays(name);
    if (hops[node] + 1 > stem.maxHops) {
      const text = `It lies beyond the limit of ${counted(stem.maxHops, 'hop')}.`;
      return { kind: 'hopLimit', text };
    }
    const text = 'Its route is known, and ends or turns off before this hop.';
    return stem.routes ? { kind: 'fixedRoute', text } : TOO_RARE;
  };
  return (node: number) => whyCutOff(node) ?? whyStopped(node);
}

/** Whether some walk from the sender to the predecessor passes a node that lies on a cycle. */
function canCircle({ stem, believedStops }: Placement, sender: number, predecessor: number) {
  if (stem.routes || stem.maxHops < Infinity) return false;
  const onward = hopsFrom(stem.graph, sender, believedStops);
  return hopsFrom(stem.backward, predecessor, believedStops).some((hops, via) => {
    if (hops + onward[via] === Infinity) return false;
    const back = hopsFrom(stem.backward, via, believedStops);
    return successorsOf(stem.graph, via).some((next) => back[next] < Infinity);
  });
}
