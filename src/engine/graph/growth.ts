import { InputError } from '../errors';
import { deleteEdges, deleteNodes, withEdges, withNodes } from './edits';
import { type EdgeValues, type Positions, type Topology, TopologyBuilder } from './topology';

/**
 * Nodes and edges to put after a network's own. Edges name their ends by id. An edge should give
 * only fields that the network has, since a first fee policy changes what routes cost everywhere.
 */
export interface Growth {
  nodes: { id: string; label?: string; role: NonNullable<Topology['added']>['roles'][number] }[];
  edges: (EdgeValues & { from: string; to: string })[];
  /** Usable edges of the network that are given up. */
  removed?: number[];
}

/** How the ids start of the nodes that each of these settings adds. */
export const ID_PREFIXES = { wallets: 'wallet#', sybils: 'sybil#' };

const originals = new WeakMap<Topology, Topology>();

/** A new topology, whose `added` tells what is new. With nothing to add, the very same one. */
export function grow(topology: Topology, { nodes, edges, removed = [] }: Growth): Topology {
  if (nodes.length + edges.length === 0) return topology;
  const indexOf = new Map(topology.ids.map((id, node) => [id, node]));
  for (const { id } of nodes) {
    if (indexOf.has(id)) throw new InputError(`Cannot add node "${id}": that id is taken.`);
    indexOf.set(id, indexOf.size);
  }
  const end = (id: string) => {
    const node = indexOf.get(id);
    if (node === undefined) throw new InputError(`Cannot add an edge at "${id}": no such node.`);
    return node;
  };
  const builder = new TopologyBuilder();
  for (const edge of edges) builder.edge(end(edge.from), end(edge.to), edge);
  const ids = nodes.map(({ id }) => id);
  const labels = nodes.map(({ label }) => label ?? '');
  const {
    added = { firstNode: topology.ids.length, firstEdge: topology.source.length, roles: [] },
  } = topology;
  const grown = {
    ...withEdges(withNodes(topology, ids, labels), builder.build().topology),
    added: {
      ...added,
      roles: [...added.roles, ...nodes.map(({ role }) => role)],
      ...(removed.length > 0 && { removed }),
    },
  };
  for (const edge of removed) grown.disabled[edge] = 1;
  checkEndpoints(grown);
  return grownFrom(topology, grown);
}

/** Numbers for ids such as `wallet#1`, passing over those that an exported network holds already. */
export function freeNumbers({ ids }: Topology, prefix: string, count: number): number[] {
  const taken = new Set(ids);
  const numbers: number[] = [];
  for (let number = 1; numbers.length < count; number++) {
    if (!taken.has(`${prefix}${number}`)) numbers.push(number);
  }
  return numbers;
}

/** Notes what a topology was grown from, which one that a worker has sent does not know. */
export function grownFrom(topology: Topology, grown: Topology): Topology {
  originals.set(grown, originalOf(topology));
  return grown;
}

/** No route visits a node twice, so none passes through a node that has a single peer. */
function checkEndpoints({
  ids,
  source,
  target,
  added,
}: Topology & Required<Pick<Topology, 'added'>>) {
  const peerOf = new Map<number, number>();
  const join = (node: number, peer: number) => {
    if (added.roles[node - added.firstNode] !== 'endpoint') return;
    if ((peerOf.get(node) ?? peer) !== peer) {
      throw new InputError(`"${ids[node]}" never relays, so it can have only one peer.`);
    }
    peerOf.set(node, peer);
  };
  for (let edge = added.firstEdge; edge < source.length; edge++) {
    join(source[edge], target[edge]);
    join(target[edge], source[edge]);
  }
}

