import { counted, formatShare } from '../format';
import { successorsOf } from '../graph/digraph';
import type { Transaction } from '../model/scheme';
import { SCHEMES } from '../schemes/registry';
import type { Subject } from './subject';

export interface Trail<Node = number> {
  nodes: Node[];
  /** 'linked' joins two adversaries, whatever lay between them. */
  kind: 'travelled' | 'spread' | 'observed' | 'linked';
}

export interface Tag<Node = number> {
  node: Node;
  kind: 'sought' | 'plain' | 'coin' | 'broadcast' | 'alarm';
  caption?: string;
}

/** One thing that happens. Its trails stay; its tags last only for the beat. */
export interface Beat {
  text: string;
  trails?: Trail[];
  tags?: Tag[];
  move?: [from: number, to: number];
  coin?: 'forward' | 'stop';
  /** The part of the observation that the adversary gains. */
  reveals?: 'entry' | 'link' | 'exit';
}

/** Of a longer walk, only both ends are told hop by hop. */
const MOST_HOPS_TOLD = 20;
const HOPS_AT_EACH_END = 6;
const MOST_WAVES = 10;
const MOST_ARROWS = 1000;
const MOST_BROADCAST_ARROWS = 60;

export function beatsOf(subject: Subject, transaction: Transaction): Beat[] {
  if (transaction.spread) return floodBeats(subject, transaction, transaction.spread);
  const isRouted = subject.settings.scheme === 'lightning';
  return (isRouted ? routeBeats : walkBeats)(subject, transaction);
}

function hop(from: number, to: number): Pick<Beat, 'move' | 'trails'> {
  return { move: [from, to], trails: [{ nodes: [from, to], kind: 'travelled' }] };
}

/** Tells each hop, by the index of the node that it reaches, or sums up those in the middle. */
function hopBeats(path: number[], tell: (to: number) => Beat): Beat[] {
  const told = path.slice(1).map((_, index) => tell(index + 1));
  if (told.length <= MOST_HOPS_TOLD) return told;
  const beats: Beat[] = [];
  let from = 0;
  told.forEach((beat, index) => {
    const isAtEnd = index < HOPS_AT_EACH_END || index >= told.length - HOPS_AT_EACH_END;
    if (!isAtEnd && !beat.reveals) return;
    if (index > from) {
      beats.push({
        text: `It makes ${counted(index - from, 'more hop')}.`,
        move: [path[index - 1], path[index]],
        trails: [{ nodes: path.slice(from, index + 1), kind: 'travelled' }],
      });
    }
    beats.push(beat);
    from = index + 1;
  });
  return beats;
}

function routeBeats({ nameOf, isAdversary }: Subject, { path, observation }: Transaction): Beat[] {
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

function walkBeats(subject: Subject, transaction: Transaction): Beat[] {
  const { nameOf, settings, pf } = subject;
  const { path, observation } = transaction;
  const { noun } = SCHEMES[settings.scheme];
  const opening: Beat = {
    text: `${nameOf(path[0])} makes a ${noun}. Each relay will flip a coin, and pass it on with a chance of ${formatShare(pf)}.`,
    move: [path[0], path[0]],
  };
  const hops = hopBeats(path, (index) => {
    const [from, to] = [path[index - 1], path[index]];
    const isSeen = observation !== null && index === path.length - 1;
    const target = `${from === to ? 'itself' : nameOf(to)}${isSeen ? ', an adversary!' : '.'}`;
    const beat = { ...hop(from, to), reveals: isSeen ? ('entry' as const) : undefined };
    if (index === 1) {
      return { ...beat, text: `The sender needs no coin: ${nameOf(from)} passes it to ${target}` };
    }
    return {
      ...beat,
      text: `${nameOf(from)} flips the coin, and passes it on to ${target}`,
      coin: 'forward',
      tags: [{ node: from, kind: 'coin', caption: 'pass on' }],
    };
  });
  return [opening, ...hops, ...(observation ? [] : [lastWalkBeat(subject, path)])];
}

function lastWalkBeat({ nameOf, graph, stems }: Subject, path: number[]): Beat {
  const node = path[path.length - 1];
  const name = nameOf(node);
  const ending = (text: string, caption: string): Beat => ({
    text,
    move: [node, node],
    tags: [{ node, kind: 'broadcast', caption }],
  });
  if (!stems) {
    const text = `${name} flips the coin, and sends the request out of the crowd, to the web server.`;
    return { ...ending(text, 'to the server'), coin: 'stop' };
  }
  const broadcast = (text: string): Beat => ({
    ...ending(text, 'broadcast'),
    trails: Array.from(successorsOf(graph, node).subarray(0, MOST_BROADCAST_ARROWS), (peer) => ({
      nodes: [node, peer],
      kind: 'spread',
    })),
  });
  const { stem, stops, isAdversary } = stems;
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

function floodBeats(
  { nameOf }: Subject,
  { path, observation }: Transaction,
  spread: NonNullable<Transaction['spread']>,
): Beat[] {
  const beats: Beat[] = [
    {
      text: `${nameOf(path[0])} broadcasts a transaction at once. Each node tells all its peers, after random delays.`,
      tags: [{ node: path[0], kind: 'broadcast' }],
    },
  ];
  const after = (index: number) => `After ${spread[index].seconds.toFixed(2)} s,`;
  const telling = (index: number) =>
    `${after(index)} ${nameOf(spread[index].from)} tells ${nameOf(spread[index].to)}`;
  const unseen = spread.length - (observation ? 1 : 0);
  // A flood grows by multiples, and so do its waves.
  for (let wave = 1, told = 0; told < unseen; wave++) {
    const upTo = Math.min(unseen, Math.max(told + 1, Math.round(unseen ** (wave / MOST_WAVES))));
    const trails = spread
      .slice(told, Math.min(upTo, MOST_ARROWS))
      .map(({ from, to }): Trail => ({ nodes: [from, to], kind: 'spread' }));
    const { from, to } = spread[told];
    beats.push(
      upTo === told + 1
        ? { text: `${telling(told)}.`, trails, move: [from, to] }
        : { text: `${after(upTo - 1)} ${counted(upTo, 'other node')} have heard of it.`, trails },
    );
    told = upTo;
  }
  if (!observation) return beats;
  return beats.concat({
    text: `${telling(unseen)}, an adversary!`,
    trails: [{ nodes: path, kind: 'travelled' }],
    move: [observation.predecessor, observation.first],
    reveals: 'entry',
  });
}
