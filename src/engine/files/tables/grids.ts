import { counted } from '../../format';
import { MAX_NODES, refuseOverLimit } from '../../graph/topology';
import type { Imported } from '../collector';
import { GraphCollector } from '../graphs/graphCollector';
import type { Table } from '../table';
import { Arcs } from './arcs';
import type { Direction } from './direction';
import type { Top } from './header';
import { namesTotal } from './headings';
import { isEmptyEntry, isEntry, isMark, listsInOneCell, neighboursIn } from './layouts';

/** Where the direction was not chosen, each of these readers says what it made of the table. */
type GridReader = (graph: GraphCollector, table: Table, top: Top, directed?: boolean) => Direction;

export const readAdjacency: GridReader = (graph, table, { body }, directed) => {
  const arcs = new Arcs(graph);
  const node = (name: string) => graph.builder.node(graph.id(name, 'the node'));
  const inOneCell = listsInOneCell(body);
  table.forEachRow(body[0].line - 1, (row) => {
    graph.at = row.line;
    const from = node(row.cells[0]);
    for (const name of neighboursIn(row, inOneCell)) arcs.add(from, node(name));
  });
  const direction: Direction = { directed: directed ?? false };
  arcs.finish((mirrored) => {
    if (directed === undefined && mirrored === 'some') {
      const question =
        'Some neighbours list each other and some do not, so edges could be one-way or two-way.';
      direction.doubt = { about: 'directed', question, advice: '--directed or --undirected' };
    }
    return direction.directed;
  });
  return direction;
};

export const readMatrix: GridReader = (graph, table, { header, body }, directed) => {
  const afterLine = body[0].line - 1;
  const firstCells: string[] = [];
  let width = 0;
  table.forEachRow(afterLine, ({ cells }) => {
    refuseOverLimit(firstCells.push(cells[0]), MAX_NODES, 'nodes');
    width = Math.max(width, cells.length);
  });
  const size = firstCells.length;
  const headings = header?.cells ?? [];
  const labelColumns =
    Math.max(width, headings.length) > size || !firstCells.every(isEntry) ? 1 : 0;
  const columns = Math.max(width, headings.length) - labelColumns;
  if (columns !== size) {
    throw table.error(
      body[0].line,
      `an adjacency matrix is square, but this has ${counted(size, 'row')} and ${counted(columns, 'column')}.`,
    );
  }
  const columnNames = headings.slice(-size);
  const rowNames = labelColumns
    ? firstCells
    : header
      ? columnNames
      : firstCells.map((_, row) => `${row}`);
  graph.at = body[0].line;
  const hasTotals = [rowNames, columnNames].every((names) => namesTotal(names.at(-1)));
  const count = hasTotals ? size - 1 : size;
  graph.skip('rows of totals', size - count);
  const nodes = rowNames
    .slice(0, count)
    .map((name) => graph.builder.node(graph.id(name, 'a label')));
  if (graph.builder.nodeCount < count)
    throw graph.error('two rows of the matrix have the same label.');
  // R puts an X or a V before a number, and then the columns can only be in the order of the rows.
  const byName = columnNames.flatMap((name) => graph.builder.find(name.normalize()) ?? []);
  const targets = new Set(byName).size === count ? byName : nodes;

  const arcs = new Arcs(graph);
  let row = 0;
  table.forEachRow(afterLine, ({ cells, line }) => {
    graph.at = line;
    const end = row < count ? Math.min(cells.length, labelColumns + count) : 0;
    for (let column = labelColumns; column < end; column++) {
      const cell = cells[column];
      if (cell === '0' || isEmptyEntry(cell)) continue;
      arcs.add(nodes[row], targets[column - labelColumns], isMark(cell) ? '1' : cell);
    }
    row++;
  });
  const direction: Direction = { directed: directed ?? false };
  arcs.finish((mirrored, isTriangle) => {
    if (directed === undefined && mirrored !== 'all' && !isTriangle) {
      direction.directed = true;
      direction.assumption =
        'The matrix is not symmetric, so each entry was read as one-way, from row to column.';
    }
    return direction.directed;
  });
  return direction;
};

export const MATRIX_MARKET = /^%+\s*MatrixMarket\s+(.*)/i;

/** A line of sizes, and then one for each entry. Nodes count from 1. */
export function readMatrixMarket(table: Table, directed: boolean | undefined): Imported {
  const kind = MATRIX_MARKET.exec(table.preamble.trimStart())?.[1] ?? '';
  if (!/coordinate/i.test(kind) || /complex/i.test(kind)) {
    throw table.error(
      1,
      'only Matrix Market files of real numbers in coordinate form can be read.',
    );
  }
  const { cells = [], line = 1 } = table.head[0] ?? {};
  const [size, columns, promised] = cells.map(Number);
  if (!Number.isInteger(size) || size !== columns) {
    throw table.error(line, 'an adjacency matrix is square, so the first two sizes must be equal.');
  }
  refuseOverLimit(size, MAX_NODES, 'nodes');
  const graph = new GraphCollector();
  graph.reading(table.name, 'line');
  for (let node = 1; node <= size; node++) graph.builder.node(`${node}`);
  const nodeOf = (cell = '') => {
    const node = graph.builder.find(cell);
    if (node === undefined)
      throw graph.error(`an entry starts with two numbers from 1 to ${size}.`);
    return node;
  };
  const arcs = new Arcs(graph);
  let entries = 0;
  table.forEachRow(line, (row) => {
    const [from, to, weight] = row.cells;
    graph.at = row.line;
    entries++;
    if (Number(weight) !== 0) arcs.add(nodeOf(from), nodeOf(to), weight);
  });
  if (entries !== promised) {
    throw table.error(
      line,
      `this promises ${counted(promised || 0, 'entry', 'entries')}, but the file has ${entries}.`,
    );
  }
  arcs.finish((mirrored) => !/symmetric/i.test(kind) && (directed ?? mirrored !== 'all'));
  return graph.finish('Matrix Market');
}
