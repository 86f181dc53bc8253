import { InputError } from '../errors';
import type { Graph } from '../graph/usableGraph';
import type { Observation } from '../schemes/scheme';

/** The same observation with each node passed through `convert`. */
export function mapObservation<From, To>(
  { predecessor, first, last, successor }: Observation<From>,
  convert: (node: From) => To,
): Observation<To> {
  const entry = { predecessor: convert(predecessor), first: convert(first) };
  if (last === undefined || successor === undefined) return entry;
  return { ...entry, last: convert(last), successor: convert(successor) };
}

export function nodeOf(graph: Graph, id: string): number {
  const node = graph.indexOfId.get(id);
  if (node !== undefined) return node;
  throw new InputError(`Node "${id}" has no usable edge in this network, so it takes no part.`);
}
