import { soughtRole } from '../analysis/settingsInUse';
import { counted } from '../format';
import { reverse, undirected } from '../graph/digraph';
import { hopsFrom } from '../graph/hops';
import type { Observation } from '../model/observation';
import type { Subject } from './subject';

export interface Reason {
  kind:
    | 'adversary'
    | 'offline'
    | 'silent'
    | 'farSide'
    | 'unreachable'
    | 'blocked'
    | 'blockedOffline'
    | 'noRelays'
    | 'hopLimit'
    | 'fixedRoute'
    | 'otherWay'
    | 'tooRare';
  text: string;
}

/** Says why a node of posterior zero cannot have caused the observation. The first reason wins. */
export function reasonFinder(
  subject: Subject,
  observation: Observation,
  prior: Float64Array,
): (node: number) => Reason {
  const { graph, settings, isAdversary, stems, pf, nameOf } = subject;
  const { scheme } = settings;
  const isSender = soughtRole(settings) === 'sender';
  const { predecessor, successor = predecessor } = observation;
  const [near, far] = isSender ? [predecessor, successor] : [successor, predecessor];
  const name = nameOf(near);
  const links = scheme === 'diffusion' ? undirected(graph) : graph;
  const outwards = stems?.stem.backward ?? (isSender ? reverse(links).digraph : links);
  const [anyWay, honestWay, openWay] = [undefined, isAdversary, stems?.believedStops].map(
    (isBarred) => hopsFrom(outwards, near, isBarred),
  );
  const way = isSender ? `from it to ${name}` : `to it from ${name}`;
  const reason = (kind: Reason['kind'], text: string) => ({ kind, text });

  return (node) => {
    if (isAdversary[node]) return reason('adversary', 'It is an adversary.');
    if (stems?.believedStops[node]) return reason('offline', 'It is known to be offline.');
    if (prior[node] === 0)
      return reason('silent', `It ${isSender ? 'sends' : 'receives'} nothing.`);
    const noRelays = reason('noRelays', `No relay passes anything on, so only ${name} fits.`);
    if (scheme === 'crowds') return noRelays;
    if (scheme === 'lightning' && node === far) {
      const role = isSender ? 'successor' : 'predecessor';
      return reason('farSide', `It is the ${role}, and no route visits a node twice.`);
    }
    if (anyWay[node] === Infinity) {
      return reason('unreachable', `No path leads ${way}${stems ? ' in the privacy graph' : ''}.`);
    }
    if (honestWay[node] === Infinity) {
      return reason('blocked', `Every path ${way} meets an adversary on the way.`);
    }
    if (scheme === 'lightning') {
      const whose = isSender ? 'Its cheapest routes' : 'The payments to it';
      return reason('otherWay', `${whose} go another way: none gives this observation.`);
    }
    if (stems) {
      const { maxHops, routes } = stems.stem;
      if (openWay[node] === Infinity) {
        return reason('blockedOffline', `Every path ${way} meets an adversary or an offline node.`);
      }
      if (pf === 0) return noRelays;
      if (openWay[node] + 1 > maxHops) {
        return reason('hopLimit', `It lies beyond the limit of ${counted(maxHops, 'hop')}.`);
      }
      if (routes) {
        return reason('fixedRoute', 'Its route is known, and ends or turns off before this hop.');
      }
    }
    return reason('tooRare', 'It could be the sender, but its chance is too small to measure.');
  };
}
