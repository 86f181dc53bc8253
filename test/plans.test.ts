import { afterEach, expect, test, vi } from 'vitest';
import { DEFAULT_MIX } from '../src/engine/mixes/mixScenario';
import { readTrace } from '../src/engine/mixes/traces/traceFiles';
import { createRandom, shuffle } from '../src/engine/random';
import { DEFAULT_SETTINGS } from '../src/engine/schemes/settings';
import * as library from '../src/index';
import { findFaults, markFiles, readLesson } from '../src/library/lessons';
import { Forecast } from '../src/workers/forecast';
import { foreseeAttacks } from '../src/workers/jobs/attackPlan';
import { analysisStep, preparingSteps, withSharedWork } from '../src/workers/jobs/steps';
import { createLocalPool } from './support/localPool';

vi.mock('#platform', async (original) => ({
  platform: { ...(await original()).platform, createPool: () => createLocalPool(1) },
}));

afterEach(() => vi.restoreAllMocks());

/** The stages that a call plans, and those that it then goes through. */
async function stagesOf(call) {
  const follow = vi.spyOn(Forecast.prototype, 'follow');
  await call();
  const reports = follow.mock.calls.map(([progress]) => progress);
  expect(new Set(follow.mock.contexts).size).toBe(1);
  const planAt = reports.findIndex(({ plan }) => plan);
  const worked = reports.filter(({ stage, done }) => stage && done < 1);
  expect(reports.indexOf(worked[0])).toBeGreaterThan(planAt);
  // Only diffusion has likelihoods to learn.
  const timed = reports[planAt].plan.filter(({ stage }) => stage !== 'learning');
  const names = (stages) =>
    stages.map(({ stage }) => stage).filter((one, at, all) => one !== all[at - 1]);
  return { planned: names(timed), worked: names(worked) };
}

const [peers, lightning] = await Promise.all(
  ['k-out:1200:8', 'balanced:1500:5'].map((spec) => library.generate(spec)),
);
const stem = { scheme: 'dandelion++', pf: 0.5, adversaries: 'random:5%', broadcast: 'unseen' };
const asFile = (json) => new Blob([JSON.stringify(json)]);
const lesson = asFile({
  anonscope: 'lesson',
  version: 2,
  title: 'Large',
  steps: [
    { title: 'A small network', text: 'Look.' },
    {
      title: 'A large one',
      text: 'Look again.',
      scenario: {
        network: { kind: 'generated', spec: 'balanced:1800:5' },
        adversaries: { by: 'degree', count: 5 },
      },
      questions: [{ text: 'How much is seen?', answer: 'intercepted', tolerance: '1%' }],
    },
  ],
});
const handIn = asFile({
  anonscope: 'hand-in',
  version: 1,
  lesson: 'Large',
  edition: 0,
  student: 's1',
  answers: [],
});

test.each(
  Object.entries({
    'placements and overall': () =>
      library.analyze(peers, { ...stem, placements: 2, overall: true }),
    greedy: () => library.analyze(peers, { ...stem, adversaries: 'greedy:2' }),
    betweenness: () => library.analyze(peers, { ...stem, adversaries: 'betweenness:9' }),
    Sybils: () => library.analyze(lightning, { sybils: 1, sybilLinks: 2, sybilTargets: 'greedy' }),
    node: () => library.node(lightning, { node: '700', alone: true, candidates: 1, amount: 2 }),
    nodes: () => library.nodes(lightning, { groupBy: 'degree', limit: 1, amount: 3 }),
    linked: () => library.linked(peers, { ...stem, trials: 20, linked: 3 }),
    compare: () => library.compare(peers, { ...stem, versus: { pf: 0.3 } }),
    check: () => library.check(lesson),
    grade: () => library.grade(lesson, handIn),
    'grade and then check, as the command does': async () => {
      const [read, options] = [await readLesson(lesson), {}];
      await markFiles(read, [handIn], options, { isCheckedNext: true });
      await findFaults(read, options);
    },
    'a figure of two panels': () =>
      library.sweep(null, { figure: 5, placements: 2, lead: 'intercepted' }),
    'a sweep of attacks': () =>
      library.sweep(null, { measure: 'disclosure', vary: 'rounds=4,8', users: 20, traces: 2 }),
    'attacks on a mix': () =>
      library.disclose(null, { users: 20, rounds: 9, prior: 1, compare: true }),
  }),
)('one plan comes before the work, and has every stage of it: %s', async (_, call) => {
  const { planned, worked } = await stagesOf(call);
  expect(planned).toEqual(worked);
});

test('an attack on senders who share most rounds is planned as long, before it starts', async () => {
  const plannedSeconds = async (users) => {
    // Every round has 40 senders, so only how often they meet differs.
    const random = createRandom(1, 'crowd');
    const people = Array.from({ length: users }, (_, person) => `P${person}`);
    const some = () => {
      shuffle(people, random);
      return people.slice(0, 40);
    };
    const rounds = Array.from({ length: 500 }, () => ({ senders: some(), receivers: some() }));
    const bytes = new TextEncoder().encode(JSON.stringify({ version: 1, rounds }));
    const trace = await readTrace({ name: 'crowd.json', bytes });
    const [onProgress, { settings }] = [vi.fn(), DEFAULT_MIX];
    await foreseeAttacks(createLocalPool(1), trace, { settings, attack: true }, { onProgress });
    return onProgress.mock.calls[0][0].plan[0].seconds;
  };
  expect(await plannedSeconds(60)).toBeGreaterThan(10);
  expect(await plannedSeconds(400)).toBeLessThan(2);
});

test('a batch plans its routes once, and little for a set that is like the one before', () => {
  const topology = { ids: Array(500) };
  const sets = [10, 12, 40].map((count) => ({ by: 'degree', count }));
  const steps = [...sets, ['a', 'b'], ['a', 'c']].flatMap((adversaries) => {
    const question = { topology, settings: DEFAULT_SETTINGS, adversaries };
    return [...preparingSteps(question), analysisStep(question)];
  });
  const planned = withSharedWork(steps).map(({ stage, units }) => units.pass ?? stage);
  expect(planned).toEqual(['routes', 1, 0.1, 1, 1, 0.1]);
});

test('being timed first leaves a result as it is', async () => {
  const options = { ...stem, adversaries: 'greedy:2' };
  const { overall, entropy, adversaries } = await library.analyze(peers, options);
  vi.spyOn(await import('../src/workers/jobs/foresee'), 'foresee').mockResolvedValue();
  const again = await library.generate('k-out:1200:8');
  expect(await library.analyze(again, options)).toMatchObject({ overall, entropy, adversaries });
});
