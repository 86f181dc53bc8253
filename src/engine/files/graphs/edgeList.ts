import { InputError } from '../../errors';
import { counted } from '../../format';
import type { Imported } from '../collector';
import { withoutFormulaGuard } from '../csvWriter';
import { AMBIGUOUS, hasDecimalComma, parseNumber } from '../numbers';
import { columnKey, type Row, type Table } from '../table';
import { quoted } from '../text';
import { edgeRole } from './attributeNames';
import { type Attributes, GraphCollector, noAttributes } from './graphCollector';

const SOURCE = /^((source|src|from|sender|origin|start|tail)(node)?(id)?|node[1a](pub|id)?)$/;
const TARGET =
  /^((target|dst|dest|destination|to|receiver|recipient|end|head)(node)?(id)?|node[2b](pub|id)?)$/;
const NODE_ID = /^(id|node|nodeid|pubkey)$/;

const namesBothEnds = (keys: string[]) =>
  keys.some((key) => SOURCE.test(key)) && keys.some((key) => TARGET.test(key));

/** Gephi's node table, or any table with a column of ids and no pair of ends. */
export function isNodeTable(table: Table): boolean {
  return !table.findHeader(namesBothEnds) && nodeHeader(table) !== undefined;
}

function nodeHeader(table: Table): Row | undefined {
  const widest = Math.max(...table.head.map((row) => row.cells.length));
  const first = table.head.find((row) => row.cells.length > 1 || widest === 1);
  return first?.cells.some((cell) => NODE_ID.test(columnKey(cell))) ? first : undefined;
}

export function readEdgeList(edges: Table, nodes: Table | undefined, directed: boolean): Imported {
  const graph = new GraphCollector();
  if (nodes) readNodeTable(graph, nodes);
  begin(graph, edges);
  const { names, line, source, target } = layoutOf(edges, graph.notes);
  const keys = names.map(columnKey);
  // Our own export: node rows and then edge rows, in which spaces around an id belong to it.
  const isExport = keys.slice(0, 5).join() === 'kind,id,label,x,y';
  const edgeColumns = [...names.keys()].slice(isExport ? source : 0);
  const type = edgeColumns.find((column) => /^(type|directed)$/.test(keys[column])) ?? -1;
  const valueColumns = edgeColumns.filter((column) => edgeRole(names[column]));
  const text = (row: Row, column: number) =>
    isExport ? withoutFormulaGuard(row.exactCells[column] ?? '') : row.cells[column];
  const header = names.join();
  const values = noAttributes();
  let typed = false;
  let loneRows = 0;

  edges.forEachRow(line, (row) => {
    const { cells } = row;
    graph.at = row.line;
    if (isExport && cells[0] === 'node') {
      const attributes = attributesOf(names.slice(0, source), cells);
      delete attributes[names[0]];
      attributes[names[2]] = text(row, 2);
      graph.node(graph.id(text(row, 1), 'the id'), attributes);
    } else if (cells[source] === names[source] && cells.join() === header) {
      graph.skip('repeated headers');
    } else if (!text(row, target) && cells.length === source + 1) {
      if (row.exactCells.length === 1 && /[\s,;|]/.test(cells[0])) {
        throw graph.error(
          `${quoted(cells[0])} is not divided like the other lines. Mend it, or put # before it.`,
        );
      }
      graph.builder.node(graph.id(cells[source], 'the id'));
      loneRows++;
    } else {
      if (names[source] && cells.length > names.length) {
        throw graph.error(
          `there are ${cells.length} cells, but the header has ${names.length}. Put quotes around a value that holds the separator.`,
        );
      }
      for (const column of valueColumns) values[names[column]] = cells[column];
      const stated = directionOf(cells[type], keys[type]);
      typed ||= stated !== undefined;
      graph.edge(
        graph.id(text(row, source), 'the source'),
        graph.id(text(row, target), 'the target'),
        stated ?? directed,
        cells[2]?.[0] === '{' && !names[source] ? pythonDictionary(cells[2]) : values,
      );
    }
  });
  if (graph.builder.edgeCount === 0 && !isExport) {
    throw new InputError(
      `${edges.name} has no edges, or is in no format that can be read. An edge list has two nodes on each line, such as: a,b`,
    );
  }
  if (loneRows > 0) graph.notes.push(`Read ${counted(loneRows, 'line')} as a node with no edge.`);
  graph.assumedTwoWay = !typed && !directed && !isExport;
  const known = [source, target, type, ...valueColumns];
  const unused = names.filter((name, column) => name && !known.includes(column));
  if (unused.length > 0 && !isExport) {
    graph.notes.push(`Columns not used: ${unused.slice(0, 12).map(quoted).join(', ')}.`);
  }
  return graph.finish(nodes ? 'Node and edge tables' : 'Edge list');
}

function begin(graph: GraphCollector, table: Table): void {
  graph.reading(table.name, 'line');
  const cells = table.head.flatMap((row) => row.cells);
  const semicolons = table.delimiter === ';';
  graph.decimalComma = cells.some(
    (cell) => hasDecimalComma(cell) || (semicolons && AMBIGUOUS.test(cell) && cell.includes(',')),
  );
  graph.pointsMayGroup = semicolons && !graph.decimalComma;
  graph.skip('comment lines', table.commentCount);
}

