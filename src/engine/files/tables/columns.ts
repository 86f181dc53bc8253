import { InputError } from '../../errors';
import { edgeRole } from '../graphs/attributeNames';
import { secondsOf } from '../numbers';
import { columnKey, type Table } from '../table';
import { chosenColumns, type Doubt, type TableOptions } from '../tableReading';
import { quoted } from '../text';
import {
  areLinked,
  isCode,
  isCounter,
  isNumber,
  isNumeric,
  lookOf,
  startsWithCounter,
  valuesIn,
  widthOf,
} from './cells';
import type { Top } from './header';
import { isStandardSource, mayNameWeight, namedEnds, namesIndex, namesNodes } from './headings';

/** Which columns of an edge list hold what. They count from 0, and -1 is none. */
export interface Columns {
  headings: string[];
  source: number;
  target: number;
  weight: number;
  assumptions: string[];
  doubts: Doubt[];
}

/** As in `Cost (EUR)`. Routes by weight are the same in any unit. */
const UNIT = /\s*[([][^([]*[)\]]$/;
const MOST_NAME_COLUMNS = 30;

type Ends = [source: number, target: number];

export function columnsOf(table: Table, top: Top, chosen: TableOptions['columns']): Columns {
  const wanted = chosen === undefined ? undefined : chosenColumns(chosen);
  const skipsFirst = wanted?.every((column) => Number(column) > 1 || column === 'none');
  const headings = headingsOf(table, top, skipsFirst);
  const headedWeight = headings.findIndex(
    (heading) => edgeRole(heading.replace(UNIT, '')) === 'weight',
  );
  if (wanted) {
    const [source, target, weight = headedWeight] = findColumns(table, top, headings, wanted);
    return { headings, source, target, weight, assumptions: [], doubts: [] };
  }

  const { body, header } = top;
  const all = [...Array(header ? headings.length : widthOf(body)).keys()];
  const free = all.filter((column) => !isSpokenFor(top, headings, column));
  // Headings such as start and end, or fee1 and fee2, name the ends only where the ends would stand.
  const named = namedEnds(headings).find(
    ({ kind, isBare, source, target }) =>
      kind === 'plain' ||
      (kind === 'numbered' && isBare) ||
      [source, target].every((column) => free.slice(0, 2).includes(column)) ||
      (isBare && areLinked(body, source, target)),
  );
  if (header && !named && free.length < 2 && headings.some(edgeRole)) {
    throw table.error(header.line, 'the header needs two columns named source and target.');
  }
  const found: Ends | undefined =
    named && !(named.kind === 'numbered' && holdsFlags(top, [named.source, named.target]))
      ? [named.source, named.target]
      : endsByContent(top, headings, free);
  const [source = 0, target = source + 1] = found ?? free;
  const isStandard = header
    ? named !== undefined && isStandardSource(headings[source])
    : source === 0 && target === 1;

  const next = Math.max(source, target) + 1;
  const takesNext = header
    ? !isStandard && free.includes(next) && isLoneNumber(top, headings, next)
    : valuesIn(body, next).some(isNumber);
  const label = (column: number) =>
    headings[column] ? quoted(headings[column]) : `column ${column + 1}`;
  return {
    headings,
    source,
    target,
    weight: takesNext ? next : headedWeight,
    assumptions: [
      ...(isStandard ? [] : [`Edges join ${label(source)} and ${label(target)}.`]),
      ...(takesNext ? [`Took ${label(next)} for the weight.`] : []),
    ],
    doubts: !found
      ? [columnDoubt(source, target)]
      : takesNext && next !== headedWeight && areTimes(valuesIn(body, next))
        ? [weightDoubt(label(next), [source, target, next])]
        : [],
  };
}

/** Such as who went to Event 1 and to Event 2. */
function holdsFlags({ body }: Top, columns: number[]): boolean {
  const values = columns.flatMap((column) => valuesIn(body, column));
  return body.length > 2 && values.every((value) => value === '0' || value === '1');
}

/** Years of the last century or this one, or Unix times from 2001 to 2033. */
function areTimes(values: string[]): boolean {
  return (
    new Set(values).size > 2 &&
    [/^(19|20)\d\d$/, /^1\d{9}(\d{3}|\.\d+)?$/].some((time) =>
      values.every((value) => time.test(value)),
    )
  );
}

function weightDoubt(label: string, columns: number[]): Doubt {
  const [source, target, weight] = columns.map((column) => column + 1);
  return {
    about: 'columns',
    question: `The numbers in ${label} could be weights or times.`,
    advice: `--columns ${source},${target},${weight} or --columns ${source},${target},none`,
  };
}

/** A table in its author's own words has its own word for the weight too, unless it names other values. */
function isLoneNumber({ body }: Top, headings: string[], column: number): boolean {
  const namesValues = headings.some(
    (heading) => (edgeRole(heading) ?? 'updatedAtSeconds') !== 'updatedAtSeconds',
  );
  return !namesValues && mayNameWeight(headings[column]) && isNumeric(valuesIn(body, column));
}

function columnDoubt(source: number, target: number): Doubt {
  return {
    about: 'columns',
    question: 'It is not clear which columns hold the two ends of an edge.',
    advice: `--columns SOURCE,TARGET[,WEIGHT], by heading or number, as in --columns ${source + 1},${target + 1}`,
  };
}

/** R and a printed data frame give the row names no heading, so the others stand one column early. */
function headingsOf(table: Table, { header, body }: Top, skipsFirst = false): string[] {
  if (!header) return [];
  const isShort =
    body.length > 0 && body.every(({ cells }) => cells.length === header.cells.length + 1);
  const hasIndexLast =
    header.exactCells.length > header.cells.length &&
    isCounter(valuesIn(body, header.cells.length));
  if (isShort && hasIndexLast) return [...header.cells, ''];
  const names = valuesIn(body, 0);
  const isPrinted = table.separator === 'space' || !isNumeric(valuesIn(body, 1));
  const areRowNames = table.quotesFirstCell
    ? isNumeric(names) && new Set(names).size === body.length
    : isPrinted && startsWithCounter(body);
  return isShort && (areRowNames || skipsFirst) ? ['', ...header.cells] : header.cells;
}

function findColumns(table: Table, { body }: Top, headings: string[], wanted: string[]): number[] {
  const width = Math.max(headings.length, widthOf(body));
  const columns = wanted.map((name, place) => {
    if (place === 2 && name === 'none') return -1;
    const number = Number(name);
    if (Number.isInteger(number) && number >= 1 && number <= width) return number - 1;
    const exact = headings.indexOf(name);
    const column = exact >= 0 ? exact : headings.map(columnKey).indexOf(columnKey(name));
    if (column >= 0) return column;
    const known = headings.filter(Boolean).slice(0, 12).map(quoted).join(', ');
    throw new InputError(
      `${table.name} has no column ${quoted(name)}. Use a number from 1 to ${width}${known && `, or one of ${known}`}.`,
    );
  });
  if (columns.length < 2 || columns.length > 3 || new Set(columns).size < columns.length) {
    throw new InputError(
      'Choose different columns for the source, the target and, if there is one, the weight.',
    );
  }
  return columns;
}

/** An index, a known value, a date, or an empty column: none of these holds nodes. */
function isSpokenFor({ header, body }: Top, headings: string[], column: number): boolean {
  const values = valuesIn(body, column);
  if (body.length > 0 && body.every(({ cells }) => !cells[column])) return true;
  if (
    values.length > 0 &&
    values.every((value) => value[0] === '{' || (!isNumber(value) && secondsOf(value) > 0))
  )
    return true;
  if (!header) return false;
  const heading = headings[column];
  const isIndex =
    namesIndex(heading) && (isNumeric(values) || (column === 0 && headings.length > 2));
  const countsRows =
    column === 0 && /^(id|x|edge.*)$/i.test(heading) && headings.length > 2 && isCounter(values);
  return (
    isIndex ||
    countsRows ||
    edgeRole(heading) !== null ||
    /^(type|directed)$/.test(columnKey(heading))
  );
}

/** Without telling headings, the ends are the two columns that share their values. */
function endsByContent(
  { header, body }: Top,
  headings: string[],
  free: number[],
): Ends | undefined {
  const [first = 0, second = first + 1, third] = free;
  const values = (column: number) => valuesIn(body, column);
  // Without a header the columns are source, target and weight, unless the third holds nodes.
  const unweighted = body.filter(({ cells }) => !isNumber(cells[third]));
  const endsInWeight =
    free.length === 3 && values(third).some(isNumber) && !areLinked(unweighted, second, third);
  const mayBeNumbered =
    body.length > 3 &&
    startsWithCounter(body) &&
    new Set(values(third)).size > 2 &&
    values(third).every((value) => /^\d+$/.test(value));
  if (!header && (free.length <= 2 || (endsInWeight && !mayBeNumbered))) return [first, second];
  if (free.length < 2) return undefined;

  const names = free.filter((column) => !isNumeric(values(column))).slice(0, MOST_NAME_COLUMNS);
  const linked = names.flatMap((a) =>
    names.flatMap((b): Ends[] => (a < b && areLinked(body, a, b) ? [[a, b]] : [])),
  );
  if (linked.length > 0) return linked.length === 1 ? linked[0] : undefined;

  const both = [...values(first), ...values(second)];
  const hasFractions = both.some((value) => isNumber(value) && !/^\d+(\.0)?$/.test(value));
  if (hasFractions) return undefined;
  if (free.length > 2 && isNumeric(values(first))) {
    // A row number or a constant may stand before the ends, and 0s and 1s are some kind of matrix.
    const isDoubtful =
      isCounter(values(first)) || new Set(values(first)).size === 1 || new Set(both).size <= 2;
    if (isDoubtful || free.length > (header ? 3 : 4)) return undefined;
  }
  const areAlike = both.every(isCode) && new Set(both.map(lookOf)).size === 1 && !isNumeric(both);
  const areHeaded = [first, second].every((column) => namesNodes(headings[column] ?? ''));
  return areLinked(body, first, second) || areAlike || areHeaded ? [first, second] : undefined;
}
