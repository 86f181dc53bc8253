import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { sum } from './arrays';

/** Uniform on [0, 1). */
export type Random = () => number;

/**
 * A stream fixed by the seed and by what it is for, such as ('placement', 12).
 * Work can then be split among any number of workers without changing its draws.
 */
export function createRandom(seed: number, ...purpose: (string | number)[]): Random {
  const text = [seed, ...purpose].join('/');
  const generator = xoroshiro128plusFromState([1, 2, 3, 4].map((word) => hashText(text, word)));
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** 32 bits that differ between two texts, short of a rare accident. It keeps no secret. */
export function digestOf(text: string): number {
  return hashText(text, 1) >>> 0;
}

function hashText(text: string, salt: number): number {
  let hash = salt;
  for (let i = 0; i < text.length; i++) hash = scramble(hash + text.charCodeAt(i));
  return hash;
}

/** Mixes a 32-bit integer so that neighbouring inputs give unrelated outputs. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function randomIndex(random: Random, length: number): number {
  return Math.floor(random() * length);
}

/** Moves a uniform sample of `count` items, in random order, to the front; by default, all. */
export function shuffle<T extends { length: number; [index: number]: unknown }>(
  items: T,
  random: Random,
  count = items.length,
): T {
  for (let i = 0; i < count; i++) {
    const j = i + randomIndex(random, items.length - i);
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
  return items;
}

/** An index drawn in proportion to its weight, or -1 when all weights are zero. */
export function weightedIndex(random: Random, weights: ArrayLike<number>): number {
  let left = random() * sum(weights);
  let chosen = -1;
  for (let i = 0; i < weights.length && left >= 0; i++) {
    if (weights[i] > 0) chosen = i;
    left -= weights[i];
  }
  return chosen;
}
