import * as v from 'valibot';
import {
  EDGE_FIELDS,
  MAX_EDGES,
  MAX_NODES,
  type Positions,
  refuseOverLimit,
  type Topology,
} from '../graph/topology';
import { expectColumn, indexColumn, numberColumn, textColumn } from './columns';
import { parts, read, refuse } from './schema';

const columns = <const Name extends string>(names: readonly Name[]) =>
  v.entriesFromList(names, v.unknown());

const NAMED_COLUMNS = v.nullish(v.array(parts({ name: v.string(), values: v.unknown() })), []);

const TOPOLOGY = parts({
  ...columns(['ids', 'labels', 'source', 'target', 'twoWay', 'disabled']),
  attributes: NAMED_COLUMNS,
  texts: NAMED_COLUMNS,
  fields: v.nullish(parts(columns(EDGE_FIELDS)), {}),
});

export function topologyFromJson(value: unknown, place: string): Topology {
  const given = read(TOPOLOGY, value, place, place);
  const nodes = expectColumn(given.ids, `${place}.ids`).length;
  const edges = expectColumn(given.source, `${place}.source`).length;
  refuseOverLimit(nodes, MAX_NODES, 'nodes');
  refuseOverLimit(edges, MAX_EDGES, 'edges');

  const flags = (key: 'twoWay' | 'disabled', absent: number) =>
    given[key] === undefined
      ? new Uint8Array(edges).fill(absent)
      : new Uint8Array(indexColumn(given[key], `${place}.${key}`, edges, 2));
  const fields = Object.entries(given.fields).filter(([, column]) => column !== undefined);
  return {
    ids: distinct(textColumn(given.ids, `${place}.ids`, nodes), `${place}.ids`),
    labels: textColumn(given.labels ?? Array(nodes).fill(''), `${place}.labels`, nodes),
    attributes: attributesFromJson(given.attributes, `${place}.attributes`, nodes, numberColumn),
    ...(given.texts.length > 0 && {
      texts: attributesFromJson(given.texts, `${place}.texts`, nodes, textColumn),
    }),
    source: indexColumn(given.source, `${place}.source`, edges, nodes),
    target: indexColumn(given.target, `${place}.target`, edges, nodes),
    twoWay: flags('twoWay', 1),
    disabled: flags('disabled', 0),
    fields: Object.fromEntries(
      fields.map(([field, column]) => [
        field,
        numberColumn(column, `${place}.fields.${field}`, edges),
      ]),
    ),
  };
}

function distinct(names: string[], place: string): string[] {
  const seen = new Set<string>();
  names.forEach((name, index) => {
    if (seen.has(name)) refuse(`${place}[${index}]`, 'different from those before it', name);
    seen.add(name);
  });
  return names;
}

function attributesFromJson<Column>(
  given: { name: string; values: unknown }[],
  place: string,
  nodes: number,
  readColumn: (value: unknown, place: string, length: number) => Column,
) {
  const names = distinct(
    given.map(({ name }) => name),
    place,
  );
  return new Map(
    names.map((name, at) => [name, readColumn(given[at].values, `${place}[${at}].values`, nodes)]),
  );
}

export function positionsFromJson(value: unknown, place: string, nodes: number): Positions | null {
  if (value === undefined || value === null) return null;
  const positions = new Float32Array(numberColumn(value, place, 2 * nodes));
  // As in an imported file, positions count only when every node has one.
  return positions.every(Number.isFinite) ? positions : null;
}