/** The network as it was before anything was added. A worker rebuilds it from its copy, once. */
export function originalOf(topology: Topology): Topology {
  const { added, ...whole } = topology;
  if (!added) return topology;
  let original = originals.get(topology);
  if (!original) {
    const newEdges = [...whole.source.keys()].slice(added.firstEdge);
    const newNodes = [...whole.ids.keys()].slice(added.firstNode);
    const drawing = { topology: deleteEdges(whole, newEdges), positions: new Float32Array() };
    original = deleteNodes(drawing, newNodes).topology;
    for (const edge of added.removed ?? []) original.disabled[edge] = 0;
    originals.set(topology, original);
  }
  return original;
}

/** The ids of the nodes that were added as adversaries. */
export function addedAdversaries({ ids, added }: Topology): string[] {
  return added ? ids.slice(added.firstNode).filter((_, i) => added.roles[i] === 'adversary') : [];
}

/** Whether a node was added as one that never relays, such as a wallet. */
export function isEndpoint({ added }: Topology, node: number): boolean {
  return added?.roles[node - added.firstNode] === 'endpoint';
}

/** Whether a node was added as an adversary. */
export function isSybil({ added }: Topology, node: number): boolean {
  return added?.roles[node - added.firstNode] === 'adversary';
}

const drawings = new WeakMap<Topology, WeakMap<Positions, Positions>>();

/** The original's positions, and one for each added node. Equal input gives the same array. */
export function grownPositions(topology: Topology, given: Positions): Positions {
  const known = drawings.get(topology) ?? new WeakMap<Positions, Positions>();
  const positions = known.get(given) ?? placeAdded(topology, given);
  drawings.set(topology, known.set(given, positions));
  return positions;
}

const MAX_NODES_KEPT_APART = 500;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Each added node goes just off the middle of its peers. */
function placeAdded({ ids, source, target, added }: Topology, given: Positions): Positions {
  if (!added || added.roles.length === 0) return given;
  const { firstNode, firstEdge } = added;
  const positions = new Float32Array(2 * ids.length);
  positions.set(given);
  const peers = added.roles.map((): number[] => []);
  for (let edge = firstEdge; edge < source.length; edge++) {
    if (target[edge] < source[edge]) peers[source[edge] - firstNode]?.push(target[edge]);
    else peers[target[edge] - firstNode]?.push(source[edge]);
  }
  const [across, up] = [0, 1].map((axis) => rangeOf(given, axis));
  const spacing = (Math.max(across.span, up.span) || 1) / Math.sqrt(firstNode + 1) / 3;
  // Nodes with the same middle, such as one host's wallets, spiral out from it.
  const placedAround = new Map<string, number>();
  peers.forEach((own, i) => {
    const [x, y] = [across, up].map(({ middle }, axis) =>
      own.length > 0
        ? own.reduce((sum, peer) => sum + positions[2 * peer + axis], 0) / own.length
        : middle,
    );
    const node = firstNode + i;
    let turn = placedAround.get(`${x},${y}`) ?? 0;
    // Sybils with peers all over have nearly the same middle, where other nodes may be too.
    const seeksRoom = added.roles[i] === 'adversary' && ids.length <= MAX_NODES_KEPT_APART;
    do {
      const radius = spacing * Math.sqrt(++turn);
      positions[2 * node] = x + radius * Math.cos(turn * GOLDEN_ANGLE);
      positions[2 * node + 1] = y + radius * Math.sin(turn * GOLDEN_ANGLE);
    } while (seeksRoom && isCrowded(positions, node, 1.5 * spacing));
    placedAround.set(`${x},${y}`, turn);
  });
  return positions;
}

/** Whether an earlier node lies within this distance of it. */
function isCrowded(positions: Positions, node: number, distance: number): boolean {
  const [x, y] = positions.subarray(2 * node);
  for (let at = 0; at < 2 * node; at += 2) {
    if ((positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 < distance ** 2) return true;
  }
  return false;
}

function rangeOf(positions: Positions, axis: number) {
  let [low, high] = [positions[axis] ?? 0, positions[axis] ?? 0];
  for (let i = axis; i < positions.length; i += 2) {
    low = Math.min(low, positions[i]);
    high = Math.max(high, positions[i]);
  }
  return { middle: (low + high) / 2, span: high - low };
}
