import { InputError } from '../errors';
import { isolated, visibleText } from '../isolates';
import { latestPer } from '../memo';
import { displayName, type Topology } from './topology';

const MATCHES_OFFERED = 3;
/** How many characters of an id tell apart nodes that share a name. */
const TAG = 6;

const indexes = new WeakMap<string[], Map<string, number>>();
const latestNames = latestPer<Topology, string[]>();
const latestSearchable = latestPer<Topology, string[]>();

/** The indices of those ids that the topology has. */
export function nodesOf({ ids }: Topology, wanted: readonly string[]): number[] {
  if (wanted.length === 0) return [];
  const index = indexes.get(ids) ?? new Map(ids.map((id, node) => [id, node]));
  indexes.set(ids, index);
  return wanted.flatMap((id) => index.get(id) ?? []);
}

/** What to call each node. Nodes that would look alike get a piece of their ids: ACINQ (03864e). */
export function nodeNames(topology: Topology): string[] {
  const { ids, labels } = topology;
  return latestNames(topology, null, () => {
    const names = ids.map((id, node) => displayName(id, labels[node]));
    if (names.every((name, node) => name === ids[node])) return names;
    const alike = new Map<string, number[]>();
    names.forEach((name, node) => {
      const look = plain(name);
      if (!alike.get(look)?.push(node)) alike.set(look, [node]);
    });
    for (const nodes of alike.values()) {
      if (nodes.length === 1) continue;
      const tags = distinctTags(nodes.map((node) => ids[node]));
      nodes.forEach((node, at) => {
        if (names[node] !== ids[node]) names[node] = `${names[node].trim()} (${tags[at]})`;
      });
    }
    return names;
  });
}

/** The ids' beginnings if those differ, else their ends, else all of them. */
function distinctTags(ids: string[]): string[] {
  const cuts = [(id: string) => id.slice(0, TAG), (id: string) => `…${id.slice(-TAG)}`];
  const choices = cuts.map((cut) => ids.map((id) => (id.length > 2 * TAG ? cut(id) : id)));
  return choices.find((tags) => new Set(tags).size === ids.length) ?? ids;
}

/** A node's name, ready for a sentence. */
export function nameIn(topology: Topology, id: string): string {
  const [node] = nodesOf(topology, [id]);
  return isolated(nodeNames(topology)[node] ?? displayName(id));
}

export function nodeNamer(topology: Topology): (id: string) => string {
  return (id) => nameIn(topology, id);
}

/** Every name that a node answers to: its id, its alias, and both as they are shown. */
function spellingsOf(topology: Topology, node: number): string[] {
  const id = topology.ids[node];
  return [id, topology.labels[node], nodeNames(topology)[node], displayName(id)];
}

/** A name as it looks, however it was typed or copied. */
const plain = (name: string) => visibleText(name).trim().normalize();

/** The key out of a node's address, key@host:port, and a short key's typed dots as they are shown. */
function tidied(text: string): string {
  const [, key, dots] = /^([0-9a-f]{66})(?:@\S*)?$|^([0-9a-f]{10})\.{1,3}$/i.exec(text) ?? [];
  return key?.toLowerCase() ?? (dots ? `${dots}…` : text);
}

/** The ids of nodes with a name that holds the text: whole matches, then beginnings, then the rest. */
export function searchNodes(topology: Topology, text: string, limit = Infinity): string[] {
  const wanted = tidied(plain(text)).toLowerCase();
  if (wanted === '') return [];
  const { ids } = topology;
  const searchable = latestSearchable(topology, null, () =>
    ids.map((_, node) => `\n${plain(spellingsOf(topology, node).join('\n'))}\n`.toLowerCase()),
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

/** The ids of nodes that a user named. An id always counts, and another name if only one has it. */
export function resolveNodes(topology: Topology, names: string[]): string[] {
  return names.map((name) => {
    const id = [name, name.normalize(), plain(name)].find(
      (form) => nodesOf(topology, [form]).length > 0,
    );
    if (id !== undefined) return id;
    const wanted = [plain(name), tidied(plain(name)), `${name}…`];
    const found = searchNodes(topology, name);
    const spelt = (isWanted: (spelling: string) => boolean) =>
      found.filter((id) => spellingsOf(topology, nodesOf(topology, [id])[0]).some(isWanted));
    const exact = spelt((spelling) => spelling === name);
    const matches = exact.length > 0 ? exact : spelt((one) => wanted.includes(plain(one)));
    if (matches.length === 1) return matches[0];
    const keys = matches.length === 0 ? keysBeginning(topology, name) : [];
    if (keys.length === 1) return keys[0];
    throw new InputError(
      matches.length === 0
        ? `No node has the id or alias "${name}".${adviceOn(topology, name)}`
        : `${matches.length} nodes have the alias "${name}". Use an id: ${matches.slice(0, MATCHES_OFFERED).join(', ')}.`,
    );
  });
}

/** Public keys only: the beginning of any other id, such as a number, may be meant as a whole one. */
function keysBeginning({ ids }: Topology, text: string): string[] {
  const start = text.toLowerCase().replace(/(…|\.{1,3})$/, '');
  if (start.length < TAG) return [];
  return ids.filter((id) => id.startsWith(start) && /^[0-9a-f]{66}$/.test(id));
}

function adviceOn(topology: Topology, unknown: string): string {
  if (/^([a-z]+:[\d.]+%?|[\d.]+%|degree|betweenness|capacity|random|greedy)$/i.test(unknown)) {
    return ' The rules are degree, betweenness, capacity, random and greedy, as in degree:1%.';
  }
  if (/^\w+\s*!?[=<>]/.test(unknown)) return ` For a filter, write where:${unknown}.`;
  const near = searchNodes(topology, unknown, MATCHES_OFFERED);
  if (near.length > 0) {
    return ` Did you mean ${near.map((id) => `"${nameIn(topology, id)}"`).join(' or ')}?`;
  }
  const hasOnlyKeys = nodeNames(topology).every((name) => name.endsWith('…'));
  return hasOnlyKeys
    ? ' This network has no aliases: use the key, or add the output of listnodes as a second file.'
    : '';
}
