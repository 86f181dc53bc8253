import { expect, test } from 'vitest';
import {
  abbreviateObservation,
  compareObservations,
  describeObservation,
  isSameObservation,
  mapObservation,
  namesNode,
  observationKey,
} from '../../src/engine/model/observation';

const nameOf = (node) => ['Ada', 'Ben', 'Cy', 'Di'][node];
const hop = { predecessor: 1, first: 0 };
const oneSpy = { predecessor: 1, first: 0, last: 0, successor: 2 };
const twoSpies = { predecessor: 1, first: 0, last: 3, successor: 2 };
const all = [hop, oneSpy, twoSpies];

test('keys, equality and order agree on which observations differ', () => {
  for (const [i, a] of all.entries()) {
    for (const [j, b] of all.entries()) {
      const ranked = { ...b, probability: 0.5 };
      expect(observationKey(a) === observationKey(ranked)).toBe(i === j);
      expect(isSameObservation(a, ranked)).toBe(i === j);
      expect(compareObservations(a, ranked)).toBe(Math.sign(i - j));
    }
  }
});

test('mapping converts the nodes that are there, and keeps nothing foreign', () => {
  const ranked = { ...hop, probability: 0.5 };
  expect(mapObservation(ranked, nameOf)).toStrictEqual({ predecessor: 'Ben', first: 'Ada' });
  expect(all.map((seen) => namesNode(seen, (node) => node === 3))).toEqual([false, false, true]);
});

test('an observation is worded in full and in short', () => {
  expect(all.map((seen) => describeObservation(seen, nameOf))).toEqual([
    'From Ben to adversary Ada',
    'From Ben to adversary Ada, then to Cy',
    'From Ben to adversary Ada, later through adversary Di, then to Cy',
  ]);
  expect(all.map((seen) => abbreviateObservation(seen, nameOf))).toEqual([
    'Ben → [Ada]',
    'Ben → [Ada] → Cy',
    'Ben → [Ada … Di] → Cy',
  ]);
});
