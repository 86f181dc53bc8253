import { InputError } from '../../errors';
import { quoted } from '../../files/text';
import { formatCount } from '../../format';
import type { Graph } from '../../graph/usableGraph';
import type { PathContext, PathFunction } from '../../model/pathFunction';
import { type Random, randomIndex } from '../../random';
import type { Peers } from '../diffusion/flood';

const MOST_HOPS = 100_000;

/** Calls the user's function, which speaks in ids, and follows what it gives in node numbers. */
export class Walker {
  private random: Random = () => 0;
  private readonly context: PathContext;

  constructor(
    private readonly graph: Graph,
    peers: Peers,
    private readonly draw: PathFunction,
  ) {
    const { ids } = graph;
    const listsOf = (isWanted: (arc: number) => boolean) => {
      const lists = ids.map((): string[] => []);
      peers.heads.forEach((head, arc) => {
        if (isWanted(arc)) lists[peers.tails[arc]].push(ids[head]);
      });
      // Frozen, so that a sort or a splice in one call cannot change the network for the next.
      for (const list of lists) Object.freeze(list);
      return (id: string) => lists[this.nodeOf(id)];
    };
    this.context = {
      nodes: Object.freeze([...ids]),
      peers: listsOf(() => true),
      outbound: listsOf((arc) => peers.dialled[arc] === 1),
      inbound: listsOf((arc) => peers.dialled[arc] === 0),
      random: () => this.random(),
      pick: (items) => items[randomIndex(this.random, items.length)],
    };
  }

  /** The holders of one transaction in turn, up to the first adversary or else the broadcaster. */
  walk(random: Random, sender: number, isAdversary: Uint8Array): number[] {
    this.random = random;
    const own = this.graph.ids[sender];
    const drawn = this.draw(own, this.context);
    if (typeof drawn !== 'object' || typeof drawn?.[Symbol.iterator] !== 'function') {
      throw new InputError(
        'The scheme’s function must return a list of ids or yield them, and cannot be async.',
      );
    }
    const path: number[] = [];
    for (const id of drawn) {
      const node = this.nodeOf(id);
      if (path.push(node) > MOST_HOPS) {
        throw new InputError(
          `The scheme’s function drew a path of over ${formatCount(MOST_HOPS)} hops. Make it end.`,
        );
      }
      if (isAdversary[node]) break;
    }
    if (path[0] === sender) return path;
    throw new InputError(
      `The scheme’s function must start each path with its sender, here ${quoted(own)}.`,
    );
  }

  private nodeOf(id: string): number {
    const node = this.graph.indexOfId.get(id);
    if (node !== undefined) return node;
    throw new InputError(
      id === undefined
        ? 'The scheme’s function used undefined as a node. Did it pick from an empty list?'
        : `The scheme’s function used ${quoted(id)}, which is not the id of a node that takes part.`,
    );
  }
}
