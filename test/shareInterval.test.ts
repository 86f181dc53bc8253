import { expect, test } from 'vitest';
import { shareInterval } from '../src/engine/analysis/shareInterval';
import { summarizeTrials } from '../src/engine/questions/linked';
import { poolScores } from '../src/engine/sweeps/outcome';
import { describeStatistic, intervalIn, STATISTICS } from '../src/report/sweeps/statistics';

const outcomeOf = (messages, ...rights) => ({
  success: poolScores(rights.map((right) => ({ messages, right, predictedRight: null }))),
});

test.each([
  [1, 1, 0.2065, 1],
  [0, 2, 0, 0.6576],
  [5, 8, 0.3057, 0.8632],
  [50, 100, 0.4038, 0.5962],
])('%i of %i is %f to %f, in sweeps and for linked senders', (right, total, low, high) => {
  const interval = [low, high].map((end) => expect.closeTo(end, 3));
  const share = right / total;
  const margin = Math.max(share - low, high - share);
  expect(shareInterval(share, total)).toEqual(interval);

  const outcome = outcomeOf(total, right);
  expect(intervalIn(outcome, STATISTICS.actual)).toEqual(interval);
  expect(outcome.success.margin).toBeCloseTo(margin, 3);

  const trials = Array.from({ length: total }, (_, k) => ({ bits: [0], named: [+(k < right)] }));
  const [step] = summarizeTrials(trials).steps;
  expect([step.namedLow, step.namedHigh]).toEqual(interval);
  expect(step.namedMargin).toBeCloseTo(margin, 3);
});

test('no samples say nothing, and none or all reach the end exactly', () => {
  expect(shareInterval(0, 0)).toEqual([0, 1]);
  for (let samples = 1; samples < 500; samples++) {
    expect([shareInterval(0, samples)[0], shareInterval(1, samples)[1]]).toEqual([0, 1]);
  }
});

test('traces that disagree widen the interval, within 0 and 100%', () => {
  expect(describeStatistic(STATISTICS.actual, outcomeOf(100, 0, 40))).toBe('20% (0 to 59.2%)');
});
