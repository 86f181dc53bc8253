import { indices } from '../arrays';
import { latestPer } from '../memo';
import { folded, type NodeColumn } from './columns';
import type { NodeFacts } from './facts';
import { columnNamed } from './filter';

export interface Sorting {
  column: string;
  isDescending: boolean;
}

/** The topology's nodes that take part. */
export function rowsTakingPart({ takesPart }: NodeFacts): Int32Array {
  return indices(takesPart.length).filter((node) => takesPart[node]);
}

/** Text goes from A to Z, and figures from the largest, but entropy from the most exposed. */
export function usualSorting({ name, format }: NodeColumn): Sorting {
  return { column: name, isDescending: format !== 'text' && format !== 'bits' };
}

/** Reads COLUMN, COLUMN:asc or COLUMN:desc. */
export function parseSorting(typed: string, columns: NodeColumn[]): Sorting {
  const [, name = typed, direction] = /^(.*):(asc|desc)$/i.exec(typed) ?? [];
  const usual = usualSorting(columnNamed(columns, name));
  return direction ? { ...usual, isDescending: direction.toLowerCase() === 'desc' } : usual;
}

const latestFolded = latestPer<string[], string[]>();

/** Absent values come last either way. Ties keep the order of `rows`. */
export function sortRows(rows: Int32Array, column: NodeColumn, isDescending: boolean): Int32Array {
  const keys: ArrayLike<string | number> | null =
    column.format === 'text'
      ? latestFolded(column.values, null, () => column.values.map(folded))
      : column.values;
  if (!keys) return rows;
  const present: number[] = [];
  const absent: number[] = [];
  for (const row of rows)
    (keys[row] === '' || Number.isNaN(keys[row]) ? absent : present).push(row);
  const sign = isDescending ? -1 : 1;
  present.sort((a, b) => (keys[a] < keys[b] ? -sign : keys[a] > keys[b] ? sign : 0));
  return Int32Array.from(present.concat(absent));
}

/** The order before any is asked for, and for ties: the best connected first, and then by id. */
export function usualOrder(rows: Int32Array, { degree }: NodeFacts, ids: string[]): Int32Array {
  return rows.toSorted((a, b) => degree[b] - degree[a] || (ids[a] < ids[b] ? -1 : 1));
}

/** A test for nodes with this text anywhere in a column of text. */
export function searchTest(columns: NodeColumn[], typed: string): (node: number) => boolean {
  // A node's address, key@host:port, finds it by its key, and so does a key as it is shortened.
  const wanted = folded(typed).replace(/^([0-9a-f]{66})@.*|^([0-9a-f]{10})(?:…|\.{3})$/, '$1$2');
  const texts = columns.flatMap((column) =>
    column.format === 'text' && column.source === 'network'
      ? [latestFolded(column.values, null, () => column.values.map(folded))]
      : [],
  );
  return (node) => texts.some((values) => values[node].includes(wanted));
}
