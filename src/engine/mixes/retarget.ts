import { Distribution } from '../analysis/distribution';
import { type Disclosure, successOf } from './disclosure';
import type { Trace } from './trace';

/**
 * The same result, scored for another Red receiver or for all (-1). Null where the attack must
 * run again: Red-Blue traces one receiver only, and chains are compared on the scored messages.
 */
export function retarget(trace: Trace, result: Disclosure, target: number): Disclosure | null {
  if (result.target === target) return result;
  if (result.attack === 'red-blue' || result.agreement) return null;
  const { outputs, guesses, posterior } = result;
  const entropies = new Distribution();
  let [scored, right, predicted] = [0, 0, 0];
  outputs.forEach((output, position) => {
    if (target >= 0 && trace.receiver[output] !== target) return;
    scored++;
    if (trace.truth && trace.sender[trace.truth[output]] === guesses[position]) right++;
    if (!posterior) return;
    predicted += posterior.probability[position];
    entropies.add(posterior.entropyBits[position], 1);
  });
  return {
    ...result,
    target,
    scored,
    predicted: posterior && scored > 0 ? predicted / scored : null,
    actual: trace.truth && scored > 0 ? successOf(right, scored) : null,
    posterior: posterior && { ...posterior, entropy: entropies.describe().box },
  };
}
