import * as v from 'valibot';
import {
  EDGE_FIELDS,
  MAX_EDGES,
  MAX_NODES,
  type Positions,
  refuseOverLimit,
  type Topology,
} from '../graph/topology';
import { columnToJson, expectColumn, indexColumn, numberColumn, textColumn } from './columns';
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

/** Enough significant digits for any 32-bit float. */
const FLOAT32_DIGITS = 9;

/** The stored shape of a topology. An autosave passes its own `write`, to keep the typed arrays. */
export function topologyToJson(
  topology: Topology,
  write: (column: Float64Array | Int32Array | Uint8Array) => unknown = columnToJson,
) {
  const fields = EDGE_FIELDS.flatMap((field) => {
    const column = topology.fields[field];
    return column ? [[field, write(column)]] : [];
  });
  return {
    ids: topology.ids,
    labels: topology.labels,
    attributes: Array.from(topology.attributes, ([name, column]) => ({
      name,
      values: write(column),
    })),
    ...(topology.texts && {
      texts: Array.from(topology.texts, ([name, values]) => ({ name, values })),
    }),
    source: write(topology.source),
    target: write(topology.target),
    twoWay: write(topology.twoWay),
    disabled: write(topology.disabled),
    fields: Object.fromEntries(fields),
  };
}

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

/** The shortest decimal that reads back as the same 32-bit float. */
export function shortCoordinate(value: number): number {
  for (let digits = 6; digits < FLOAT32_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(FLOAT32_DIGITS));
}

export function positionsFromJson(value: unknown, place: string, nodes: number): Positions | null {
  if (value === undefined || value === null) return null;
  const positions = new Float32Array(numberColumn(value, place, 2 * nodes));
  // As in an imported file, positions count only when every node has one.
  return positions.every(Number.isFinite) ? positions : null;
}
