import { expect, test } from 'vitest';
import { rehearse } from '../src/workers/rehearse';

/** Rehearses work of so many steps on a clock that only the work moves. */
function rehearsed(steps, secondsOfStep, { times = 1, setUp = 0 } = {}) {
  let [now, made] = [0, 0];
  const work = (report) => {
    now += setUp;
    for (let step = 0; step < steps; step++) {
      report(step / steps);
      now += secondsOfStep(made++);
    }
  };
  const estimate = rehearse(work, { times, mostSeconds: 0.3 }, () => now);
  return { estimate, spent: now };
}

test('long work is timed from a little of it', () => {
  const { estimate, spent } = rehearsed(6000, () => 0.01);
  expect(estimate).toBeCloseTo(60);
  expect(spent).toBeLessThan(0.35);
});

test('short work is hardly slowed by being timed', () => {
  const { estimate, spent } = rehearsed(1000, () => 0.001);
  expect(estimate).toBeCloseTo(1);
  expect(spent).toBeLessThan(0.05);
});

test('setting up and compiling are counted once', () => {
  const { estimate } = rehearsed(2000, (step) => (step === 0 ? 0.09 : 0.01), { setUp: 0.5 });
  expect(estimate).toBeCloseTo(20.58);
});

test('quick work that the run repeats is timed once it is compiled', () => {
  const { estimate, spent } = rehearsed(1, (made) => (made < 3 ? 0.02 : 0.002), { times: 10_000 });
  expect(estimate).toBeCloseTo(0.002, 5);
  expect(spent).toBeLessThan(0.35);
});

test('a slow first step is not taken for the pace', () => {
  expect(rehearsed(20, (step) => (step === 0 ? 0.7 : 0.1)).estimate).toBeCloseTo(2.6);
});

test('work in long steps is broken off after the first', () => {
  expect(rehearsed(50, () => 2)).toEqual({ estimate: 100, spent: 2 });
});

test('a fault in the work is passed on', () => {
  const work = () => JSON.parse('{');
  expect(() => rehearse(work, { times: 1, mostSeconds: 1 })).toThrow(SyntaxError);
});
