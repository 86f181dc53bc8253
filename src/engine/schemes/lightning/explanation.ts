import { counted } from '../../format';
import { reverse } from '../../graph/digraph';
import type { Beat, Explanation, Reason, Scene } from '../../model/explanation';
import type { Observation } from '../../model/observation';
import type { Transaction } from '../../model/view';
import { hop, hopBeats } from '../phrases/beats';
import { cutOff } from '../phrases/likelihoods';
import type { LightningSettings } from './parameters';

export function explainLightning(scene: Scene<LightningSettings>): Explanation {
  const other = scene.settings.about === 'sender' ? 'recipient' : 'sender';
  return {
    beats: (transaction) => routeBeats(scene, transaction),
    pathRule: `Each route is one payment: the chance of that ${other}, split among the routes to choose from.`,
    ruleOut: (observation) => reasonFinder(scene, observation),
  };
}

function routeBeats({ nameOf, isAdversary }: Scene, { path, observation }: Transaction): Beat[] {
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
      return { ...beat, text: `${beat.text} The adversary notes where it goes.`, reveals: 'exit' };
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
    return whyCutOff(node) ?? { kind: 'otherWay', text };
  };
}