function readNodeTable(graph: GraphCollector, table: Table): void {
  begin(graph, table);
  const { cells: names = [], line = 0 } = nodeHeader(table) ?? {};
  const id = names.findIndex((name) => NODE_ID.test(columnKey(name)));
  table.forEachRow(line, (row) => {
    graph.at = row.line;
    const attributes = attributesOf(names, row.cells);
    delete attributes[names[id]];
    graph.node(graph.id(row.cells[id], 'the id'), attributes);
  });
}

function attributesOf(names: string[], cells: string[]): Attributes {
  const attributes = noAttributes();
  names.forEach((name, column) => {
    if (name) attributes[name] = cells[column];
  });
  return attributes;
}

interface Layout {
  /** The columns' names; those of the two ends are empty without a header. */
  names: string[];
  /** Edges start below this line. */
  line: number;
  source: number;
  target: number;
}

function layoutOf(table: Table, notes: string[]): Layout {
  const commented = { cells: table.commentCells, line: 0 };
  const header =
    table.findHeader(namesBothEnds) ??
    (commented.cells.length === table.head[0]?.cells.length &&
      namesBothEnds(commented.cells.map(columnKey)) &&
      commented);
  if (header) {
    const keys = header.cells.map(columnKey);
    const find = (exact: string, pattern: RegExp) =>
      keys.includes(exact) ? keys.lastIndexOf(exact) : keys.findIndex((key) => pattern.test(key));
    const ends = { source: find('source', SOURCE), target: find('target', TARGET) };
    return { names: header.cells, line: header.line, ...ends };
  }

  const rows = table.head;
  const start = Math.max(
    0,
    rows.findIndex((row) => !isTitle(row, rows)),
  );
  const [first, ...rest] = rows.slice(start);
  const titleLine = rows[start - 1]?.line ?? 0;
  if (start > 0) notes.push(`Took ${counted(start, 'line')} at the top for a title.`);
  if (
    rest.length > 1 &&
    !first.cells[0] &&
    rest.every((row, i) => row.cells[0] === first.cells[i + 1])
  ) {
    throw table.error(first.line, 'this is an adjacency matrix. Write one edge a line instead.');
  }
  if (first && isHeader(first, rest)) {
    const [from, to, third] = first.cells;
    if (edgeRole(from) || edgeRole(to ?? '')) {
      throw table.error(first.line, 'the header needs two columns named source and target.');
    }
    notes.push(
      `Took line ${first.line} for a header: edges join ${quoted(from)} and ${quoted(to)}.`,
    );
    const names = [...first.cells];
    const numeric = rest.every(({ cells }) => !cells[2] || isNumber(cells[2]));
    if (third && numeric && !names.some(edgeRole)) {
      notes.push(`Took ${quoted(third)} for the weight.`);
      names[2] = 'weight';
    }
    return { names, line: first.line, source: 0, target: 1 };
  }
  // A fourth column throughout is usually a time. Anything wider is some other kind of table.
  const wide = rows.slice(start).filter((row) => row.cells.length > 3);
  if (wide.length > 0 && (wide.length <= rest.length || first.cells.length > 4)) {
    throw table.error(
      wide[0].line,
      `there are ${wide[0].cells.length} cells and no header. Name the columns (source, target, …), or turn an adjacency list or matrix into one edge a line.`,
    );
  }
  if (wide.length > 0) notes.push('Without a header, only three columns are read.');
  return { names: ['', '', 'weight'], line: titleLine, source: 0, target: 1 };
}

const isNumber = (cell = '') => !Number.isNaN(parseNumber(cell, true));

/** One cell, or a sentence that spaces cut into more cells than the last row has. */
function isTitle({ cells }: Row, rows: Row[]): boolean {
  const last = rows[rows.length - 1].cells;
  const weighted = isNumber(cells[2]) || cells[2]?.[0] === '{';
  if (cells.length > last.length) return !weighted && !cells.slice(2).some(edgeRole);
  return cells.length === 1 && !rows.some((row) => row.cells.lastIndexOf(cells[0]) === 1);
}

/** Words above a column of numbers or keys, or above a known attribute, are no edge. */
function isHeader({ cells }: Row, below: Row[]): boolean {
  if (below.length === 0) return false;
  const isData = (cell = '') => isNumber(cell) || /^[0-9a-f]{66}$/.test(cell);
  const heads = (column: number) =>
    /\p{L}/u.test(cells[column] ?? '') &&
    !isData(cells[column]) &&
    below.every((row) => isData(row.cells[column]));
  const recurs = below.some((row) => row.cells.slice(0, 2).some((id) => cells.includes(id)));
  return cells.slice(2).some(edgeRole) || (!recurs && ((heads(0) && heads(1)) || heads(2)));
}

/** Whether a Type or Directed cell says that its edge is one-way. Other types say nothing. */
function directionOf(cell: string | undefined, key: string): boolean | undefined {
  if (!cell) return undefined;
  if (key === 'directed') return !/^(0|false|no|undirected)$/i.test(cell);
  if (/^directed$/i.test(cell)) return true;
  return /^(undirected|mutual)$/i.test(cell) ? false : undefined;
}

/** The `{'weight': 2}` that networkx writes after an edge. */
function pythonDictionary(cell: string): Attributes {
  const attributes = noAttributes();
  for (const [, name, value] of cell.matchAll(/'(\w+)': (?:np\.\w+\()?'?([^,')}]*)/g)) {
    attributes[name] = value;
  }
  return attributes;
}
