import { counted } from '../../format';
import { edgeRole } from '../graphs/attributeNames';
import { type Attributes, type GraphCollector, noAttributes } from '../graphs/graphCollector';
import { columnKey, type Table } from '../table';
import { SECOND_TABLE } from '../terminalTables';
import { quoted } from '../text';
import { isNumber, widthOf } from './cells';
import type { Columns } from './columns';
import { endReader } from './ends';
import type { Top } from './header';
import { namesEndsPlainly, namesIndex, namesName, namesTotal } from './headings';
import { isOneWay } from './rows';

const CHANNEL_ID = /^(shortchannelid|channelid|chanid|scid|chanpoint)$/;

/** What the rows showed about direction. */
export interface RowSigns {
  /** A column or an arrow gave it. */
  isStated: boolean;
  /** Some channel id has a row from each end. */
  sharesChannelIds: boolean;
}

/** Reads an edge from each row, as two-way unless the row or `directed` says otherwise. */
export function readEdgeRows(
  graph: GraphCollector,
  table: Table,
  top: Top,
  columns: Columns,
  directed = false,
): RowSigns {
  const { headings, source, target, weight } = columns;
  const { header, body } = top;
  const keys = headings.map((heading, column) =>
    [source, target, weight].includes(column) ? '' : columnKey(heading),
  );
  const type = keys.findIndex((key) => /^(type?|directed|direction|oneway)$/.test(key));
  const channel = keys.findIndex((key) => CHANNEL_ID.test(key));
  const valueColumns = [...keys.keys()].filter(
    (column) => keys[column] && (edgeRole(headings[column]) ?? 'weight') !== 'weight',
  );
  const width = header ? headings.length : Math.max(widthOf(body), 3);
  // A first weight may come below the rows from which the columns were worked out.
  const weightColumn = !header && widthOf(body) < 3 ? 2 : weight;
  // Headings such as 0,1 or A,B may well be an edge further down.
  const headerText = header?.cells.every((cell) => cell.length <= 1)
    ? undefined
    : header?.cells.join();
  const values = noAttributes();
  const channelSources = new Map<string, string>();
  let isStated = valueColumns.some((column) => edgeRole(headings[column]) === 'twoWay');
  let sharesChannelIds = false;
  let loneRows = 0;
  let lastLine = body[0].line;
  const hasNumberedTargets = isNumber(body[0].cells[target]);
  let rowsWithoutEnd = 0;
  const ends = endReader(table, body, source, target);

  table.forEachRow(body[0].line - 1, (row) => {
    const { cells } = row;
    const followsGap = row.line > lastLine + 1;
    graph.at = lastLine = row.line;
    if (header && cells[1] === header.cells[1] && cells.join() === headerText) {
      graph.skip('repeated headers');
      return;
    }
    if (followsGap && startsTable(graph, cells)) throw graph.error(SECOND_TABLE);
    const hasNoTarget = !cells[target] || (!hasNumberedTargets && isNumber(cells[target]));
    if (hasNoTarget && cells.some(isNumber) && namesTotal(cells.find(Boolean))) {
      graph.skip('rows of totals');
      return;
    }
    if (!cells[target] && cells.length === source + 1) {
      if (row.exactCells.length === 1 && /[\s,;|]/.test(cells[0])) {
        throw graph.error(
          `${quoted(cells[0])} is not divided like the other lines. Mend it, or put # before it.`,
        );
      }
      graph.builder.node(graph.id(ends.idOf(cells[source]) ?? cells[source], 'the id'));
      loneRows++;
      return;
    }
    if (cells.length > width) {
      throw graph.error(
        `there are ${cells.length} cells, but ${header ? 'the header has' : 'the first rows have at most'} ${width}. Put quotes around a value that holds the separator.`,
      );
    }
    const [from, to] = [ends.idOf(cells[source]), ends.idOf(cells[target])];
    if (from === null || to === null) {
      if (from ?? to) graph.builder.node(graph.id(from ?? to, 'the id'));
      rowsWithoutEnd++;
      return;
    }
    for (const column of valueColumns) values[headings[column]] = cells[column];
    values.weight = cells[weightColumn];
    const stated = row.oneWay ?? isOneWay(graph, cells[type], keys[type]);
    isStated ||= stated !== undefined;
    if (cells[channel] && !sharesChannelIds) {
      // lnresearch puts the direction after the id, as in 1x2x3/0.
      const id = cells[channel].replace(/\/[01]$/, '');
      sharesChannelIds = channelSources.get(id) === cells[target];
      channelSources.set(id, cells[source]);
    }
    graph.edge(
      graph.id(from, 'the source'),
      graph.id(to, 'the target'),
      stated ?? directed,
      !header && cells[2]?.[0] === '{' ? pythonDictionary(cells[2]) : values,
    );
  });

  if (loneRows > 0)
    graph.assumptions.push(`Read ${counted(loneRows, 'line')} as a node with no edge.`);
  if (rowsWithoutEnd > 0) {
    graph.assumptions.push(
      `Made no edge of ${counted(rowsWithoutEnd, 'row')} with an end that is marked as missing.`,
    );
  }
  graph.assumptions.push(...ends.assumptions);
  const used = [source, target, weight, channel, isStated ? type : -1, ...valueColumns];
  const unused = Array.from({ length: width }, (_, column) => column).filter(
    (column) =>
      !used.includes(column) &&
      (header
        ? !namesIndex(headings[column])
        : body.some(({ cells }) => /^[^{]/.test(cells[column] ?? ''))),
  );
  if (unused.length > 0) {
    const names = unused
      .slice(0, 12)
      .map((column) => (header ? quoted(headings[column]) : column + 1));
    graph.assumptions.push(`Columns not used: ${names.join(', ')}.`);
  }
  return { isStated, sharesChannelIds };
}

/** Whether a row has the headings of edges or of nodes, and not the name of a node so far. */
function startsTable(graph: GraphCollector, cells: string[]): boolean {
  const isHeading = namesEndsPlainly(cells) || namesName(cells[0]);
  return isHeading && cells.length > 1 && graph.builder.find(cells[0]) === undefined;
}

/** The `{'weight': 2}` that networkx writes after an edge. */
function pythonDictionary(cell: string): Attributes {
  const attributes = noAttributes();
  for (const [, name, value] of cell.matchAll(/'(\w+)': (?:np\.\w+\()?'?([^,')}]*)/g)) {
    attributes[name] = value;
  }
  return attributes;
}
