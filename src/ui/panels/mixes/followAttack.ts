import { useEffect } from 'react';
import { messageOf } from '../../../engine/errors';
import { counted } from '../../../engine/format';
import type { Disclosure } from '../../../engine/mixes/disclosure';
import {
  ATTACK_PARAMETERS,
  type MixScenario,
  type MixSettings,
  observedRoundsOf,
  SIMULATION_PARAMETERS,
} from '../../../engine/mixes/mixScenario';
import { retarget } from '../../../engine/mixes/retarget';
import { roundCount, type Trace } from '../../../engine/mixes/trace';
import { disclose } from '../../../workers/jobs/disclose';
import { pool } from '../../workspace/pool';
import { useScenario } from '../../workspace/scenarioStore';
import { type AttackState, attackStore, checkpointRounds, NO_ATTACK } from './attackStore';
import { redOf } from './mixSettings';

type OnProgress = NonNullable<Parameters<typeof disclose>[3]>['onProgress'];

const QUIET_MS = 120;
/** Simulating fewer ends sooner than a new worker would start. */
const QUICK_MESSAGES = 50_000;
const STAGES = { inference: 'Inferring links', sampling: 'Sampling' };

let running = new AbortController();
let asked: MixScenario | null = null;
/** By rounds observed, for the trace and attack asked. Most serve any Red receiver. */
const results = new Map<number, Disclosure>();
let followers = 0;
let stopFollowing: () => void;

/** The attack on the scenario's mix. It runs only while some part of the page shows it. */
export function useAttack<Part>(select: (state: AttackState) => Part): Part {
  useEffect(() => {
    if (followers++ === 0) {
      stopFollowing = useScenario.subscribe(follow);
      follow();
    }
    return () => {
      // A piece that replaces another mounts straight after it, and keeps the run.
      queueMicrotask(() => {
        if (--followers > 0) return;
        stopFollowing();
        running.abort();
        asked = null;
        results.clear();
        attackStore.setState(NO_ATTACK);
      });
    };
  }, []);
  return attackStore(select);
}

export function cancelAttack(): void {
  const hasResult = attackStore.getState().status === 'retracing';
  stop({ status: 'cancelled', ...(!hasResult && { shown: null, isStale: true }) });
}

export function restartAttack(): void {
  start(useScenario.getState().mix);
}

function stop(change: Partial<AttackState>): void {
  running.abort();
  attackStore.setState(({ status, trace }) => ({
    trace: status === 'simulating' ? null : trace,
    progress: null,
    ...change,
  }));
}

function agreeOn(parameters: object, a: MixScenario, b: MixScenario): boolean {
  const names = Object.keys(parameters) as (keyof MixSettings)[];
  return names.every((name) => a.settings[name] === b.settings[name]);
}

function isSameTrace(a: MixScenario, b: MixScenario): boolean {
  if (a.trace || b.trace) return a.trace === b.trace;
  return a.settings.seed === b.settings.seed && agreeOn(SIMULATION_PARAMETERS, a, b);
}

function isSameAttack(a: MixScenario, b: MixScenario): boolean {
  return isSameTrace(a, b) && agreeOn(ATTACK_PARAMETERS, a, b);
}

function follow(): void {
  const { mix } = useScenario.getState();
  const isSameRound = asked?.settings.observedRounds === mix.settings.observedRounds;
  if (!(asked && isSameRound && isSameAttack(asked, mix))) start(mix);
}

function start(mix: MixScenario): void {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  const before = attackStore.getState();
  const keepsTrace = asked && before.status !== 'simulating' && isSameTrace(asked, mix);
  const trace = mix.trace?.trace ?? (keepsTrace ? before.trace : null);
  const checkpoints = asked && isSameAttack(asked, mix) ? before.checkpoints : new Map();
  const { target } = mix.settings;
  if (!asked || !isSameAttack({ ...asked, settings: { ...asked.settings, target } }, mix))
    results.clear();
  asked = mix;
  attackStore.setState({
    status: trace ? 'attacking' : 'simulating',
    trace: trace ?? before.trace,
    isStale: true,
    checkpoints,
    progress: null,
    error: null,
  });
  run(mix, trace, signal).catch((error) => {
    if (signal.aborted) return;
    stop({ status: 'failed', shown: null, isStale: true, error: messageOf(error) });
  });
}

