import { isBlank, parseNumber } from '../numbers';
import type { Row } from '../table';

export const isNumber = (cell = '') => !Number.isNaN(parseNumber(cell, true));

export const widthOf = (rows: Row[]) => Math.max(0, ...rows.map(({ cells }) => cells.length));

/** A column's cells, without those that are missing. */
export function valuesIn(rows: Row[], column: number): string[] {
  return rows.map(({ cells }) => cells[column]).filter((cell) => !isBlank(cell));
}

export function isNumeric(values: string[]): boolean {
  return values.length > 0 && values.every(isNumber);
}

/** 0, 1, 2 … or 1, 2, 3 …, as rows are numbered. */
export function isCounter(values: string[]): boolean {
  return (
    /^[01]$/.test(values[0]) && values.every((value, i) => value === `${Number(values[0]) + i}`)
  );
}

/** Whether the first column numbers the rows. The edges of a path or ring, 0 1, 1 2 …, count up too. */
export function startsWithCounter(rows: Row[]): boolean {
  const steps = rows.filter(({ cells }) => Number(cells[1]) === Number(cells[0]) + 1);
  return isCounter(valuesIn(rows, 0)) && steps.length <= rows.length / 2;
}

/** Whether a value of one column is in the other on another row, as the ends of edges are. */
export function areLinked(rows: Row[], a: number, b: number): boolean {
  const unlike = rows.filter(({ cells }) => cells[a] !== cells[b]);
  const values = new Set(valuesIn(unlike, a));
  return valuesIn(unlike, b).some((value) => values.has(value));
}

const WORD = 'word ';

/**
 * What the ids of one network tend to share. `n7` and `n12` look alike, and so do two keys, two
 * single letters, or two words in the same case.
 */
export function lookOf(cell = ''): string {
  if (isNumber(cell)) return '0';
  if (/^(0x)?[0-9a-f]{16,}$/i.test(cell)) return 'key';
  if (/^\p{LC}$/u.test(cell)) return 'letter';
  const numbered = cell.replace(/\d+|(?<=[ _-])\p{LC}$/gu, '0');
  if (/\d/.test(numbered)) return numbered;
  if (!/\p{sc=Latin}/u.test(cell)) return `${WORD}in another script`;
  if (!/\p{Lu}/u.test(cell)) return `${WORD}in lower case`;
  return /\p{Ll}/u.test(cell) ? `${WORD}in mixed case` : `${WORD}in upper case`;
}

/** A number, key, letter or numbered name. Unlike a word, it is no heading if ids look the same. */
export const isCode = (cell?: string) => !lookOf(cell).startsWith(WORD);
