import { afterEach, expect, test, vi } from 'vitest';
import { generate, parseSpec } from '../src/engine/networks/generators';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import { visitObservations } from '../src/library/analyze';
import { controlOf } from '../src/library/options';
import { Forecast } from '../src/workers/forecast';
import { sideBySide } from '../src/workers/job';
import { analyze } from '../src/workers/jobs/analyze';
import { findAdversaries } from '../src/workers/jobs/chooseAdversaries';
import { measureExposure } from '../src/workers/jobs/inspect';
import { findWatchers } from '../src/workers/jobs/myNode';
import { measureWorth } from '../src/workers/jobs/nodeFigures';
import { measureOverall } from '../src/workers/jobs/overall';
import { linkTransactions, reportOnNode, suggestChannels } from '../src/workers/jobs/questions';
import { createLocalPool } from './support/localPool';

afterEach(() => vi.restoreAllMocks());

/** The reports of a stage that takes `seconds` in equal parts, as [time, progress]. */
const stage = (start, seconds, parts, more = {}) =>
  Array.from({ length: parts + 1 }, (_, part) => [
    start + (seconds * part) / parts,
    { doing: 'Working', done: part / parts, ...more },
  ]);

/** The report that brings a plan, from the seconds of each stage. */
const planned = (...stages) => [
  0,
  {
    doing: 'Starting',
    done: 0,
    plan: stages.flatMap(({ isUneven, ...times }) =>
      Object.entries(times).map(([stage, seconds]) => ({ stage, seconds, isUneven })),
    ),
  },
];
const named = (name, ...rest) => stage(...rest, { stage: name });

/** Each estimate, as [when it was given, when it says that the run will end]. */
function predictions(reports) {
  let now = 0;
  const forecast = new Forecast(() => now);
  return reports.flatMap(([time, progress]) => {
    now = time;
    const { secondsLeft } = forecast.follow(progress);
    return secondsLeft === undefined ? [] : [[time, time + secondsLeft]];
  });
}

test('steady work is foreseen after its first second', () => {
  const given = predictions(stage(0, 60, 600));
  expect(given[0][0]).toBeLessThan(1.5);
  for (const [, end] of given) expect(end).toBeCloseTo(60);
});

test('a run of well under 10 s says nothing', () => {
  expect(predictions([...stage(0, 4, 40), ...stage(4, 4, 40)])).toEqual([]);
  expect(
    predictions([planned({ analysis: 7 }), ...stage(0, 7, 70, { stage: 'analysis' })]),
  ).toEqual([]);
});

test('a run that may just pass 10 s says so', () => {
  expect(predictions([planned({ analysis: 9 })])).toEqual([[0, 9]]);
});

test('a later stage has its own pace, and counts the time before it', () => {
  const given = predictions([...stage(0, 7, 70), ...stage(7, 6, 60)]);
  expect(given[0][0]).toBeLessThan(8.5);
  for (const [, end] of given) expect(end).toBeCloseTo(13);
});

test('a slow first part is not taken for the pace', () => {
  const [first, , ...rest] = stage(1.5, 5, 100);
  expect(predictions([[0, first[1]], ...rest])).toEqual([]);
});

test('long parts that end together on several workers are not taken one by one', () => {
  const ends = Array.from({ length: 80 }, (_, part) => [
    3 * (1 + (part >> 3)) + (part % 8) / 100,
    { doing: 'Working', done: (part + 1) / 80 },
  ]);
  const [[, end]] = predictions([[0, { doing: 'Working', done: 0 }], ...ends]);
  expect(Math.abs(end / 30 - 1)).toBeLessThan(0.15);
});

test('a plan is given at once, and then corrected with what follows', () => {
  const given = predictions([
    planned({ routes: 20, analysis: 10 }),
    ...named('routes', 0, 40, 400),
  ]);
  expect(given[0]).toEqual([0, 30]);
  expect(given.at(-1)[1]).toBeCloseTo(60);
});

