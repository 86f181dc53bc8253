import {
  type AttackComparison,
  attacksToCompare,
  compareEntries,
} from '../../engine/mixes/comparison';
import type { MixSettings } from '../../engine/mixes/mixScenario';
import type { Trace } from '../../engine/mixes/trace';
import { beginStage, type JobControl, sideBySide } from '../job';
import type { Pool } from '../pool/pool';
import type { StepProgress } from '../tasks/mixes';

/** Against a baseline's. */
const RELATIVE_TIME: Partial<Record<MixSettings['attack'], number>> = { 'black-box': 10 };

/** Every attack on the first so many rounds of one trace, side by side. */
export async function compareAttacks(
  pool: Pool,
  trace: Trace,
  { settings, observedRounds }: { settings: MixSettings; observedRounds: number },
  control: JobControl = {},
): Promise<AttackComparison> {
  const attacks = attacksToCompare(settings.target !== '');
  const times = attacks.map((attack) => RELATIVE_TIME[attack] ?? 1);
  const report = sideBySide(times, beginStage('Comparing attacks', control, 'comparison'));
  const outcomes = attacks.map(async (attack, index) => {
    const question = { settings: { ...settings, attack }, observedRounds };
    const outcome = await pool.run('mixes.enter', trace, question, {
      signal: control.signal,
      interrupt: true,
      onProgress: ({ done }: StepProgress) => report(index, done),
    });
    report(index, 1);
    return outcome;
  });
  return compareEntries(trace, { settings, observedRounds }, await Promise.all(outcomes));
}
