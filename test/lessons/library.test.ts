import { describe, expect, test } from 'vitest';
import { LIBRARY } from '../../src/engine/lessons/library';
import { parseTyped } from '../../src/engine/typedNumbers';
import { faultsOf } from './support';

const proseOf = ({ text, prediction, challenge }) => [
  ...text,
  ...(prediction ? [prediction.question, ...prediction.explanation] : []),
  ...(prediction?.choices.flatMap(({ text, feedback }) => [text, feedback]) ?? []),
  ...(challenge ? [challenge.hint, ...challenge.explanation] : []),
];

test('the course has eleven lessons', () => {
  expect(LIBRARY.size).toBe(11);
});

describe.each([...LIBRARY])('%s', (_, lesson) => {
  test('agrees with the engine in every number, prediction and challenge', async () => {
    expect(await faultsOf(lesson)).toEqual([]);
  }, 120_000);

  test('asks for a prediction, sets a challenge and credits its sources', () => {
    expect(lesson.steps.some((step) => step.prediction)).toBe(true);
    expect(lesson.steps.some((step) => step.challenge)).toBe(true);
    expect(lesson.sources).not.toEqual([]);
  });

  test('has no digit that is not tied to the engine, and no broken mark', () => {
    const loose = lesson.steps
      .flatMap(proseOf)
      .flat()
      .filter(({ kind, text }) => kind !== 'quote' && /[\d*[\]{}|]/.test(text));
    expect(loose).toEqual([]);
  });

  test('words each goal with the digits that it checks', () => {
    for (const { text, claim } of lesson.steps.flatMap((step) => step.challenge?.goals ?? [])) {
      const numbers = text.flatMap((span) => span.text.match(/\d+(\.\d+)?%?/g) ?? []);
      expect(claim.map(({ bound }) => bound)).toEqual(
        expect.arrayContaining(numbers.map((text) => parseTyped(text, true))),
      );
    }
  });
});