test('stages that are each short are announced together', () => {
  const given = predictions([
    planned({ routes: 4, analysis: 5, overall: 6 }),
    ...named('routes', 0, 4, 40),
    ...named('analysis', 4, 5, 50),
    ...named('overall', 9, 6, 60),
  ]);
  expect(given[0][0]).toBe(0);
  for (const [, end] of given) expect(end).toBeCloseTo(15);
});

const quickRoutes = [planned({ routes: 12, analysis: 300 }), ...named('routes', 0, 3, 30)];

test('a short stage that beats its plan does not shrink long work after it', () => {
  for (const [, end] of predictions(quickRoutes)) expect(Math.abs(end - 303)).toBeLessThan(10);
});

test('planned work is counted through a stage that is not, and until it has a pace of its own', () => {
  const given = predictions([
    ...quickRoutes,
    ...stage(3, 8, 40, { stage: 'analysis', isUnplanned: true }),
    ...named('analysis', 11, 400, 10),
  ]);
  const endsBetween = (from, to) =>
    given.filter(([time]) => time >= from && time < to).map(([, end]) => Math.round(end));
  expect(new Set(endsBetween(5, 12))).toEqual(new Set([302]));
  expect(endsBetween(11, 12)).toHaveLength(2);
  expect(new Set(endsBetween(90, 411))).toEqual(new Set([411]));
});

test('planned work is counted once', () => {
  const given = predictions([...quickRoutes, ...named('analysis', 3, 0.5, 5), ...stage(4, 0.5, 5)]);
  expect(given.at(-1)[0]).toBeLessThan(4);
});

test('a job’s own plan gives way to that of the whole run', () => {
  const [, { plan }] = planned({ routes: 2 });
  const given = predictions([
    planned({ routes: 2, channels: 50 }),
    ...stage(0, 2, 20, { stage: 'routes', plan }),
  ]);
  for (const [, end] of given) expect(end).toBeCloseTo(52);
});

test('the first runs of a batch correct the plan of all the others', () => {
  const runs = Array.from({ length: 100 }, (_, run) => [
    [0.2 * run, { stage: 'adversaries', doing: 'Choosing', done: 1 }],
    ...named('analysis', 0.2 * run, 0.2, 2),
  ]);
  const given = predictions([planned(...runs.map(() => ({ analysis: 0.02 }))), ...runs.flat()]);
  expect(given[0][0]).toBeLessThan(1);
  for (const [, end] of given) expect(end).toBeCloseTo(20, 0);
});

test('work that speeds up is not judged by its slow start', () => {
  const picks = Array.from({ length: 101 }, (_, pick) => [
    6 * Math.sqrt(pick / 100),
    { stage: 'adversaries', doing: 'Choosing', done: pick / 100 },
  ]);
  expect(predictions(picks)[0][1]).toBeGreaterThan(12);
  expect(predictions([planned({ adversaries: 6, isUneven: true }), ...picks])).toEqual([]);
});

test('a listing of every observation advances within a part', () => {
  let nowMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 1000));
  const shares = [];
  visitObservations(question, () => {}, { onProgress: ({ done }) => shares.push(done) });
  expect(shares[0]).toBe(0);
  expect(shares.length).toBeGreaterThan(5);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeGreaterThan(0.8);
});

test('a listing’s progress keeps step with the length of its text', () => {
  let nowMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 1000));
  const { topology } = generate(parseSpec('scale-free:300:2'), 1);
  const adversaries = topology.ids.filter((_, at) => at < 3 || at % 30 === 0);
  let listed = 0;
  const reports = [];
  visitObservations(
    { topology, settings: DEFAULT_SETTINGS, adversaries },
    (_, record) => (listed += JSON.stringify(record()).length),
    { onProgress: ({ done }) => reports.push({ done, listed }) },
  );
  const gaps = reports.map((report) => Math.abs(report.done - report.listed / listed));
  expect(Math.max(...gaps)).toBeLessThan(0.1);
});

