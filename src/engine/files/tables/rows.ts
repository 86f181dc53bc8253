import { type Attributes, GraphCollector, noAttributes } from '../graphs/graphCollector';
import { AMBIGUOUS, hasDecimalComma } from '../numbers';
import type { Table } from '../table';

/** A collector that reads numbers as this table writes them. */
export function collectorFor(table: Table): GraphCollector {
  const graph = new GraphCollector();
  graph.reading(table.name, 'line');
  const cells = table.head.flatMap((row) => row.cells);
  const semicolons = table.separator === 'semicolon';
  graph.decimalComma = cells.some(
    (cell) => hasDecimalComma(cell) || (semicolons && AMBIGUOUS.test(cell) && cell.includes(',')),
  );
  graph.pointsMayGroup = semicolons && !graph.decimalComma;
  graph.skip('comment lines', table.commentCount);
  return graph;
}

/** A row's cells by their headings. An empty heading leaves its cell out. */
export function attributesOf(headings: string[], cells: string[]): Attributes {
  const attributes = noAttributes();
  headings.forEach((heading, column) => {
    if (heading) attributes[heading] = cells[column];
  });
  return attributes;
}

/** Whether a cell of a Type or Directed column says that its edge is one-way. Other types say nothing. */
export function isOneWay(
  graph: GraphCollector,
  cell: string | undefined,
  key: string,
): boolean | undefined {
  if (!cell) return undefined;
  if (/^(directed|gerichtet|one.?way|unidirectional|->|→)$/i.test(cell)) return true;
  if (/^(undirected|ungerichtet|mutual|both|two.?way|bidirectional|<->|↔)$/i.test(cell))
    return false;
  return key === 'directed' || key === 'oneway' ? graph.flag(cell, key) : undefined;
}
