import type { Imported } from '../collector';
import { withoutFormulaGuard } from '../csvWriter';
import { columnKey, type Row, type Table } from '../table';
import { quoted } from '../text';
import { attributesOf, collectorFor, isOneWay } from './rows';

const [ID, LABEL] = [1, 2];

export const isOwnExport = (keys: string[]) =>
  keys.slice(0, 5).join() === 'kind,id,label,x,y' &&
  keys.includes('source') &&
  keys.includes('target');

/** The CSV that `writeCsv` makes: rows of nodes and then of edges, each with columns of its own. */
export function readOwnExport(table: Table): Imported {
  const graph = collectorFor(table);
  const { cells: headings = [], line = 0 } = table.findHeader(isOwnExport) ?? {};
  // A node attribute may have the same name as an edge's column, which comes later.
  const [source, target, type] = ['source', 'target', 'type'].map((key) =>
    headings.map(columnKey).lastIndexOf(key),
  );
  const nodeHeadings = headings.slice(0, source).fill('', 0, LABEL);
  const edgeHeadings = headings.slice().fill('', 0, target + 1);
  // Spaces around a name belong to it.
  const exact = (row: Row, column: number) => withoutFormulaGuard(row.exactCells[column] ?? '');
  table.forEachRow(line, (row) => {
    const { cells } = row;
    graph.at = row.line;
    if (cells[0] === 'node') {
      const attributes = attributesOf(nodeHeadings, cells);
      attributes[headings[LABEL]] = exact(row, LABEL);
      graph.node(graph.id(exact(row, ID), 'the id'), attributes);
    } else if (cells[0] === 'edge') {
      const ends = [
        graph.id(exact(row, source), 'the source'),
        graph.id(exact(row, target), 'the target'),
      ];
      graph.edge(
        ends[0],
        ends[1],
        isOneWay(graph, cells[type], 'type') ?? false,
        attributesOf(edgeHeadings, cells),
      );
    } else if (cells[0] === headings[0]) graph.skip('repeated headers');
    else throw graph.error(`the kind is ${quoted(cells[0])}, but must be node or edge.`);
  });
  return graph.finish('Edge list');
}