test('the library warns once of a steady run, and again of a long stage after it', () => {
  let nowMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
  const [said, heard] = [[], []];
  const options = { onWarning: (text) => said.push(text), onProgress: (one) => heard.push(one) };
  for (const [time, progress] of [...stage(0, 16, 64), ...stage(16, 256, 256)]) {
    nowMs = 1000 * time;
    controlOf(options).onProgress(progress);
  }
  expect(said).toEqual([
    'This run has an estimated 15 s left.',
    'It now has an estimated 4 min left.',
  ]);
  expect(heard[32]).toEqual({ doing: 'Working', done: 0.5, secondsLeft: 8 });
});

test('work side by side never goes back', () => {
  const shares = [];
  const advance = sideBySide(2, (done) => shares.push(done));
  advance(1, 0.5);
  advance(1, 0.25);
  advance(0, 1);
  advance(1, 1);
  expect(shares).toEqual([0.25, 0.75, 1]);
});

test('a longer piece counts for more', () => {
  const shares = [];
  const advance = sideBySide([3, 1], (done) => shares.push(done));
  advance(1, 1);
  advance(0, 0.5);
  expect(shares).toEqual([0.25, 0.625]);
});

const { topology } = generate(parseSpec('balanced:60:4'), 1);
const question = { topology, settings: DEFAULT_SETTINGS, adversaries: topology.ids.slice(0, 3) };
const node = topology.ids[10];
const pooled = {
  topology,
  settings: { ...DEFAULT_SETTINGS, scheme: 'dandelion', placements: 100 },
  adversaries: { by: 'random', count: 5 },
};
const linked = { linked: 2, trials: 30, missed: 'unknown' };

test.each(
  Object.entries({
    greedy: (pool, control) =>
      analyze(pool, { ...question, adversaries: { by: 'greedy', count: 3 } }, control),
    pooled: (pool, control) => analyze(pool, pooled, control),
    overall: async (pool, control) =>
      measureOverall(pool, pooled, { ...(await analyze(pool, pooled)), placements: 2 }, control),
    node: (pool, control) => reportOnNode(pool, question, node, control),
    alone: (pool, control) => findWatchers(pool, { ...question, node }, control),
    suggestions: (pool, control) => suggestChannels(pool, question, { node, count: 2 }, control),
    linked: (pool, control) => linkTransactions(pool, question, linked, control),
  }),
)('every stage starts at 0 and advances: %s', async (_, job) => {
  const stages = new Map();
  await job(createLocalPool(1), {
    onProgress: ({ doing, done }) => stages.set(doing, [...(stages.get(doing) ?? []), done]),
  });
  const advancing = [...stages.values()].filter((shares) => shares.length > 1);
  expect(advancing).not.toEqual([]);
  for (const shares of advancing) {
    expect(shares[0]).toBe(0);
    expect(shares.at(-1)).toBeGreaterThan(0.5);
  }
});

test.each([
  ['Choosing adversaries', 'lightning', 'betweenness'],
  ['Choosing adversaries', 'lightning', 'greedy'],
  ['Checking the choice', 'diffusion', 'greedy'],
])('one long pass advances as it goes: %s, %s, %s', async (stage, scheme, by) => {
  let nowMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 1000));
  const asked = {
    topology,
    settings: { ...DEFAULT_SETTINGS, scheme },
    adversaries: { by, count: scheme === 'diffusion' ? 5 : 1 },
  };
  const shares = [];
  await findAdversaries(createLocalPool(1), asked, {
    onProgress: ({ doing, done }) => doing === stage && shares.push(done),
  });
  expect(shares[0]).toBe(0);
  expect(shares.filter((done) => done > 0 && done < 1).length).toBeGreaterThan(2);
});

test.each(['clover', 'dandelion++', 'lightning'])(
  'the two passes of the node table make one stage, which advances within each: %s',
  async (scheme) => {
    const pool = createLocalPool(1);
    const inspection = { ...question, settings: { ...DEFAULT_SETTINGS, scheme } };
    const exposure = await measureExposure(pool, inspection);
    let nowMs = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 1000));
    const shares = [];
    await measureWorth(pool, inspection, exposure, { onProgress: ({ done }) => shares.push(done) });
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.filter((done) => done > 0 && done < 0.5).length).toBeGreaterThan(2);
    expect(shares.filter((done) => done > 0.5).length).toBeGreaterThan(2);
  },
);
