import { type Digraph, findArc, packArcs, reverse, undirected } from '../../graph/digraph';
import { createRandom, type Random } from '../../random';

/** Bitcoin Core's mean waits before it announces a transaction. */
export const OUTBOUND_SECONDS = 2;
export const INBOUND_SECONDS = 5;

/** Connections carry transactions both ways, but their two ends wait differently. */
export interface Peers extends Digraph {
  /** Per arc, 1 when its tail opened the connection. */
  dialled: Uint8Array;
  /** Per arc, the arc back. */
  mirrorOf: Int32Array;
}

/** An arc's tail dialled its head. Where there are arcs both ways, a seeded coin decides. */
export function peersOf(graph: Digraph, seed: number): Peers {
  const links = undirected(graph);
  const mirrorOf = reverse(links).arcOf;
  const random = createRandom(seed, 'dialling');
  const dialled = new Uint8Array(links.heads.length);
  links.tails.forEach((tail, arc) => {
    const head = links.heads[arc];
    if (tail > head) return;
    const [there, back] = [findArc(graph, tail, head) >= 0, findArc(graph, head, tail) >= 0];
    dialled[there && (!back || random() < 0.5) ? arc : mirrorOf[arc]] = 1;
  });
  return { ...links, dialled, mirrorOf };
}

/** The connections that are left when some nodes are gone. */
export function withoutNodes(peers: Peers, isGone: (node: number) => boolean): Peers {
  const { nodeCount, tails } = peers;
  const heads = peers.heads.map((head, arc) => (isGone(head) || isGone(tails[arc]) ? -1 : head));
  const links = packArcs(nodeCount, tails, heads).digraph;
  const dialled = peers.dialled.filter((_, arc) => heads[arc] >= 0);
  return { ...links, dialled, mirrorOf: reverse(links).arcOf };
}

/** Draws every node's timers, and finds the quickest ways through them by Dijkstra's method. */
export class Flood {
  readonly seconds: Float64Array;
  /** The neighbour through which each node was reached, or -1. */
  readonly via: Int32Array;
  /** The arc from that neighbour. */
  readonly viaArc: Int32Array;
  /** The nodes reached, in order of time. */
  readonly order: Int32Array;
  reached = 0;
  private readonly inboundWait: Float64Array;
  private readonly heap: Int32Array;
  private readonly placeInHeap: Int32Array;

  constructor(private readonly peers: Peers) {
    const { nodeCount } = peers;
    this.seconds = new Float64Array(nodeCount);
    this.inboundWait = new Float64Array(nodeCount);
    this.via = new Int32Array(nodeCount);
    this.viaArc = new Int32Array(nodeCount);
    this.order = new Int32Array(nodeCount);
    this.heap = new Int32Array(nodeCount);
    this.placeInHeap = new Int32Array(nodeCount);
  }

  /** One transaction spreading from its sender, up to the first adversary. */
  spread(random: Random, sender: number, isAdversary: Uint8Array): void {
    this.search(random, [sender], isAdversary);
  }

  /** Time run backwards from the adversaries: every node's quickest way to one, in one search. */
  converge(random: Random, adversaries: Iterable<number>): void {
    this.search(random, adversaries, null);
  }

  /** After `converge`: the predecessor that gives each node's transaction away. `exits` starts at -1. */
  writeExits(exits: Int32Array): void {
    const { order, via } = this;
    for (let i = 0; i < this.reached; i++) {
      const node = order[i];
      if (via[node] >= 0) exits[node] = exits[via[node]] < 0 ? node : exits[via[node]];
    }
  }

  private search(random: Random, starts: Iterable<number>, goals: Uint8Array | null): void {
    const { seconds, via, viaArc, order, inboundWait, heap } = this;
    const { offsets, heads, dialled } = this.peers;
    const outbound = goals ? 1 : 0;
    seconds.fill(Infinity);
    inboundWait.fill(-1);
    this.reached = 0;
    let size = 0;
    for (const node of starts) {
      seconds[node] = 0;
      via[node] = -1;
      this.rise(node, size++);
    }
    while (size > 0) {
      const node = heap[0];
      this.sink(heap[--size], size);
      order[this.reached++] = node;
      if (goals?.[node]) return;
      for (let arc = offsets[node]; arc < offsets[node + 1]; arc++) {
        const peer = heads[arc];
        if (seconds[peer] <= seconds[node]) continue;
        const announcer = goals ? node : peer;
        const hasOwnTimer = dialled[arc] === outbound;
        if (!hasOwnTimer && inboundWait[announcer] < 0) {
          inboundWait[announcer] = wait(random, INBOUND_SECONDS);
        }
        const arrival =
          seconds[node] + (hasOwnTimer ? wait(random, OUTBOUND_SECONDS) : inboundWait[announcer]);
        if (arrival >= seconds[peer]) continue;
        const place = seconds[peer] === Infinity ? size++ : this.placeInHeap[peer];
        seconds[peer] = arrival;
        via[peer] = node;
        viaArc[peer] = arc;
        this.rise(peer, place);
      }
    }
  }

  private rise(node: number, from: number): void {
    const { heap, placeInHeap, seconds } = this;
    let place = from;
    while (place > 0 && seconds[heap[(place - 1) >> 1]] > seconds[node]) {
      heap[place] = heap[(place - 1) >> 1];
      placeInHeap[heap[place]] = place;
      place = (place - 1) >> 1;
    }
    heap[place] = node;
    placeInHeap[node] = place;
  }

  private sink(node: number, size: number): void {
    const { heap, placeInHeap, seconds } = this;
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && seconds[heap[child + 1]] < seconds[heap[child]]) child++;
      if (seconds[heap[child]] >= seconds[node]) break;
      heap[place] = heap[child];
      placeInHeap[heap[place]] = place;
      place = child;
    }
    heap[place] = node;
    placeInHeap[node] = place;
  }
}

function wait(random: Random, meanSeconds: number): number {
  return -meanSeconds * Math.log(1 - random());
}
