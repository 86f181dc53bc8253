import { expect, test } from 'vitest';
import { textWidth } from '../../src/report/figures/text';
import { shortenApart } from '../../src/ui/panels/mixes/names';
import { seatLabels } from '../../src/ui/panels/mixes/stage/seatLabels';

const ZEROS = '0'.repeat(30);

test('a name that fits is left whole, and a key keeps both ends', () => {
  const [short, key] = shortenApart(['ann@example.org', `02ab${ZEROS}${ZEROS}cd`], 12);
  expect(short).toBe('ann@example.org');
  expect(key).toMatch(/^02ab0+…0+cd$/);
});

test('names that differ only in the middle show the difference', () => {
  const names = ['17', '18'].map((n) => `firstname.lastname.${n}@department.example.org`);
  const [first, second] = shortenApart(names, 13);
  expect(first).toContain('.17@');
  expect(second).toContain('.18@');
});

test.each([5, 13, 28])('in %i ems, different names stay different and equal ones equal', (room) => {
  const parts = ['a', 'b', '𝒳'];
  const names = parts.flatMap((x) => parts.map((y) => `${ZEROS}${x}${ZEROS}${y}${ZEROS}`));
  const short = shortenApart([...names, ...names], room);
  expect(new Set(short).size).toBe(names.length);
  expect(short.slice(names.length)).toEqual(short.slice(0, names.length));
  for (const name of short) {
    expect(textWidth(name, 1)).toBeLessThanOrEqual(room);
    expect(name.isWellFormed()).toBe(true);
  }
});

test.each([
  [{ widthEm: 9, heightEm: 2.5, isCrowd: false }, 'beside'],
  [{ widthEm: 7, heightEm: 2.5, isCrowd: false }, 'above'],
  [{ widthEm: 7, heightEm: 1.3, isCrowd: false }, 'alone'],
  [{ widthEm: 6, heightEm: 2, isCrowd: true }, 'alone'],
])('in a seat of %j, a short name with a note is whole and %s', (seat, fit) => {
  expect(seatLabels(['user20', 'user21'], ['100%', ''], seat)).toEqual([
    { text: 'user20', fit },
    { text: 'user21', fit: 'beside' },
  ]);
});
