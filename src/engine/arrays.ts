type NumberArray =
  Int32Array | Uint32Array | Uint16Array | Uint8Array | Float32Array | Float64Array;

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** 0, 1, … length − 1. */
export function indices(length: number): Int32Array {
  const all = new Int32Array(length);
  for (let i = 0; i < length; i++) all[i] = i;
  return all;
}

/** A new array of the same kind. */
export function like<T extends NumberArray>(array: T, length: number): T {
  return new (array.constructor as new (length: number) => T)(length);
}

/** The values at these indices. */
export function picked<T extends NumberArray>(values: T, at: Int32Array): T {
  const chosen = like(values, at.length);
  for (let i = 0; i < at.length; i++) chosen[i] = values[at[i]];
  return chosen;
}

/** The indices at which two arrays of one length differ. */
export function differences<T extends NumberArray>(one: T, other: T): number[] {
  const found: number[] = [];
  for (let i = 0; i < one.length; i++) if (one[i] !== other[i]) found.push(i);
  return found;
}

/** In a rising stretch, the first index whose value is above the given one; `to` if none is. */
export function firstAbove<Value extends number | string>(
  values: ArrayLike<Value>,
  value: Value,
  from = 0,
  to = values.length,
): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The same array if it holds `length` items, otherwise a copy with room to spare. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = like(array, Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}

/** Items `order[offsets[k]]` up to `order[offsets[k + 1] - 1]` have key k. */
export interface Buckets {
  offsets: Int32Array;
  order: Int32Array;
}

export function inBucket({ offsets, order }: Buckets, key: number): Int32Array {
  return order.subarray(offsets[key], offsets[key + 1]);
}

/** A stable counting sort of item numbers by key. Items with a negative key are left out. */
export function bucketBy(keys: ArrayLike<number>, keyCount: number): Buckets {
  // One kind of array, and a function for each loop, spare the compiler from starting again.
  const typed = keys instanceof Int32Array ? keys : new Int32Array(keys);
  const offsets = runningTotals(countKeys(typed, keyCount));
  return { offsets, order: placeItems(typed, offsets.slice()) };
}

/** The count of key k is at k + 1. */
function countKeys(keys: Int32Array, keyCount: number): Int32Array {
  const counts = new Int32Array(keyCount + 1);
  for (let item = 0; item < keys.length; item++) if (keys[item] >= 0) counts[keys[item] + 1]++;
  return counts;
}

function runningTotals(counts: Int32Array): Int32Array {
  for (let key = 1; key < counts.length; key++) counts[key] += counts[key - 1];
  return counts;
}

function placeItems(keys: Int32Array, next: Int32Array): Int32Array {
  const order = new Int32Array(next[next.length - 1]);
  for (let item = 0; item < keys.length; item++) {
    if (keys[item] >= 0) order[next[keys[item]]++] = item;
  }
  return order;
}
