import { toCsv } from '../csvWriter';
import { type Export, pointAt } from './columns';

/** One table: a row for each node, then one for each edge, told apart by the first column. */
export function writeCsv(graph: Export): string {
  const { topology, positions, edgeColumns } = graph;
  const nodeColumns = [...graph.nodeColumns, ...graph.textColumns];
  const { ids, labels, source, target, twoWay, disabled } = topology;
  const nodeHeader = ['id', 'label', 'x', 'y', ...nodeColumns.map(({ name }) => name)];
  const edgeHeader = [
    'source',
    'target',
    'type',
    ...edgeColumns.map(({ name }) => name),
    'disabled',
  ];
  const [noNode, noEdge] = [nodeHeader.map(() => null), edgeHeader.map(() => null)];
  const nodeRows = ids.map((id, node) => [
    'node',
    id,
    labels[node],
    ...(positions ? pointAt(positions, node) : [null, null]),
    ...nodeColumns.map(({ values }) => values[node]),
    ...noEdge,
  ]);
  const edgeRows = Array.from(source, (from, edge) => [
    'edge',
    ...noNode,
    ids[from],
    ids[target[edge]],
    twoWay[edge] ? 'Undirected' : 'Directed',
    ...edgeColumns.map(({ values }) => values[edge]),
    disabled[edge] === 1,
  ]);
  return toCsv([['kind', ...nodeHeader, ...edgeHeader], ...nodeRows, ...edgeRows]);
}
