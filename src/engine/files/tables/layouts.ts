import { edgeRole } from '../graphs/attributeNames';
import { isBlank } from '../numbers';
import { splitList } from '../separators';
import { HEAD_ROWS, type Row, type Table } from '../table';
import { isCounter, isNumber, valuesIn, widthOf } from './cells';
import type { Top } from './header';
import { namedEnds } from './headings';

/** How well a table fits a layout: 'maybe' where it would also do as an edge list. */
export type Fit = 'sure' | 'maybe' | 'no';

const MOST_TITLES = 4;

/** A cross, where a matrix is filled in by hand. */
export const isMark = (cell: string) => /^(x|✓|true)$/i.test(cell);
export const isEmptyEntry = (cell?: string) =>
  isBlank(cell) || /^(0([.,]0+)?(e\+0+)?|false|inf|∞)$/i.test(cell ?? '');
export const isEntry = (cell: string) => isNumber(cell) || isEmptyEntry(cell) || isMark(cell);

type Matrix = Pick<Top, 'header' | 'body'> & { fit: Fit };

/** A square of numbers, perhaps below a title, with or without labels above and beside it. */
export function findMatrix(table: Table, rows: Row[]): Matrix {
  const hasHeight = (body: Row[], size: number) =>
    table.head.length >= HEAD_ROWS ? size >= body.length : size === body.length;
  for (const [start, top] of rows.slice(0, Math.min(MOST_TITLES, rows.length - 1)).entries()) {
    const rest = rows.slice(start + 1);
    const labels = sharedLabels(top, rest);
    if (labels && hasHeight(rest, labels.length)) return { fit: 'sure', header: top, body: rest };
    if (headsEdges(top.cells)) break;

    const isData = top.cells.every(isEntry);
    const mayHead =
      (!isData || isCounter(top.cells.filter(Boolean))) && top.cells.length >= widthOf(rest) - 1;
    const all = [top, ...rest];
    const readings = [
      { body: all, labelColumns: all.some(({ cells }) => isNumber(cells[0])) ? 0 : 1 },
      ...(mayHead ? [0, 1] : []).map((labelColumns) => ({ header: top, body: rest, labelColumns })),
    ];
    const fits = readings.map(({ labelColumns, ...reading }): Matrix => {
      const grid = reading.body.map(({ cells }) => cells.slice(labelColumns));
      const isSquare = hasHeight(reading.body, grid[0].length);
      return {
        ...reading,
        fit: isSquare ? squareFit(grid, 'header' in reading || labelColumns > 0) : 'no',
      };
    });
    const best = fits.find(({ fit }) => fit === 'sure') ?? fits.find(({ fit }) => fit === 'maybe');
    if (best) return best;
    if (isData) break;
  }
  return { fit: 'no', body: rows };
}

const headsEdges = (headings: string[]) =>
  headings.some(edgeRole) || namedEnds(headings).some(({ kind }) => kind !== 'numbered');

/** The labels of a header that also stand down the side. R leaves out the corner between them. */
function sharedLabels({ cells: headings }: Row, body: Row[]): string[] | undefined {
  const hasCorner = widthOf(body) <= headings.length;
  const labels = headings.slice(hasCorner ? 1 : 0);
  const fits = body.every(
    ({ cells }) => labels.includes(cells[0]) && cells.slice(1).every(isEntry),
  );
  if (!fits || (hasCorner && isNumber(headings[0])) || labels.length < (headings[0] ? 3 : 2))
    return undefined;
  // pandas numbers both the rows and the columns of a short edge list too.
  const isHollow = body.every(({ cells }) => isEmptyEntry(cells[labels.indexOf(cells[0]) + 1]));
  return isHollow || labels.length > 3 || !labels.every(isNumber) ? labels : undefined;
}

/** Edge lists of 3 or 4 rows are square too, but seldom have an empty diagonal. */
function squareFit(grid: string[][], hasLabels: boolean): Fit {
  const size = grid[0].length;
  if (size < 3 || !grid.every((row) => row.length === size && row.every(isEntry))) return 'no';
  const isBinary = grid.every((row) =>
    row.every((cell) => isEmptyEntry(cell) || Number(cell) === 1),
  );
  const isHollow = grid.every((row, i) => isEmptyEntry(row[i]));
  if (size === 3) return !isHollow ? 'no' : hasLabels && isBinary ? 'sure' : 'maybe';
  return isHollow || isBinary ? 'sure' : hasLabels ? 'no' : 'maybe';
}

/** A row's neighbours, each in a cell or all in one. */
export function neighboursIn({ cells }: Row, inOneCell: boolean): string[] {
  return inOneCell ? splitList(cells[1] ?? '') : cells.slice(1).filter(Boolean);
}

/** Whether the second and last column holds lists, such as `b c`, of the nodes in the first. */
export function listsInOneCell(body: Row[]): boolean {
  const nodes = new Set(valuesIn(body, 0));
  const isList = (cell: string) => {
    const items = splitList(cell);
    if (nodes.has(cell) || items[0] === cell) return false;
    return /^\[.*\]$/.test(cell) || items.filter((item) => nodes.has(item)).length > 1;
  };
  return widthOf(body) === 2 && nodes.size === body.length && valuesIn(body, 1).some(isList);
}

/** In an adjacency list each node has one row, and the cells after the second are nodes too. */
export function adjacencyFit(table: Table, { header, body }: Top): Fit {
  if (table.separator === 'colon' || listsInOneCell(body)) return 'sure';
  const headings = header?.cells ?? [];
  if (table.separator === 'arrow' || headsEdges(headings)) return 'no';
  // networkx heads its adjacency lists with the time, and its edge lists with nothing.
  if (/^# GMT /m.test(table.preamble) && !header) return 'sure';

  const owners = new Set(valuesIn(body, 0));
  const further = body.flatMap(({ cells }) => cells.slice(2)).filter((cell) => !isBlank(cell));
  if (
    owners.size < body.length ||
    further.length === 0 ||
    further.some((cell) => /^\{|^-?\d*[.,]\d+$/.test(cell))
  )
    return 'no';
  const nodes = new Set([...owners, ...valuesIn(body, 1)]);
  const widths = new Set(body.map(({ cells }) => cells.length));
  const areNodes = further.every((cell) => nodes.has(cell));
  if (further.some(isNumber)) {
    // The third cell may be a weight that some rows leave out, and a fourth may be a time.
    const signs = [areNodes, widths.size > 1, widthOf(body) > 3].filter(Boolean).length;
    return signs > 1 && [...nodes].every(isNumber) && widthOf(body) > headings.length
      ? 'maybe'
      : 'no';
  }
  const known = further.filter((cell) => nodes.has(cell)).length;
  // In `a knows b` the second cell is no node, and in `7 a b` the first is none.
  const seconds = valuesIn(body, 1);
  const isRagged = widths.size > 1 && widthOf(body) > headings.length;
  const areNeighbours =
    seconds.some((cell) => owners.has(cell) || further.includes(cell)) &&
    [...seconds, ...further].some((cell) => owners.has(cell));
  if (!areNeighbours) return isRagged ? 'maybe' : 'no';
  if (known >= further.length / 2) return header && widths.size === 1 ? 'maybe' : 'sure';
  return isRagged ? 'maybe' : 'no';
}
