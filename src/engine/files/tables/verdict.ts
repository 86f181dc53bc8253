import { edgeRole } from '../graphs/attributeNames';
import type { Row, Table } from '../table';
import {
  areLinked,
  isCode,
  isCounter,
  isNumber,
  isNumeric,
  lookOf,
  valuesIn,
  widthOf,
} from './cells';
import { namedEnds, namesEndsPlainly, namesNodes } from './headings';

type Verdict = 'header' | 'data' | 'title' | 'unsure';

/**
 * Tells what a row at the top of a table is. A node's name comes again, or looks like the names
 * below it. A heading is a known word, or is unlike its column.
 */
export function rowJudge(table: Table, rows: Row[]): (row: Row) => Verdict {
  const plainHeaderLine = rows.find(({ cells }) => namesEndsPlainly(cells))?.line ?? 0;
  let recurring: Set<string> | undefined;
  const recurs = (cell: string) => {
    recurring ??= recurringCells(table, rows);
    return recurring.has(cell);
  };
  return (row) => {
    const facts = factsOf(table, row, rows.slice(rows.indexOf(row) + 1));
    const isAboveHeader = row.line < plainHeaderLine;
    if (facts.ends.length === 1) return isAboveHeader ? 'title' : loneCell(facts);
    return (
      byKnownWords(facts) ??
      (mayNumberColumns(table, row) && !facts.ends.some(recurs) && areLinked(facts.below, 0, 1)
        ? 'unsure'
        : undefined) ??
      (isAboveHeader && !facts.ends.some(facts.looksLikeId) ? 'title' : undefined) ??
      byValues(facts) ??
      (facts.ends.some(recurs) ? 'data' : byLooks(facts))
    );
  };
}

/** pandas heads columns that have no names 0,1 and so on, which is also a likely first edge. */
export function mayNumberColumns({ separator }: Table, { cells }: Row): boolean {
  return separator === 'comma' && cells[0] === '0' && cells.length > 1 && isCounter(cells);
}

type Facts = ReturnType<typeof factsOf>;

function factsOf(table: Table, row: Row, after: Row[]) {
  const { cells } = row;
  const below = after.filter((other) => !isSameRow(row, other));
  // Further titles or the header may follow, so the later rows show the data best.
  const later = below.slice(below.length >> 1);
  const looks = new Set(later.flatMap((other) => other.cells.slice(0, 2).map(lookOf)));
  const holdsNumbers = (column: number) => isNumeric(valuesIn(below, column));
  // Spaces cut a sentence such as "Links from Anna to Ben" into more cells than the table has.
  const isSentence =
    table.separator === 'space' &&
    below.length > 0 &&
    cells.length > widthOf(later) &&
    !cells.some(edgeRole);
  const named = isSentence ? undefined : namedEnds(cells).at(0);

  const filled = [...cells.keys()].filter((column) => cells[column] !== '');
  const startsWithIndex =
    filled.length > 2 &&
    filled.slice(0, 3).every((column, at) => holdsNumbers(column) === (at === 0));
  const endColumns = named
    ? [named.source, named.target]
    : filled.slice(startsWithIndex ? 1 : 0).slice(0, 2);
  const overNumbers = filled
    .filter((column) => !endColumns.includes(column) && holdsNumbers(column))
    .map((column) => cells[column]);
  return {
    ...row,
    below,
    later,
    named,
    isSentence,
    endColumns,
    /** The cells that would be the two nodes, if the row is an edge. */
    ends: endColumns.map((column) => cells[column]),
    hasWordOverNumbers:
      !isSentence && overNumbers.some((cell) => /\p{L}/u.test(cell) && !isNumber(cell)),
    hasValue: overNumbers.some(isNumber) || cells[2]?.[0] === '{',
    isRepeated: below.length < after.length,
    /** R leaves the column of row names without a heading. */
    mayLackHeading: table.quotesFirstCell,
    comesAgain: (cell: string) => below.some((other) => other.cells.includes(cell)),
    looksLikeOthers: (cell: string) => looks.has(lookOf(cell)),
    looksLikeId: (cell: string) => isCode(cell) && looks.has(lookOf(cell)),
  };
}

