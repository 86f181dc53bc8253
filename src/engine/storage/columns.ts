import * as v from 'valibot';
import { read, refuse } from './schema';

// Columns can have millions of cells, so plain loops check the numbers and fill the typed arrays.

/** A column is a list in a file, and a typed array in an autosave. */
export function expectColumn(value: unknown, place: string, length?: number): ArrayLike<unknown> {
  const isColumn = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
  if (!isColumn) return refuse(place, 'a list', value);
  const column = value as ArrayLike<unknown>;
  if (length !== undefined && column.length !== length) {
    refuse(`The length of ${place}`, String(length), column.length);
  }
  return column;
}

export function textColumn(value: unknown, place: string, length: number): string[] {
  return read(v.array(v.string()), expectColumn(value, place, length), place, place);
}

export function numberColumn(value: unknown, place: string, length: number): Float64Array {
  const column = expectColumn(value, place, length);
  const numbers = new Float64Array(length);
  for (let row = 0; row < length; row++) {
    const cell = column[row];
    if (typeof cell === 'number') numbers[row] = cell;
    else if (cell === null) numbers[row] = Number.NaN;
    else if (cell === 'Infinity' || cell === '-Infinity') numbers[row] = Number(cell);
    else refuse(`${place}[${row}]`, 'a number or null', cell);
  }
  return numbers;
}

/** Whole numbers from 0 to `limit` − 1. */
export function indexColumn(value: unknown, place: string, length: number, limit: number) {
  const column = expectColumn(value, place, length);
  const indices = new Int32Array(length);
  for (let row = 0; row < length; row++) {
    const cell = column[row];
    if (typeof cell !== 'number' || !Number.isInteger(cell) || cell < 0 || cell >= limit) {
      refuse(`${place}[${row}]`, `a whole number that is at least 0 and below ${limit}`, cell);
    }
    indices[row] = cell;
  }
  return indices;
}
