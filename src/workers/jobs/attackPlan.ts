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
/** The Vida attacks' costs are for this many iterations. Near-alike senders need up to 26 times as many. */
const USUAL_ITERATIONS = 12;
/** An attack that usually takes less is short even then, so its senders are not looked at. */
const SURELY_SHORT_SECONDS = 0.1;
/** A comparison runs each attack on the trace, and again on most of it. */
const RUNS_COMPARED = 1.8;

const SECONDS_PER_SIMULATED_MESSAGE = 2e-6;

const isVida = (attack: Attack) => attack === 'black-box' || attack === 'red-blue';

const usesSampler = ({ prior, attack }: MixSettings) => prior !== 'auto' && isVida(attack);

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
  const costOf = async (name: Attack): Promise<Omit<PlannedStage, 'stage'>> => {
    const question = { settings: { ...settings, attack: name }, observedRounds };
    const ask = (task: 'attackTiming.chainSeconds' | 'attackTiming.iterations') =>
      pool.run(task, trace, question, { signal: control.signal }).catch(asNoTime);
    if (isSampled(name)) return { seconds: CHAINS * (await ask('attackTiming.chainSeconds')) };
    const usual = links * SECONDS_PER_LINK[name];
    const mayBeLong = isVida(name) && usual >= SURELY_SHORT_SECONDS;
    const iterations = mayBeLong ? await ask('attackTiming.iterations') : 0;
    // Runs on near-alike senders keep an even pace, which soon corrects this figure.
    if (iterations > 0) return { seconds: (usual * iterations) / USUAL_ITERATIONS };
    return { seconds: usual, isUneven: true };
  };
  const names = comparison ? (Object.keys(SECONDS_PER_LINK) as Attack[]) : [settings.attack];
  const costs = await Promise.all(names.map(costOf));
  const each = costs.map(({ seconds }) => seconds);
  const own = costs[names.indexOf(settings.attack)];
  const alone: PlannedStage = isSampled(settings.attack)
    ? { stage: 'sampling', seconds: own.seconds / Math.min(CHAINS, pool.size) }
    : { stage: 'inference', ...own };
  // Each attack of a comparison stays on one worker.
  const seconds = RUNS_COMPARED * Math.max(sum(each) / pool.size, ...each);
  const all: PlannedStage = { stage: 'comparison', seconds, isUneven: true };
  announce([...(attack ? [alone] : []), ...(comparison ? [all] : [])], control);
}
