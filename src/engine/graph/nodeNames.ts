import { InputError } from '../errors';
import { displayName, type Topology } from './topology';

export function nodeNamer({ ids, labels }: Topology): (id: string) => string {
  const labelOf = new Map(ids.map((id, node) => [id, labels[node]]));
  return (id) => displayName(id, labelOf.get(id));
}

/** The ids of nodes that a user named by id, or by an alias that only one node has. */
export function resolveNodes({ ids, labels }: Topology, names: string[]): string[] {
  const known = new Set(ids);
  return names.map((name) => {
    if (known.has(name)) return name;
    const matches = ids.filter((_, node) => labels[node] === name);
    if (matches.length === 1) return matches[0];
    throw new InputError(
      matches.length === 0
        ? `No node has the id or alias "${name}".`
        : `${matches.length} nodes have the alias "${name}". Use an id: ${matches.slice(0, 3).join(', ')}.`,
    );
  });
}
