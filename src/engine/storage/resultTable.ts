import { toCsv } from '../files/csvWriter';
import { isObject } from '../files/json';

type Cell = string | number | boolean | null;

/** A result record as a header and one row, so that the files of several runs can be stacked. */
export function resultCsv(record: object): string {
  const cells = Object.entries(record).flatMap(([name, value]) => cellsOf(name, value));
  return toCsv([cells.map(([name]) => name), cells.map(([, cell]) => cell)]);
}

/** Nested values get names such as entropy.median, and a list stays JSON in one cell. */
function cellsOf(name: string, value: unknown): [string, Cell][] {
  if (value === undefined) return [];
  if (Array.isArray(value)) return [[name, JSON.stringify(value)]];
  if (!isObject(value)) return [[name, value as Cell]];
  return Object.entries(value).flatMap(([part, inner]) => cellsOf(`${name}.${part}`, inner));
}
