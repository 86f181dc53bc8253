import { counted } from '../../format';
import { withNodes } from '../../graph/edits';
import type { Topology } from '../../graph/topology';
import type { Imported } from '../collector';
import { edgeRole } from '../graphs/attributeNames';
import { undeclaredNodes } from '../graphs/graphCollector';
import { unrelated } from '../mismatch';
import { BY_HOPS } from '../report';
import { columnKey, type Row, type Table } from '../table';
import { areLinked, isNumeric, valuesIn, widthOf } from './cells';
import { namedEnds, namesId, namesIndex, namesName, namesNeighbour } from './headings';
import { listsInOneCell } from './layouts';
import { attributesOf, collectorFor } from './rows';

const KEY = /^[0-9a-f]{66}$/;
const MOST_COLUMNS_COMPARED = 30;
/** A few nodes may be listed twice. With more repeats, the rows are edges. */
const LEAST_DISTINCT = 0.75;

/** The first row of several cells, or else the first at full width, and its column of ids or names. */
function headerOf(table: Table): { header: Row; id: number } | undefined {
  const widest = widthOf(table.head);
  const rows = table.head.filter(({ cells }) => cells.length > 1 || widest === 1);
  for (const header of [rows[0], rows.find(({ cells }) => cells.length === widest)]) {
    for (const namesColumn of [(cell: string) => columnKey(cell) === 'id', namesId, namesName]) {
      const id = header?.cells.findIndex(namesColumn) ?? -1;
      if (header && id >= 0) return { header, id };
    }
  }
}

/** A table with a column of ids, and no other column that could be the far end of an edge. */
export function isNodeTable(table: Table): boolean {
  const { header, id = 0 } = headerOf(table) ?? {};
  const namesEnds = ({ cells }: Row) =>
    namedEnds(cells).some(({ kind, isBare }) => kind === 'plain' && isBare);
  if (!header || table.head.some(namesEnds)) return false;
  const headings = header.cells;
  const body = table.head.filter(
    ({ line, cells }) => line > header.line && cells.join() !== headings.join(),
  );
  // Gephi's own headings settle it.
  if (['id', 'label'].every((key) => headings.map(columnKey).includes(key))) return true;
  const ids = valuesIn(body, id);
  const isNodeNamedSo = body.some(({ cells }) => cells.includes(headings[id]));
  const areDistinct = new Set(ids).size >= LEAST_DISTINCT * ids.length;
  const isAdjacency = listsInOneCell(body) || widthOf(body) > headings.length + 1;
  return areDistinct && !isNodeNamedSo && !isAdjacency && !hasFarEnd(headings, body, id);
}

function hasFarEnd(headings: string[], body: Row[], id: number): boolean {
  if (namedEnds(headings).some(({ isBare }) => isBare)) return true;
  const others = [...headings.keys()]
    .filter(
      (column) => column !== id && !namesIndex(headings[column]) && !edgeRole(headings[column]),
    )
    .slice(0, MOST_COLUMNS_COMPARED);
  const holdsNumbers = (column: number) => isNumeric(valuesIn(body, column));
  const hasWeight = headings.some((heading) => edgeRole(heading) === 'weight');
  const isFarEnd = (column: number) => {
    const heading = headings[column];
    // A column of `peers` counts them, and small numbers are among numbered ids by chance.
    const isHeadedSo =
      heading === headings[id] || (namesNeighbour(heading) && !/s$/i.test(heading));
    if (isHeadedSo && holdsNumbers(column) === holdsNumbers(id)) return true;
    return (hasWeight || !holdsNumbers(column)) && areLinked(body, id, column);
  };
  // The ids may also number the edges between two other columns.
  const names = others.filter((column) => !holdsNumbers(column));
  return (
    others.some(isFarEnd) ||
    (holdsNumbers(id) && names.length > 1 && areLinked(body, names[0], names[1]))
  );
}

function readNodeTable(table: Table): Imported {
  const graph = collectorFor(table);
  const { header, id = 0 } = headerOf(table) ?? {};
  const given = header?.cells ?? [];
  // In the table that anonscope exports, these hold kinds of address and the figures' assumptions.
  const isOwn = ['id', 'degree', 'About'].every((heading) => given.includes(heading));
  const unread = isOwn ? ['address', 'About'] : [];
  const headings = given.map((heading, column) =>
    column === id || namesIndex(heading) || unread.includes(heading) ? '' : heading,
  );
  // R's write.table gives the row names no heading.
  const shift = table.quotesFirstCell && widthOf(table.head) > headings.length ? 1 : 0;
  table.forEachRow(header?.line ?? 0, (row) => {
    const cells = row.cells.slice(shift);
    graph.at = row.line;
    if (cells.length > headings.length) {
      throw graph.error(
        `there are ${cells.length} cells, but the header has ${headings.length}. Put quotes around a value that holds the separator.`,
      );
    }
    graph.node(graph.id(cells[id], 'the id'), attributesOf(headings, cells));
  });
  return graph.finish('Node table');
}

