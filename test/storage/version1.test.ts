import { expect, test } from 'vitest';
import { lessonFromJson, lessonToJson } from '../../src/engine/lessons/lessonFile';
import { unpackLink } from '../../src/engine/storage/link';
import { scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { sweepFromJson } from '../../src/engine/sweeps/sweepJson';
import { analyze } from '../../src/workers/jobs/analyze';
import { loadNetwork } from '../../src/workers/jobs/loadNetwork';
import { createLocalPool } from '../support/localPool';
import { line, run } from '../sweeps/support';
import { sampleJson } from './frozen';

/** A sample's `figures` are what the command line of release 0.1 printed for it. */
function expectFigures(result, figures) {
  const found = { ...result, meanBits: result.entropy?.mean };
  for (const [name, value] of Object.entries(figures))
    expect(found[name], name).toBeCloseTo(value, 6);
}

async function analysisOf(scenario) {
  const { topology } = await loadNetwork(null, scenario.network, scenario.settings.seed);
  return analyze(createLocalPool(), { ...scenario, topology });
}

test.each(sampleJson('short-scenarios-v1.json'))(
  'a scenario written with $name gives what release 0.1 gave, also once saved again',
  async ({ scenario: json, figures }) => {
    const scenario = scenarioFromJson(json);
    expectFigures(await analysisOf(scenario), figures);
    expect(scenarioFromJson(scenarioToJson(scenario))).toEqual(scenario);
  },
);

test('each step, case and solution of a lesson gives what release 0.1 gave', async () => {
  const { lesson: json, figures } = sampleJson('lesson-fees-v1.json');
  const lesson = lessonFromJson(json);
  const [first, second, third] = lesson.steps;
  const situations = [first, second, second.cases.get('back'), third];
  const scenarios = [...situations.map(({ scenario }) => scenario), third.challenge.solution];
  for (const [at, scenario] of scenarios.entries()) {
    expectFigures(await analysisOf(scenario), figures[at]);
  }
  expect(lessonFromJson(lessonToJson(lesson))).toEqual(lesson);
});

test.each(sampleJson('sweep-links-v1.json'))(
  'a link to a sweep of $name gives what release 0.1 gave',
  async ({ link, figures }) => {
    const outcomes = await run(await sweepFromJson(await unpackLink(link)));
    expect(outcomes).toHaveLength(figures.length);
    outcomes.forEach(({ analysis, learning, success }, at) => {
      expectFigures(analysis ?? learning ?? success, figures[at]);
    });
  },
);

test("a sweep finds its networks by their names, and the user's file where the release kept it", async () => {
  const file = line('abcd', 'line.csv');
  const find = async (key) => (key === 'file:m5x2k1-0/line.csv' ? file : undefined);
  const stored = sampleJson('sweep-v1.json');
  expect((await sweepFromJson(stored, find)).axis.values).toEqual([
    file,
    { kind: 'generated', spec: 'ring:9' },
    { kind: 'catalogue', name: 'ln-2018' },
    { kind: 'synthetic', name: 'synthetic-6000' },
  ]);
  const base = { ...stored.base, network: stored.axis.values[0] };
  const axis = { name: 'cost', values: ['auto', 'hops'] };
  expect(await sweepFromJson({ ...stored, base, axis }, find)).toMatchObject({
    scenario: { network: file },
    axis: { values: ['paper-or-weight', 'hops'] },
  });
});

test('whatever version 1 left out keeps the default that it had', () => {
  // The release wrote every setting into a sweep, and this one changes only the size of the mix.
  const { settings, mix } = sampleJson('sweep-v1.json').base;
  const network = { kind: 'teaching', name: 'towns' };
  const scenario = scenarioFromJson({ anonscope: 'scenario', version: 1, network });
  expect(scenario.settings).toMatchObject({ ...settings, cost: 'paper-or-weight' });
  const small = { users: 12, contacts: 2, roundSize: 4, rounds: 60, targetShare: 0.4 };
  expect(scenario.mix.settings).toMatchObject({ ...mix, ...small });
});
