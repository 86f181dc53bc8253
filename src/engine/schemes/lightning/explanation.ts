import { counted, formatCount } from '../../format';
import { reverse } from '../../graph/digraph';
import type { Beat, Explanation, Reason, Scene } from '../../model/explanation';
import type { Observation } from '../../model/observation';
import type { Transaction } from '../../model/view';
import { hop, hopBeats } from '../phrases/beats';
import { cutOff } from '../phrases/likelihoods';
import { routeFeesMsat } from './costs/routeFees';
import type { LightningView } from './lightningView';
import type { LightningSettings } from './parameters';

export function explainLightning(scene: Scene<LightningSettings>): Explanation {
  const other = scene.settings.about === 'sender' ? 'recipient' : 'sender';
  const padding = timelocksOf(scene)?.padding;
  const pads = padding ? ` and among the ${formatCount(padding + 1)} amounts of padding` : '';
  return {
    beats: (transaction) => routeBeats(scene, transaction),
    pathRule: `Each route is one payment: the chance of that ${other}, split among the routes to choose from${pads}.`,
    feesMsat: ({ path }) => routeFeesMsat(scene.graph, scene.settings, path),
    seenAlone: (transaction, at) => seenAlone(scene, transaction, at),
    ruleOut: (observation) => reasonFinder(scene, observation),
  };
}

const timelocksOf = ({ view }: Scene) => (view as LightningView).timelocks;

function routeBeats(scene: Scene, { path, observation }: Transaction): Beat[] {
  const { nameOf, isAdversary } = scene;
  const end = path.length - 1;
  const opening: Beat = {
    text: `${nameOf(path[0])} pays ${nameOf(path[end])}, and picks a route of ${counted(end, 'hop')}.`,
    move: [path[0], path[0]],
  };
  const hops = hopBeats(path, (index) => {
    const [from, to] = [path[index - 1], path[index]];
    const passing = `${nameOf(from)} ${index === 1 ? 'hands the payment' : 'passes it'} to ${nameOf(to)}`;
    const beat = { ...hop(from, to), text: `${passing}.` };
    if (index === end) beat.text = `${passing}, who is paid.`;
    else if (index === 1) beat.text = `${passing}, who cannot tell where it began.`;
    if (from === observation?.last) {
      const text = `${beat.text} The adversary notes where it goes${timelockNote(scene, path, observation)}.`;
      return { ...beat, text, reveals: 'exit' };
    }
    if (to === observation?.first) {
      return {
        ...beat,
        text: `${passing}, an adversary! It notes where the payment came from.`,
        reveals: 'entry',
      };
    }
    if (!isAdversary[to]) return beat;
    const text = `${passing}, another adversary.`;
    return { ...beat, text, reveals: to === observation?.last ? 'link' : undefined };
  });
  return [opening, ...hops];
}

/** The blocks that a path has left after the observation's successor, before any padding. */
function blocksLeft(scene: Scene, path: number[], { successor }: Observation): number {
  return timelocksOf(scene)?.remaining(path, path.indexOf(successor as number)) ?? 0;
}

function seenAlone(scene: Scene, { path, observation }: Transaction, at: number): Observation {
  const hops = {
    predecessor: path[at - 1],
    first: path[at],
    last: path[at],
    successor: path[at + 1],
  };
  if (observation?.timelock === undefined) return hops;
  const padding = observation.timelock - blocksLeft(scene, path, observation);
  return { ...hops, timelock: blocksLeft(scene, path, hops) + padding };
}

function timelockNote(scene: Scene, path: number[], observation: Observation): string {
  const { timelock } = observation;
  if (timelock === undefined) return '';
  const needed = blocksLeft(scene, path, observation);
  const parts = `: ${formatCount(needed)} for the hops to come, and ${formatCount(timelock - needed)} of padding`;
  return `, and a timelock of ${counted(timelock, 'block')}${timelock > needed ? parts : ''}`;
}

/** For a node whose routes take the observed hops, but never with the observed timelock. */
function wrongTimelock(scene: Scene, observation: Observation, node: number): Reason | undefined {
  const { timelock, ...hops } = observation;
  const [likeliest] = timelock === undefined ? [] : scene.view.paths(hops, node, 1);
  if (timelock === undefined || !likeliest) return undefined;
  const least = blocksLeft(scene, likeliest.path, observation);
  const most = least + (timelocksOf(scene)?.padding ?? 0);
  const range = `${most > least ? `${formatCount(least)} to ` : ''}${counted(most, 'block')}`;
  const text = `The hops fit, but not the timelock: its likeliest such route shows ${range}, not ${formatCount(timelock)}.`;
  return { kind: 'timelock', text };
}

function reasonFinder(scene: Scene<LightningSettings>, observation: Observation) {
  const { graph, settings, nameOf } = scene;
  const { predecessor, successor = predecessor } = observation;
  const isSender = settings.about === 'sender';
  const whyCutOff = isSender
    ? cutOff(scene, reverse(graph).digraph, predecessor)
    : cutOff(scene, graph, successor, { way: `to it from ${nameOf(successor)}` });
  const [far, role] = isSender ? [successor, 'successor'] : [predecessor, 'predecessor'];
  const whose = isSender ? 'Its cheapest routes' : 'The payments to it';
  return (node: number): Reason => {
    if (node === far) {
      return { kind: 'farSide', text: `It is the ${role}, and no route visits a node twice.` };
    }
    const text = `${whose} go another way: none gives this observation.`;
    return whyCutOff(node) ?? wrongTimelock(scene, observation, node) ?? { kind: 'otherWay', text };
  };
}
