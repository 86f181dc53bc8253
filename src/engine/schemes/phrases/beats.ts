import { counted, formatShare } from '../../format';
import { type Digraph, successorsOf } from '../../graph/digraph';
import type { Beat, Scene, Trail } from '../../model/explanation';
import type { Transaction } from '../../model/view';

/** Of a longer walk, only both ends are told hop by hop. */
const MOST_HOPS_TOLD = 20;
const HOPS_AT_EACH_END = 6;
const MOST_BROADCAST_ARROWS = 60;

export function hop(from: number, to: number): Pick<Beat, 'move' | 'trails'> {
  return { move: [from, to], trails: [{ nodes: [from, to], kind: 'travelled' }] };
}

/** Tells each hop, by the index of the node that it reaches, or sums up those in the middle. */
export function hopBeats(path: number[], tell: (to: number) => Beat): Beat[] {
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

/** A walk on which every relay flips a coin. `lastBeat` tells how an unseen one ends. */
export function walkBeats(
  { nameOf, noun }: Scene,
  { path, observation }: Transaction,
  pf: number,
  lastBeat: (path: number[]) => Beat,
): Beat[] {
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
  return [opening, ...hops, ...(observation ? [] : [lastBeat(path)])];
}

export function endingAt(node: number, text: string, caption: string): Beat {
  return { text, move: [node, node], tags: [{ node, kind: 'broadcast', caption }] };
}

/** The end of a stem: its last holder tells its peers. */
export function broadcastAt(network: Digraph, node: number, text: string): Beat {
  const peers = successorsOf(network, node).subarray(0, MOST_BROADCAST_ARROWS);
  const trails = Array.from(peers, (peer): Trail => ({ nodes: [node, peer], kind: 'spread' }));
  return { ...endingAt(node, text, 'broadcast'), trails };
}