function loneCell({ ends: [cell], later, comesAgain, looksLikeId }: Facts): Verdict {
  const isNode = widthOf(later) <= 1 || comesAgain(cell) || (looksLikeId(cell) && !isNumber(cell));
  return isNode ? 'data' : 'title';
}

function byKnownWords(facts: Facts): Verdict | undefined {
  const { cells, below, named, ends, comesAgain, looksLikeId } = facts;
  const isWorded = named && named.kind !== 'numbered';
  if (below.length === 0) return isWorded ? 'header' : 'data';
  const namesValue = cells.some(
    (cell, column) => (named || column >= 2) && edgeRole(cell) && !comesAgain(cell),
  );
  // pandas gives its index no heading, and numbers the columns that have no names.
  const isAboveIndex =
    cells[0] === '' && cells.length > 2 && below.every((row) => row.cells[0] !== '');
  const counts = cells[0] === '0' && isCounter(cells);
  if (counts && facts.isRepeated) return 'unsure';
  const isNumbering = counts && !ends.some(looksLikeId);
  if (namesValue || isAboveIndex || isNumbering || (named && facts.hasWordOverNumbers))
    return 'header';
  if (named?.kind === 'plain' && !ends.every(comesAgain)) return 'header';
  if (isWorded) return ends.some(comesAgain) || ends.every(looksLikeId) ? 'unsure' : 'header';
}

function byValues(facts: Facts): Verdict | undefined {
  const { cells, below, ends, hasWordOverNumbers } = facts;
  if (ends.some(facts.comesAgain)) {
    const fits = below.every((row) => row.cells.length === cells.length);
    return hasWordOverNumbers && fits ? 'unsure' : 'data';
  }
  if (hasWordOverNumbers) return 'header';
  if (facts.oneWay !== undefined || facts.hasValue || ends.every(facts.looksLikeId)) return 'data';
}

function byLooks(facts: Facts): Verdict {
  const { cells, below, ends } = facts;
  if (facts.isSentence) {
    const mayBeWeighted =
      cells.length === 3 && isNumber(cells[2]) && ends.every(facts.looksLikeOthers);
    return mayBeWeighted ? 'unsure' : 'title';
  }
  const isUnlikeColumn = (column: number) => {
    const values = valuesIn(below, column);
    const looks = new Set(values.map(lookOf));
    const isTelling = values.every(isCode) || (looks.size === 1 && values.length > 2);
    return isTelling && !looks.has(lookOf(cells[column]));
  };
  if (facts.named || ends[0] === ends[1] || ends.some(namesNodes)) return 'header';
  const isUnlike = facts.endColumns.every(isUnlikeColumn);
  const isNarrow = facts.later.every((row) => row.cells.length > cells.length);
  if (isUnlike && (!isNarrow || facts.mayLackHeading)) return 'header';
  const isPhrase = ends.some((cell) => /[\s:]/.test(cell) || isNumber(cell));
  return isNarrow && (isUnlike || isPhrase) ? 'title' : 'unsure';
}

/** A repeated header is no sign that its words are nodes. */
function isSameRow(a: Row, b: Row): boolean {
  return (
    a.cells.length === b.cells.length && a.cells.every((cell, column) => cell === b.cells[column])
  );
}

/** The cells of the first rows that come again anywhere further down the file. */
function recurringCells(table: Table, rows: Row[]): Set<string> {
  const found = new Set<string>();
  const firstRows = new Map<string, Row>();
  for (const row of rows.toReversed()) for (const cell of row.cells) firstRows.set(cell, row);
  table.forEachRow(rows[0].line, (row) => {
    for (const cell of row.cells) {
      const first = firstRows.get(cell);
      if (first && first.line < row.line && !isSameRow(first, row)) found.add(cell);
    }
  });
  return found;
}
