import { useMemo } from 'react';
import type { BoxStatistics } from '../../../engine/analysis/distribution';
import { sum } from '../../../engine/arrays';
import { latestPer } from '../../../engine/memo';
import type { Disclosure } from '../../../engine/mixes/disclosure';
import {
  ATTACK_PARAMETERS,
  DEFAULT_MIX,
  type MixSettings,
  observedRoundsOf,
  SIMULATION_PARAMETERS,
} from '../../../engine/mixes/mixScenario';
import { retarget } from '../../../engine/mixes/results/scores';
import { roundCount, type Trace } from '../../../engine/mixes/trace';
import { attackProvenance, traceSourceOf } from '../../../report/results/disclosure';
import { foreseeAttacks } from '../../../workers/jobs/attackPlan';
import { disclose } from '../../../workers/jobs/disclose';
import { after, isEqual, type JobView, Query, useHeld, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { useScenario } from '../../workspace/workspace';
import { redOf } from './mixSettings';

/** All that an attack depends on and is described by. It is the key of its run, too. */
export interface AttackInput {
  trace: Trace;
  /** The trace's name, or how it was simulated. */
  source: string;
  settings: MixSettings;
  observedRounds: number;
}

export interface Shown {
  trace: Trace;
  result: Disclosure;
  isProvisional: boolean;
  /** What was attacked and how, for exported figures. */
  provenance: string;
}

/** The attack as it stood after so many rounds. */
export interface Checkpoint
  extends Pick<Disclosure, 'observedRounds' | 'scored' | 'predicted' | 'actual' | 'withoutTwins'> {
  entropy: BoxStatistics | null;
}

/** Simulating fewer ends sooner than a new worker would start. */
const QUICK_MESSAGES = 50_000;
const MOST_CHECKPOINTS = 7;

/** The settings with all but the named ones at their defaults, so that no other change reruns a job. */
function only(names: string[], settings: MixSettings): MixSettings {
  const kept = Object.entries(settings).filter(([name]) => names.includes(name));
  return { ...DEFAULT_MIX.settings, ...Object.fromEntries(kept) };
}

const simulationQuery = new Query<MixSettings, Trace>((settings, { signal }) => {
  const interrupt = settings.rounds * settings.roundSize > QUICK_MESSAGES;
  return pool.run('mixes.simulate', null, settings, { signal, interrupt });
});

/** The scenario's trace, imported or simulated. While `isStale` it is the one before. */
export function useTrace() {
  const { settings, trace: imported } = useScenario((scenario) => scenario.mix);
  const simulated = only(['seed', ...Object.keys(SIMULATION_PARAMETERS)], settings);
  const simulation = useQuery(simulationQuery, imported ? null : simulated);
  const job: JobView<Trace> = imported
    ? { status: 'done', value: imported.trace, run: null }
    : simulation;
  return { job, trace: useHeld(job.value ?? null, job.status), isStale: !job.value };
}

/** Results by rounds observed, for a trace's latest attack. Most serve any Red receiver. */
const resultsOf = latestPer<Trace, Map<number, Disclosure>>();

async function attack(input: AttackInput, options: Parameters<typeof disclose>[3]) {
  const { trace, settings, observedRounds } = input;
  const results = resultsOf(trace, { ...settings, target: '' }, () => new Map());
  const known = results.get(observedRounds);
  const result =
    (known && retarget(trace, known, redOf(trace, settings))) ??
    (await disclose(pool, trace, settings, { ...options, observedRounds }));
  const checkpoints = checkpointRounds(roundCount(trace));
  if (!checkpoints.includes(observedRounds)) {
    for (const rounds of results.keys()) if (!checkpoints.includes(rounds)) results.delete(rounds);
  }
  results.set(observedRounds, result);
  return result;
}

const attackQuery = new Query<AttackInput, Disclosure>(
  async (input, { signal, onProgress, showSoon }) => {
    let foreseen: Promise<void> | undefined;
    const foresee = () => {
      foreseen ??= foreseeAttacks(
        pool,
        input.trace,
        { ...input, attack: true },
        { signal, onProgress },
      )
        // The attack meets the same fault, and reports it.
        .catch(() => undefined);
      return foreseen;
    };
    // With a worker to spare, the forecast waits for the first picture instead of holding it up.
    if (pool.size === 1) await foresee();
    const result = await attack(input, {
      signal,
      onProgress({ preview, ...progress }) {
        onProgress(progress);
        if (preview) showSoon(() => preview);
        void foresee();
      },
    });
    await foreseen;
    return result;
  },
);

/** The attack on the scenario's mix. A stale result must be faded. */
export function useAttack() {
  const mix = useScenario((scenario) => scenario.mix);
  const input = after(useTrace().job, (trace) => ({
    trace,
    source: traceSourceOf(mix),
    settings: {
      ...only(Object.keys(ATTACK_PARAMETERS), mix.settings),
      target: trace.receiverIds[redOf(trace, mix.settings)] ?? '',
    },
    observedRounds: observedRoundsOf(trace, mix.settings),
  }));
  const job = useQuery(attackQuery, input);
  const shown = useMemo((): Shown | null => {
    if (!job.shown) return null;
    const { input, value: result, isFinal } = job.shown;
    const provenance = attackProvenance(input.source, input.settings);
    return { trace: input.trace, result, isProvisional: !isFinal, provenance };
  }, [job.shown]);
  return { job, shown, isStale: job.isStale };
}

/** Powers of two, and then the whole trace. */
export function checkpointRounds(rounds: number): number[] {
  const powers: number[] = [];
  for (let power = 1; power * 1.25 <= rounds; power *= 2) powers.push(power);
  return [...powers, rounds].slice(-MOST_CHECKPOINTS);
}

const lookBackQuery = new Query<AttackInput, Checkpoint[]>(async (input, control) => {
  const earlier = checkpointRounds(roundCount(input.trace)).filter(
    (rounds) => rounds < input.observedRounds,
  );
  const checkpoints: Checkpoint[] = [];
  for (const [index, observedRounds] of earlier.entries()) {
    const doing = `Looking back to round ${observedRounds}`;
    // An attack's time grows with its rounds, so the last one is about half of the work.
    const roundsBefore = sum(earlier.slice(0, index));
    const onProgress = ({ done }: { done: number }) =>
      control.onProgress({ doing, done: (roundsBefore + done * observedRounds) / sum(earlier) });
    onProgress({ done: 0 });
    const options = { signal: control.signal, onProgress, previews: false };
    const result = await attack({ ...input, observedRounds }, options);
    checkpoints.push(checkpointOf(result));
    control.showSoon(() => [...checkpoints]);
  }
  return checkpoints;
});

function checkpointOf(result: Disclosure): Checkpoint {
  const { observedRounds, scored, predicted, actual, withoutTwins, posterior } = result;
  return {
    observedRounds,
    scored,
    predicted,
    actual,
    withoutTwins,
    entropy: posterior?.entropy ?? null,
  };
}

/** Once the attack is done, the same attack on only the first so many rounds. */
export function useCheckpoints() {
  const { job: attacking } = useAttack();
  const { shown } = attacking;
  const job = useQuery(
    lookBackQuery,
    after(attacking, () => shown?.input ?? null),
  );
  // Those of another round of the same attack still hold, and keep the charts from blinking.
  const known = job.value && shown ? { input: shown.input, value: job.value } : job.shown;
  const isOfAttack = isEqual(
    { ...known?.input, observedRounds: 0 },
    { ...shown?.input, observedRounds: 0 },
  );
  const checkpoints = [
    ...(known && isOfAttack ? known.value : []),
    ...(shown?.isFinal ? [checkpointOf(shown.value)] : []),
  ];
  return { job, checkpoints };
}