async function run(mix: MixScenario, kept: Trace | null, signal: AbortSignal): Promise<void> {
  const update = (change: Partial<AttackState>) => {
    signal.throwIfAborted();
    attackStore.setState(change);
  };
  const progress = quietAtFirst(signal);
  const interrupt = mix.settings.rounds * mix.settings.roundSize > QUICK_MESSAGES;
  progress.report('Simulating traffic', 0);
  const trace =
    kept ?? (await pool.run('mixes.simulate', null, mix.settings, { signal, interrupt }));
  update({ status: 'attacking', trace });

  const red = redOf(trace, mix.settings);
  const settings = { ...mix.settings, target: trace.receiverIds[red] ?? '' };
  const observedRounds = observedRoundsOf(trace, settings);
  const provenance = provenanceOf(mix);
  const checkpoints = checkpointRounds(roundCount(trace));
  for (const rounds of results.keys()) {
    if (rounds !== observedRounds && !checkpoints.includes(rounds)) results.delete(rounds);
  }
  const attack = async (rounds: number, onProgress?: OnProgress) => {
    const known = results.get(rounds);
    const result =
      (known && retarget(trace, known, red)) ??
      (await disclose(pool, trace, settings, { signal, observedRounds: rounds, onProgress }));
    signal.throwIfAborted();
    results.set(rounds, result);
    return result;
  };
  progress.report(STAGES.inference, 0);
  const result = await attack(observedRounds, ({ stage, done, preview }) => {
    progress.report(STAGES[stage], done);
    if (!preview || progress.isQuiet()) return;
    const shown = { trace, result: preview, isProvisional: true, provenance };
    update({ shown, isStale: false });
  });
  update({
    status: 'retracing',
    shown: { trace, result, isProvisional: false, provenance },
    isStale: false,
    checkpoints: withCheckpoint(result),
  });

  const missing = checkpoints.filter(
    (rounds) => rounds < observedRounds && !attackStore.getState().checkpoints.has(rounds),
  );
  for (const [index, rounds] of missing.entries()) {
    progress.report(`Looking back to round ${rounds}`, index / missing.length);
    update({ checkpoints: withCheckpoint(await attack(rounds)) });
  }
  update({ status: 'done', progress: null });
  running.abort();
}

function quietAtFirst(signal: AbortSignal) {
  let isQuiet = true;
  let progress: AttackState['progress'] = null;
  const timer = setTimeout(() => {
    isQuiet = false;
    attackStore.setState({ progress });
  }, QUIET_MS);
  signal.addEventListener('abort', () => clearTimeout(timer));
  return {
    isQuiet: () => isQuiet,
    report(doing: string, done: number) {
      progress = { doing, done };
      if (!isQuiet) attackStore.setState({ progress });
    },
  };
}

function withCheckpoint({ observedRounds, predicted, actual, posterior }: Disclosure) {
  const checkpoint = { observedRounds, predicted, actual, entropy: posterior?.entropy ?? null };
  return new Map(attackStore.getState().checkpoints).set(observedRounds, checkpoint);
}

function provenanceOf({ settings, trace }: MixScenario): string {
  const source =
    trace?.name ??
    `a simulated ${settings.mix} mix with ${counted(settings.users, 'user')} and ` +
      `${counted(settings.roundSize, 'message')} a round`;
  return `${ATTACK_PARAMETERS.attack.choices[settings.attack]} on ${source}, seed ${settings.seed}.`;
}
