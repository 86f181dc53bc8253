// A set of vertices, at one bit each, that gives them back in rising order.

export function allocateBits(vertices: number): Int32Array {
  return new Int32Array((vertices >> 5) + 1);
}

export function setBit(bits: Int32Array, vertex: number): void {
  bits[vertex >> 5] |= 1 << vertex;
}

export function hasBit(bits: Int32Array, vertex: number): boolean {
  return (bits[vertex >> 5] & (1 << vertex)) !== 0;
}

/** The first member from the vertex `from` on, or `end` if there is none before that. */
export function nextBit(bits: Int32Array, from: number, end: number): number {
  let word = from >> 5;
  let rest = bits[word] & (-1 << from);
  while (rest === 0) {
    if (++word << 5 >= end) return end;
    rest = bits[word];
  }
  return Math.min(end, (word << 5) + 31 - Math.clz32(rest & -rest));
}

/** Removes the first member. There must be one, and none before the vertex `from`. */
export function takeBit(bits: Int32Array, from: number): number {
  let word = from >> 5;
  while (bits[word] === 0) word++;
  const lowest = bits[word] & -bits[word];
  bits[word] ^= lowest;
  return (word << 5) + 31 - Math.clz32(lowest);
}
