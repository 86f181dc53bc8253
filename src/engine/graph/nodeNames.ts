import { InputError } from '../errors';
import { latestPer } from '../memo';
import { displayName, type Topology } from './topology';

const MATCHES_OFFERED = 3;

const indexes = new WeakMap<string[], Map<string, number>>();
const latestSearchable = latestPer<Topology, string[]>();

/** The indices of those ids that the topology has. */
export function nodesOf({ ids }: Topology, wanted: readonly string[]): number[] {
  if (wanted.length === 0) return [];
  const index = indexes.get(ids) ?? new Map(ids.map((id, node) => [id, node]));
  indexes.set(ids, index);
  return wanted.flatMap((id) => index.get(id) ?? []);
}

export function nameIn(topology: Topology, id: string): string {
  const [node] = nodesOf(topology, [id]);
  return displayName(id, topology.labels[node]);
}

export function nodeNamer(topology: Topology): (id: string) => string {
  return (id) => nameIn(topology, id);
}

/** The ids of nodes whose alias or id holds the text: whole matches, then beginnings, then the rest. */
export function searchNodes(topology: Topology, text: string, limit: number): string[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === '') return [];
  const { ids, labels } = topology;
  const searchable = latestSearchable(topology, null, () =>
    ids.map((id, row) => `\n${labels[row]}\n${id}\n`.toLowerCase()),
  );
  const patterns = [`\n${wanted}\n`, `\n${wanted}`, wanted];
  const found: string[][] = patterns.map(() => []);
  searchable.forEach((names, row) => {
    if (!names.includes(wanted)) return;
    const rank = found[patterns.findIndex((pattern) => names.includes(pattern))];
    if (rank.length < limit) rank.push(ids[row]);
  });
  return found.flat().slice(0, limit);
}

/** The ids of nodes that a user named by id, by an alias that only one has, or by a short key. */
export function resolveNodes(topology: Topology, names: string[]): string[] {
  const { ids, labels } = topology;
  return names.map((name) => {
    if (nodesOf(topology, [name]).length > 0) return name;
    const shortKey = `${name.replace(/…$/, '')}…`;
    const matches = ids.filter((id, node) => labels[node] === name || displayName(id) === shortKey);
    if (matches.length === 1) return matches[0];
    throw new InputError(
      matches.length === 0
        ? `No node has the id or alias "${name}".${adviceOn(topology, name)}`
        : `${matches.length} nodes have the alias "${name}". Use an id: ${matches.slice(0, MATCHES_OFFERED).join(', ')}.`,
    );
  });
}

function adviceOn(topology: Topology, unknown: string): string {
  if (/^([a-z]+:[\d.]+%?|[\d.]+%|degree|betweenness|random|greedy)$/i.test(unknown)) {
    return ' The rules are degree, betweenness, random and greedy, as in degree:1%.';
  }
  const near = searchNodes(topology, unknown, MATCHES_OFFERED);
  if (near.length > 0) {
    return ` Did you mean ${near.map((id) => `"${nameIn(topology, id)}"`).join(' or ')}?`;
  }
  const hasOnlyKeys = topology.ids.every((id) => nameIn(topology, id).endsWith('…'));
  return hasOnlyKeys
    ? ' This network has no aliases: use the key, or add the output of listnodes as a second file.'
    : '';
}
