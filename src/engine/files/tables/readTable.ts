import { InputError } from '../../errors';
import type { Imported } from '../collector';
import { assumeTwoWay } from '../report';
import type { Row, Table } from '../table';
import {
  type Doubt,
  LAYOUTS,
  type Layout,
  TableError,
  type TableReading,
  type TableRequest,
} from '../tableReading';
import { quoted } from '../text';
import { widthOf } from './cells';
import { columnsOf } from './columns';
import { type Direction, directionOf, statedDirection } from './direction';
import { readEdgeRows } from './edgeRows';
import { readAdjacency, readMatrix } from './grids';
import { type Top, topOf } from './header';
import { adjacencyFit, findMatrix, isEntry } from './layouts';
import { collectorFor } from './rows';
import { NoNetwork, noEdges, strayTextDoubts } from './strayText';

const SHOWN = { rows: 12, columns: 40, characters: 80 };

/**
 * Reads an edge list, an adjacency list or a matrix. A table that leaves something open is read as
 * seems likeliest and then refused, so that the refusal has a whole reading to show.
 */
export function readTable(table: Table, request: TableRequest): Imported {
  const reading: TableReading = {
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
    if (!(error instanceof InputError) || (error instanceof NoNetwork && !request.confirmed))
      throw error;
    refuseDoubts();
    throw new TableError(reading, error.message);
  }
}

/** Ids are exact, so a slip in a name typed by hand makes a second node. */
function lookalikes(ids: string[]): string[] {
  const spellings = new Map<string, string>();
  for (const id of ids) {
    const loose = id
      .normalize('NFKC')
      .toLowerCase()
      .replace(/^0+(?=\d+$)|(?<=^\d+)\.0$|\.$|\s/g, '');
    const other = spellings.get(loose);
    if (other !== undefined)
      return [`Took ${quoted(other)} and ${quoted(id)} for different nodes.`];
    spellings.set(loose, id);
  }
  return [];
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
  if (widthOf(top.body) < 2) throw noEdges(table);
  const isChosen =
    request.confirmed || [request.headerRow, request.layout, request.columns].some(Boolean);
  const stray =
    isChosen || layout === 'matrix' ? [] : strayTextDoubts(table, top, request.pasted ?? false);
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
    imported = graph.finish(LAYOUTS.edges);
    if (imported.report.channels === 0) throw noEdges(table);
    if (request.headerRow === undefined) reading.doubts.push(...countLineDoubts(top, imported));
    if (isStated) {
      reading.directed = 'by row';
      return imported;
    }
    if (request.directed === undefined)
      direction =
        statedDirection(table.preamble) ?? directionOf(imported.topology, sharesChannelIds);
    if (direction.directed) imported.topology.twoWay.fill(0);
  } else {
    if (!request.layout)
      graph.assumptions.push(`Read the table as an ${LAYOUTS[layout].toLowerCase()}.`);
    direction = (layout === 'matrix' ? readMatrix : readAdjacency)(
      graph,
      table,
      top,
      request.directed,
    );
    imported = graph.finish(LAYOUTS[layout]);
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

/** Programming exercises put the numbers of nodes and edges on the first line. */
function countLineDoubts({ header, body: [{ cells, line }] }: Top, { report }: Imported): Doubt[] {
  const [nodes, edges] = cells.map(Number);
  // Read as an edge, that line may have added two nodes.
  const fits =
    edges === report.channels - 1 &&
    edges > 2 &&
    report.nodes >= nodes &&
    report.nodes <= nodes + 2;
  if (header || cells.length !== 2 || !fits) return [];
  const question = `Line ${line} could be an edge, or the numbers of nodes and edges.`;
  return [{ about: 'skipLines', question, advice: `--skip-lines ${line} or --header-row none` }];
}

function layoutDoubt(layout: Layout): Doubt {
  return {
    about: 'layout',
    question: `This could be an ${LAYOUTS[layout].toLowerCase()}, or an edge list with weights.`,
    advice: `--layout ${layout} or --layout edges`,
  };
}