/** Each listed node's place in the network, by id or by an alias or key that only one node has; else -1. */
function placesOf(listed: string[], { ids, labels, texts }: Topology): number[] {
  const places = new Map<string, number>();
  for (const names of [labels, texts?.get('pub_key') ?? []]) {
    names.forEach((name, node) => {
      places.set(name, places.has(name) ? -1 : node);
    });
  }
  for (const [node, id] of ids.entries()) places.set(id, node);
  return listed.map((id) => places.get(id) ?? -1);
}

/**
 * Adds a table's aliases, attributes and positions to a network. Where the table is the network's
 * own list of nodes (`isRoster`), nodes that no edge names are added too; otherwise they are skipped.
 */
export function addNodeTable(
  network: Imported,
  networkName: string,
  table: Table,
  isRoster: boolean,
): Imported {
  const nodes = readNodeTable(table);
  const listed = nodes.topology;
  const places = placesOf(listed.ids, network.topology);
  const unknown = listed.ids.filter((_, row) => places[row] < 0);
  const [shared, count] = [listed.ids.length - unknown.length, network.topology.ids.length];
  // Short ids may agree by chance, but a key is unique in the world.
  const sharesKey = listed.ids.some((id, row) => places[row] >= 0 && KEY.test(id));
  if (!sharesKey && (shared === 0 || shared < Math.min(listed.ids.length, count) / 2)) {
    throw unrelated(
      table.name,
      networkName,
      `Only ${counted(shared, 'of its nodes is', 'of its nodes are')} in that network.`,
    );
  }

  const added = isRoster ? unknown : [];
  const topology = withNodes(
    network.topology,
    added,
    added.map(() => ''),
  );
  let nextPlace = count;
  const placeOf = places.map((place) => (place < 0 && isRoster ? nextPlace++ : place));
  const size = topology.ids.length;
  /** The table's values go over those that the network has. */
  const overlay = <Value, Column extends { [node: number]: Value }>(
    column: Column,
    values: ArrayLike<Value>,
  ): Column => {
    placeOf.forEach((node, row) => {
      if (node >= 0 && values[row] !== '' && !Number.isNaN(values[row])) column[node] = values[row];
    });
    return column;
  };
  overlay(topology.labels, listed.labels);
  const texts = new Map(topology.texts);
  for (const [name, values] of listed.attributes) {
    texts.delete(name);
    topology.attributes.set(
      name,
      overlay(topology.attributes.get(name) ?? new Float64Array(size).fill(Number.NaN), values),
    );
  }
  for (const [name, values] of listed.texts ?? []) {
    topology.attributes.delete(name);
    texts.set(name, overlay(texts.get(name) ?? Array<string>(size).fill(''), values));
  }
  delete topology.texts;
  if (texts.size > 0) topology.texts = texts;

  const unlisted = size - new Set(placeOf.filter((node) => node >= 0)).size;
  let positions = added.length === 0 ? network.positions : null;
  if (nodes.positions && unlisted === 0) {
    const placed = new Float32Array(2 * size);
    for (const [row, node] of placeOf.entries())
      if (node >= 0) placed.set(nodes.positions.subarray(2 * row, 2 * row + 2), 2 * node);
    positions = placed;
  }

  const skipped = { ...network.report.skipped };
  const strangers = { 'listed nodes that the network lacks': unknown.length - added.length };
  for (const [reason, more] of Object.entries({ ...nodes.report.skipped, ...strangers })) {
    if (more > 0) skipped[reason] = (skipped[reason] ?? 0) + more;
  }
  const report = {
    ...network.report,
    format: isRoster ? 'Node and edge tables' : network.report.format,
    nodes: size,
    skipped,
    assumptions: [
      ...network.report.assumptions,
      ...(isRoster && unlisted > 0 ? [undeclaredNodes(unlisted)] : []),
    ],
    notes: [...nodes.report.notes.filter((note) => note !== BY_HOPS), ...network.report.notes],
  };
  const marked = new Set(nodes.adversaries);
  const adversaries = nodes.adversaries
    ? placeOf.flatMap((node, row) =>
        node >= 0 && marked.has(listed.ids[row]) ? [topology.ids[node]] : [],
      )
    : network.adversaries;
  return { topology, positions, report, ...(adversaries && { adversaries }) };
}
