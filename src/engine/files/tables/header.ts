import { counted } from '../../format';
import type { Row, Table } from '../table';
import { chosenColumns, type Doubt, type TableOptions } from '../tableReading';
import { quoted } from '../text';
import { areLinked, isNumber } from './cells';
import { namedEnds, namesEndsPlainly } from './headings';
import { mayNumberColumns, rowJudge } from './verdict';

/** A table's first rows, divided into its header and the data below. */
export interface Top {
  header?: Row;
  body: Row[];
  assumptions: string[];
  doubts: Doubt[];
}

/** Finds the header, if there is one, below any title. */
export function topOf(table: Table, options: TableOptions): Top {
  const { headerRow, skipLines = 0, columns } = options;
  const rows = table.head.filter(({ line }) => line > skipLines);
  const below = (header: Row) => rows.filter(({ line }) => line > header.line);
  const headed = (header: Row): Top => ({
    header,
    body: below(header),
    assumptions: [],
    doubts: [],
  });
  if (typeof headerRow === 'number') {
    const header = [table.comment, ...table.head].find(({ line }) => line === headerRow);
    if (header) return headed(header);
    throw table.error(headerRow, 'this line is empty or too far down to be the header.');
  }
  if (headerRow === 'none' && options.skipLines !== undefined) {
    return { body: rows, assumptions: [], doubts: [] };
  }
  if (headerRow !== 'none') {
    const header = rowWithHeadings(rows, columns) ?? commentedHeader(table, rows);
    if (header) return headed(header);
  }

  const judge = rowJudge(table, rows);
  const ruled = rows.find(({ line }) => line === table.ruledLine);
  if (ruled && headerRow === undefined && judge(ruled) !== 'header') {
    // Markdown needs a first row, and some put an edge there.
    const ends = ruled.cells.filter(Boolean).slice(0, 2);
    const mayBeEdge = below(ruled).some(({ cells }) => ends.some((end) => cells.includes(end)));
    return { ...headed(ruled), doubts: mayBeEdge ? [headerDoubt(ruled)] : [] };
  }
  let unsure: Row | undefined;
  let first = rows[0];
  for (const row of rows) {
    const verdict = judge(row);
    if (verdict === 'title') continue;
    if (verdict === 'header' && headerRow !== 'none') {
      return {
        ...headed(row),
        assumptions: namesEndsPlainly(row.cells) ? [] : [`Took line ${row.line} for a header.`],
      };
    }
    first = unsure ?? row;
    if (verdict !== 'unsure' || headerRow === 'none') break;
    unsure = first;
  }
  // Names that stand apart from a network whose other edges meet are more often a header.
  if (unsure && areLinked(below(unsure), 0, 1))
    return { ...headed(unsure), doubts: [headerDoubt(unsure)] };
  const titles = Math.max(0, rows.indexOf(first));
  return {
    body: rows.slice(titles),
    assumptions: [
      ...(titles > 0 ? [`Took ${counted(titles, 'line')} at the top for a title.`] : []),
      ...(headerRow === undefined && first && mayNumberColumns(table, first)
        ? [`Took line ${first.line}, ${quoted(first.cells.join())}, for data and not for a header.`]
        : []),
    ],
    doubts: unsure ? [headerDoubt(unsure)] : [],
  };
}

function headerDoubt({ line, cells }: Row): Doubt {
  return {
    about: 'headerRow',
    question: `Line ${line}, ${quoted(cells.join(', '))}, could be a header or an edge.`,
    advice: `--header-row ${line} or --header-row none`,
  };
}

/** Columns that are chosen by their headings show which row the header is. */
function rowWithHeadings(rows: Row[], columns: TableOptions['columns']): Row | undefined {
  const wanted = chosenColumns(columns).filter((column) => !isNumber(column) && column !== 'none');
  return wanted.length > 0
    ? rows.find(({ cells }) => wanted.every((name) => cells.includes(name)))
    : undefined;
}

function commentedHeader({ comment }: Table, rows: Row[]): Row | undefined {
  const fits = comment.cells.length === rows[0]?.cells.length;
  // A first heading of # makes the header a comment.
  const isHeader = namedEnds(comment.cells).length > 0 || comment.cells[0] === '';
  return fits && comment.line > 0 && isHeader && !namesEndsPlainly(rows[0].cells)
    ? comment
    : undefined;
}
