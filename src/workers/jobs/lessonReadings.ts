import { type Claim, holds, measuresIn, type Readings } from '../../engine/lessons/claims';
import type { LessonStep, Situation } from '../../engine/lessons/lesson';
import {
  isResult,
  type Measure,
  pairsOnlyIn,
  type ResultName,
  settingsByName,
} from '../../engine/lessons/measures';
import { observedRoundsOf } from '../../engine/mixes/mixScenario';
import { isSameObservation } from '../../engine/model/observation';
import { originOf } from '../../engine/scenario/pooling';
import type { Scenario } from '../../engine/scenario/scenario';
import type { Pool } from '../pool/pool';
import { analyze } from './analyze';
import { disclose } from './disclose';
import { findPosteriors, LISTED_OBSERVATIONS, listObservations, measureExposure } from './inspect';
import type { LoadedNetwork } from './loadNetwork';
import { measureOverall } from './overall';
import { growNetwork } from './sybils';

export interface Instruments {
  pool: Pool;
  load(scenario: Scenario): Promise<LoadedNetwork>;
  signal?: AbortSignal;
}

/** Where readings hold the margin of a measure that was simulated. */
export const marginKey = ({ text }: Measure) => `±${text}`;

/** Takes measures of a step, with `now` in place of its scenario. Its cases stay as they are. */
export async function takeReadings(
  instruments: Instruments,
  step: LessonStep,
  now: Scenario,
  measures: Measure[],
): Promise<Readings> {
  const gauges = new Map<string | null, ReturnType<typeof gaugeOf>>([
    [null, gaugeOf(instruments, { scenario: now, observation: step.observation }, step.scenario)],
  ]);
  for (const [name, situation] of step.cases) {
    gauges.set(name, gaugeOf(instruments, situation, step.scenario));
  }
  const readings: Readings = new Map();
  for (const measure of measures) {
    const gauge = gauges.get(measure.caseName);
    const [value, margin] = [await gauge?.read(measure), await gauge?.marginOf(measure)];
    readings.set(measure.text, typeof value === 'number' ? value : Number.NaN);
    if (margin !== undefined) readings.set(marginKey(measure), margin);
  }
  return readings;
}

/** Whether each claim holds, with `now` in place of the step's scenario. */
export async function judge(
  instruments: Instruments,
  step: LessonStep,
  now: Scenario,
  claimants: { claim: Claim }[],
): Promise<boolean[]> {
  const measures = claimants.flatMap(({ claim }) => measuresIn(claim));
  const readings = await takeReadings(instruments, step, now, measures);
  return claimants.map(({ claim }) => holds(claim, readings));
}

export async function topologyOf({ pool, load, signal }: Instruments, scenario: Scenario) {
  return growNetwork(pool, (await load(scenario)).topology, scenario, { signal });
}

function once<Value>(compute: () => Promise<Value>): () => Promise<Value> {
  let result: Promise<Value> | undefined;
  return () => {
    result ??= compute();
    return result;
  };
}

/** Computes only what is asked for, and each thing once. */
function gaugeOf(instruments: Instruments, situation: Situation, start: Scenario) {
  const { pool, signal } = instruments;
  const { scenario, observation } = situation;
  const { settings, adversaries, mix } = scenario;
  const control = { signal };
  const topology = once(() => topologyOf(instruments, scenario));
  const startTopology = once(() => topologyOf(instruments, start));
  const origin = originOf(scenario);
  const question = async () => ({ topology: await topology(), settings, adversaries, origin });
  const analysis = once(async () => analyze(pool, await question(), control));
  const inspection = async () => ({
    topology: await topology(),
    settings,
    adversaries: (await analysis()).adversaries,
  });
  const observed = once(async () => {
    const listed = await listObservations(
      pool,
      await inspection(),
      { limit: LISTED_OBSERVATIONS },
      control,
    );
    return listed.find((other) => !observation || isSameObservation(other, observation));
  });
  const suspects = once(async () => {
    const seen = await observed();
    return seen && (await findPosteriors(pool, await inspection(), [seen], control))[0];
  });
  const overall = once(async () =>
    measureOverall(pool, await question(), await analysis(), control),
  );
  const exposure = once(async () => measureExposure(pool, await inspection(), control));
  const rowOf = async (id: string) => (await topology()).ids.indexOf(id);
  const disclosure = once(async () => {
    const trace =
      mix.trace?.trace ?? (await pool.run('mixes.simulate', null, mix.settings, control));
    const observedRounds = observedRoundsOf(trace, mix.settings);
    return disclose(pool, trace, mix.settings, { signal, observedRounds });
  });

  const results: Record<ResultName, (node: string) => Promise<number | null | undefined>> = {
    nodes: async () => (await analysis()).nodes,
    honest: async () => (await analysis()).honest,
    adversaries: async () => (await analysis()).adversaries.length,
    adversaryShare: () => analysis().then(({ honest, nodes }) => 1 - honest / nodes),
    intercepted: async () => (await analysis()).intercepted,
    identified: async () => (await analysis()).identified,
    bestGuess: async () => (await analysis()).bestGuess,
    blindGuess: async () => 1 / (await analysis()).honest,
    entropy: async () => (await analysis()).entropy?.median,
    highestEntropy: async () => (await analysis()).entropy?.max,
    ceiling: async () => (await analysis()).ceilingBits,
    'overall.bestGuess': async () => (await overall())?.bestGuess,
    'overall.entropy': async () => (await overall())?.entropyBits,
    suspects: async () => (await observed())?.suspects,
    bits: async () => (await observed())?.entropy,
    minBits: () => suspects().then((listed) => listed && Math.log2(1 / listed[0].probability)),
    degree: async () =>
      ((await observed())?.entropy ?? Number.NaN) / (await analysis()).ceilingBits,
    effectiveSuspects: () => observed().then((seen) => seen && 2 ** seen.entropy),
    async posterior(id) {
      const listed = (await rowOf(id)) < 0 ? undefined : await suspects();
      return listed && (listed.find(({ node }) => node === id)?.probability ?? 0);
    },
    seen: async (id) => (await exposure()).intercepted[await rowOf(id)],
    named: async (id) => (await exposure()).named[await rowOf(id)],
    addedEdges: async () => pairsOnlyIn(await topology(), await startTopology()),
    removedEdges: async () => pairsOnlyIn(await startTopology(), await topology()),
    async removedAdversaries() {
      const before = await analyze(
        pool,
        {
          settings: start.settings,
          adversaries: start.adversaries,
          topology: await startTopology(),
        },
        control,
      );
      const now = (await analysis()).adversaries;
      return before.adversaries.filter((id) => !now.includes(id)).length;
    },
    'mix.right': async () => (await disclosure()).actual?.share,
    'mix.predicted': async () => (await disclosure()).predicted,
    'mix.predictedWithoutTwins': async () => (await disclosure()).withoutTwins.predicted,
    'mix.entropy': async () => (await disclosure()).posterior?.entropy?.median,
  };
  return {
    read: ({ name, node }: Measure) =>
      isResult(name) ? results[name](node ?? '') : settingsByName(scenario).get(name),
    async marginOf({ name }: Measure) {
      const margins = name.startsWith('overall.') ? (await overall())?.margins : undefined;
      return name === 'overall.entropy' ? margins?.entropyBits : margins?.bestGuess;
    },
  };
}
