import type { JobControl } from '../../../workers/job';
import type * as steps from '../../../workers/jobs/steps';
import type { Step } from '../../../workers/plan';
import { pool } from '../pool';

/** For a job of several long stages: says first how long all will take. The code is fetched then. */
export async function foreseeSteps(choose: (all: typeof steps) => Step[], control: JobControl) {
  const [{ foresee }, all] = await Promise.all([
    import('../../../workers/jobs/foresee'),
    import('../../../workers/jobs/steps'),
  ]);
  await foresee(pool, choose(all), control);
}
