import {
  type AttackComparison,
  attacksToCompare,
  compareEntries,
} from '../../engine/mixes/comparison';
import type { MixSettings } from '../../engine/mixes/mixScenario';
import type { Trace } from '../../engine/mixes/trace';
import type { JobControl } from '../job';
import type { Pool } from '../pool/pool';

/** Every attack on the first so many rounds of one trace, side by side. */
export async function compareAttacks(
  pool: Pool,
  trace: Trace,
  { settings, observedRounds }: { settings: MixSettings; observedRounds: number },
  { signal, onProgress }: JobControl = {},
): Promise<AttackComparison> {
  const attacks = attacksToCompare(settings.target !== '');
  let finished = 0;
  const report = () =>
    onProgress?.({ doing: 'Comparing attacks', done: finished / attacks.length });
  report();
  const outcomes = attacks.map(async (attack) => {
    const question = { settings: { ...settings, attack }, observedRounds };
    const outcome = await pool.run('mixes.enter', trace, question, { signal, interrupt: true });
    finished++;
    report();
    return outcome;
  });
  return compareEntries(await Promise.all(outcomes), observedRounds);
}
