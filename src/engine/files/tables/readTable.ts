import { InputError } from '../../errors';
import type { Imported } from '../collector';
import { assumeTwoWay } from '../report';
import type { Row, Table } from '../table';
import {
  type Doubt,
  type Layout,
  TableError,
  type TableOptions,
  type TableReading,
} from '../tableReading';
import { quoted } from '../text';
import { areLinked, isCode, isNumber, widthOf } from './cells';
import { columnsOf } from './columns';
import { type Direction, directionOf } from './direction';
import { readEdgeRows } from './edgeRows';
import { readAdjacency, readMatrix } from './grids';
import { type Top, topOf } from './header';
import { namedEnds } from './headings';
import { adjacencyFit, findMatrix, isEntry } from './layouts';
import { collectorFor } from './rows';

export interface TableRequest extends TableOptions {
  /** The user has seen the reading, so what is in doubt is read as shown. */
  confirmed?: boolean;
  /** The text came from the clipboard, which may hold anything. */
  pasted?: boolean;
}

const FORMATS = { edges: 'Edge list', adjacency: 'Adjacency list', matrix: 'Adjacency matrix' };
const SHOWN = { rows: 12, columns: 40, characters: 80 };

/**
 * Reads an edge list, an adjacency list or a matrix. A table that leaves something open is read as
 * seems likeliest and then refused, so that the refusal has a whole reading to show.
 */
export function readTable(table: Table, request: TableRequest): Imported {
  const reading: TableReading = {
    file: table.name,
    rows: shownRows(table),
    separator: table.separator,
    layout: request.layout ?? 'edges',
    headerRow: request.headerRow ?? 'none',
    firstRow: 1,
    headings: [],
    source: 0,
    target: 1,
    weight: -1,
    directed: request.directed ?? false,
    doubts: [],
  };
  const refuseDoubts = () => {
    if (reading.doubts.length === 0 || request.confirmed) return;
    const asked = reading.doubts.map(({ question, advice }) => `${question} Add ${advice}.`);
    throw new TableError(reading, `${table.name}: ${asked.join(' ')}`);
  };
  try {
    const imported = fillIn(reading, table, request);
    refuseDoubts();
    imported.report.assumptions.push(...lookalikes(imported.topology.ids));
    imported.report.table = reading;
    return imported;
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof NoEdges) throw error;
    refuseDoubts();
    throw new TableError(reading, error.message);
  }
}

/** Ids are exact, so a slip in a name typed by hand makes a second node. */
function lookalikes(ids: string[]): string[] {
  const spellings = new Map<string, string>();
  for (const id of ids) {
    const loose = id.normalize('NFKC').toLowerCase().replace(/\.$|\s/g, '');
    const other = spellings.get(loose);
    if (other !== undefined) return [`Took ${quoted(other)} and ${quoted(id)} for different nodes.`];
    spellings.set(loose, id);
  }
  return [];
}

/** No other reading would help. */
class NoEdges extends InputError {
  constructor({ name }: Table) {
    super(
      `${name} holds no network in a format that can be read. An edge list has two nodes on each line, such as: a,b`,
    );
  }
}

function shownRows({ comment, head }: Table): TableReading['rows'] {
  const rows =
    comment.cells.length > 1 && comment.cells.length === widthOf(head) ? [comment, ...head] : head;
  return rows.slice(0, SHOWN.rows).map(({ line, cells }) => ({
    line,
    cells: cells.slice(0, SHOWN.columns).map((cell) => cell.slice(0, SHOWN.characters)),
  }));
}

