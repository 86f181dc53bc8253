import { sum } from '../../engine/arrays';
import type { Finished } from '../../engine/mixes/attack';
import type { Disclosure } from '../../engine/mixes/disclosure';
import { linkCount } from '../../engine/mixes/links/linkGraph';
import type { MixSettings } from '../../engine/mixes/mixScenario';
import { CHAINS } from '../../engine/mixes/sampler/sampling';
import type { Trace } from '../../engine/mixes/trace';
import type { JobControl, JobProgress } from '../job';
import type { Pool } from '../pool/pool';
import type { StepProgress } from '../tasks/mixes';

export interface DiscloseProgress extends JobProgress {
  stage: 'inference' | 'sampling';
  /** A new provisional result, in some updates. A large trace's first has guesses only. */
  preview: Disclosure | null;
}

interface DiscloseOptions extends JobControl<DiscloseProgress> {
  /** Hide everything after so many rounds. */
  observedRounds?: number;
  /** Add every link probability and profile. */
  marginals?: boolean;
  /** False for a listener that shows only how much is done. */
  previews?: boolean;
}

/** Below this, a replaced run ends sooner than a new worker would start. */
const QUICK_LINKS = 20_000;

/** One attack on a trace. Rejects with an AbortError when replaced. */
export async function disclose(
  pool: Pool,
  trace: Trace,
  settings: MixSettings,
  options: DiscloseOptions = {},
): Promise<Finished> {
  const { signal, onProgress, observedRounds, marginals = false } = options;
  const previews = options.previews ?? onProgress !== undefined;
  const request = { settings, observedRounds, marginals, previews };
  const interrupt = settings.prior !== 'auto' || linkCount(trace) > QUICK_LINKS;
  const result = await pool.run('mixes.open', trace, request, {
    signal,
    interrupt,
    onProgress: (step: StepProgress) =>
      onProgress?.({ stage: 'inference', doing: 'Inferring contacts', ...step }),
  });
  if (result) return result;

  const done = new Float64Array(CHAINS);
  const sample = async (index: number) => {
    const input = { ...request, index, previews: previews && index === 0 };
    const draws = await pool.run('mixes.chain', trace, input, {
      signal,
      interrupt,
      onProgress: (step: StepProgress) => {
        done[index] = step.done;
        onProgress?.({
          stage: 'sampling',
          doing: 'Sampling',
          done: sum(done) / CHAINS,
          preview: step.preview,
        });
      },
    });
    done[index] = 1;
    return draws;
  };
  const chains = await Promise.all(Array.from(done, (_, index) => sample(index)));
  return pool.run('mixes.close', trace, { ...request, chains }, { signal, interrupt });
}
