import { sum } from '../../engine/arrays';
import { linkCount } from '../../engine/mixes/links/linkGraph';
import {
  type MixScenario,
  type MixSettings,
  observedRoundsOf,
} from '../../engine/mixes/mixScenario';
import { CHAINS } from '../../engine/mixes/sampler/sampling';
import { roundCount, type Trace } from '../../engine/mixes/trace';
import type { JobControl } from '../job';
import type { PlannedStage } from '../plan';
import type { Pool } from '../pool/pool';
import { announce, asNoTime } from './foresee';

type Attack = MixSettings['attack'];

/** Rough costs on one core. One step of these can take seconds, so they cannot be rehearsed. */
const SECONDS_PER_LINK: Record<Attack, number> = {
  'black-box': 9e-7,
  'red-blue': 1e-8,
  sda: 1e-8,
  nsda: 2.5e-7,
  pmda: 4e-8,
  lsda: 3e-8,
};
/** A comparison runs each attack on the trace, and again on most of it. */
const RUNS_COMPARED = 1.8;

const SECONDS_PER_SIMULATED_MESSAGE = 2e-6;

const usesSampler = ({ prior, attack }: MixSettings) =>
  prior !== 'auto' && (attack === 'black-box' || attack === 'red-blue');

const linksSeen = (trace: Trace, rounds: number) =>
  linkCount(trace) * Math.min(1, rounds / roundCount(trace));

/** On one core, with the simulation if there is no trace. NaN for the sampler, which must be timed. */
export function secondsToScore({ settings, trace: imported }: MixScenario): number {
  if (usesSampler(settings)) return Number.NaN;
  const { attack, rounds, roundSize } = settings;
  if (!imported)
    return (
      rounds * roundSize * (SECONDS_PER_SIMULATED_MESSAGE + roundSize * SECONDS_PER_LINK[attack])
    );
  const { trace } = imported;
  return linksSeen(trace, observedRoundsOf(trace, settings)) * SECONDS_PER_LINK[attack];
}

interface Wanted {
  settings: MixSettings;
  observedRounds?: number;
  attack?: boolean;
  comparison?: boolean;
}

/** Tells the listener how long an attack, the comparison of all attacks, or both should take. */
export async function foreseeAttacks(
  pool: Pool,
  trace: Trace,
  { settings, observedRounds = observedRoundsOf(trace, settings), attack, comparison }: Wanted,
  control: JobControl,
): Promise<void> {
  const links = linksSeen(trace, observedRounds);
  const isSampled = (name: Attack) => usesSampler({ ...settings, attack: name });
  // Sampling keeps an even pace, which is forecast enough when nothing follows it.
  if (!comparison && isSampled(settings.attack)) return;
  const secondsOf = async (name: Attack) => {
    if (!isSampled(name)) return links * SECONDS_PER_LINK[name];
    const question = { settings: { ...settings, attack: name }, observedRounds };
    const chain = pool.run('attackTiming.chainSeconds', trace, question, {
      signal: control.signal,
    });
    return CHAINS * (await chain.catch(asNoTime));
  };
  const names = comparison ? (Object.keys(SECONDS_PER_LINK) as Attack[]) : [settings.attack];
  const each = await Promise.all(names.map(secondsOf));
  const own = each[names.indexOf(settings.attack)];
  const alone: PlannedStage = isSampled(settings.attack)
    ? { stage: 'sampling', seconds: own / Math.min(CHAINS, pool.size) }
    : { stage: 'inference', seconds: own, isUneven: true };
  // Each attack of a comparison stays on one worker.
  const seconds = RUNS_COMPARED * Math.max(sum(each) / pool.size, ...each);
  const all: PlannedStage = { stage: 'comparison', seconds, isUneven: true };
  announce([...(attack ? [alone] : []), ...(comparison ? [all] : [])], control);
}