/** Reads the table, noting each decision in `reading` as it is made. */
function fillIn(reading: TableReading, table: Table, request: TableRequest): Imported {
  const { layout, top } = layoutOf(table, request);
  const isChosen = request.confirmed || request.separator !== undefined;
  if (top.body.length === 0 || widthOf(top.body) < 2) {
    throw isChosen ? new InputError(new NoEdges(table).message) : new NoEdges(table);
  }
  const stray = isChosen ? [] : strayTextDoubts(table, top, layout, request);
  if (top.doubts.length === 0) top.doubts.push(...stray);
  reading.layout = layout;
  reading.headerRow = top.header?.line ?? 'none';
  reading.firstRow = top.body[0].line;
  reading.doubts.push(...top.doubts);
  const graph = collectorFor(table);
  graph.assumptions.push(...top.assumptions);

  let imported: Imported;
  let direction: Direction = { directed: request.directed ?? false };
  if (layout === 'edges') {
    const columns = columnsOf(table, top, request.columns);
    const { assumptions, doubts, ...chosen } = columns;
    Object.assign(reading, chosen);
    reading.doubts.push(...doubts);
    graph.assumptions.push(...assumptions);
    const { isStated, sharesChannelIds } = readEdgeRows(
      graph,
      table,
      top,
      columns,
      request.directed,
    );
    imported = graph.finish(FORMATS.edges);
    if (imported.report.channels === 0) throw new NoEdges(table);
    if (isStated) {
      reading.directed = 'by row';
      return imported;
    }
    if (request.directed === undefined)
      direction = directionOf(imported.topology, sharesChannelIds);
    if (direction.directed) imported.topology.twoWay.fill(0);
  } else {
    if (!request.layout)
      graph.assumptions.push(`Read the table as an ${FORMATS[layout].toLowerCase()}.`);
    direction = (layout === 'matrix' ? readMatrix : readAdjacency)(
      graph,
      table,
      top,
      request.directed,
    );
    imported = graph.finish(FORMATS[layout]);
  }
  reading.directed = direction.directed;
  if (direction.doubt) reading.doubts.push(direction.doubt);
  if (direction.assumption) imported.report.assumptions.push(direction.assumption);
  if (!direction.directed && request.directed === undefined) assumeTwoWay(imported.report);
  return imported;
}

function layoutOf(table: Table, request: TableRequest): { layout: Layout; top: Top } {
  const { layout = request.columns ? 'edges' : undefined, headerRow, skipLines = 0 } = request;
  if (layout === undefined || layout === 'matrix') {
    const rows = table.head.filter(
      ({ line }) => line > skipLines && line >= (Number(headerRow) || 0),
    );
    const { fit, header, body } = findMatrix(table, rows);
    const agrees = headerRow === undefined || headerRow === (header?.line ?? 'none');
    if (fit !== 'no' && agrees) {
      const doubts = fit === 'maybe' && !layout ? [layoutDoubt('matrix')] : [];
      return { layout: 'matrix', top: { header, body, assumptions: [], doubts } };
    }
    if (layout) {
      const isHeaded = (row?: Row) => row?.cells[0] === '' || !row?.cells.slice(1).every(isEntry);
      const top = topOf(table, {
        skipLines,
        headerRow: headerRow ?? (isHeaded(rows[0]) ? rows[0]?.line : 'none'),
      });
      return { layout, top };
    }
  }
  const top = topOf(table, request);
  if (layout) return { layout, top };
  const fit = adjacencyFit(table, top);
  if (fit === 'maybe') top.doubts.push(layoutDoubt('adjacency'));
  return { layout: fit === 'no' ? 'edges' : 'adjacency', top };
}

function layoutDoubt(layout: Layout): Doubt {
  return {
    about: 'layout',
    question: `This could be an ${FORMATS[layout].toLowerCase()}, or an edge list with weights.`,
    advice: `--layout ${layout} or --layout edges`,
  };
}

/**
 * Any two words make an edge list. Pasted text counts as one only if its headings or arrows say so
 * or its edges meet, and a file that is a line of words is asked about.
 */
function strayTextDoubts(
  table: Table,
  { header, body }: Top,
  layout: Layout,
  request: TableRequest,
): Doubt[] {
  const isMarked =
    layout === 'matrix' ||
    namedEnds(header?.cells ?? []).length > 0 ||
    body.some((row) => row.oneWay !== undefined);
  if (isMarked || request.headerRow !== undefined || request.layout || request.columns) return [];
  const [{ cells, line }] = body;
  const areWords = body.some((row) => !row.cells.slice(0, 2).some(isCode));
  const columns = [...Array(Math.min(widthOf(body), 6)).keys()];
  const meet = columns.some((a) => columns.some((b) => a < b && areLinked(body, a, b)));
  const isStar =
    body.length > 1 &&
    [0, 1].some((end) => new Set(body.map((row) => row.cells[end])).size < body.length);
  const isProse =
    table.separator === 'space' &&
    areWords &&
    body.some((row) => row.cells.slice(2).some((cell) => /[.,!?]$/.test(cell) && !isNumber(cell)));
  if (isProse || (request.pasted && !meet && !isStar)) throw new NoEdges(table);
  const isLoose =
    table.separator === 'space' || table.separator === 'colon' || table.separator === 'arrow';
  const isDoubtful =
    !meet && areWords && (request.pasted || (isLoose && !isStar && !isNumber(cells[2])));
  const question = `Line ${line} could be an edge, or just text.`;
  return isDoubtful
    ? [{ about: 'headerRow', question, advice: '--header-row none if it is an edge' }]
    : [];
}
