import type { Readings } from '../../../engine/lessons/claims';
import type { LessonStep } from '../../../engine/lessons/lesson';
import type { Measure } from '../../../engine/lessons/measures';
import type { Scenario } from '../../../engine/scenario/scenario';
import { type Instruments, takeReadings } from '../../../workers/jobs/lessonReadings';
import { after, Query, useQuery } from '../../workspace/jobs';
import { pool } from '../../workspace/pool';
import { fetchNetwork, useNetwork } from '../../workspace/queries/network';
import { useScenario } from '../../workspace/workspace';

export function instrumentsOfPage(signal?: AbortSignal): Instruments {
  const load = ({ network, settings }: Scenario) =>
    fetchNetwork(network, settings.seed, { signal });
  return { pool, load, signal };
}

const readingsQuery = new Query<{ step: LessonStep; now: Scenario; measures: Measure[] }, Readings>(
  ({ step, now, measures }, { signal }) =>
    takeReadings(instrumentsOfPage(signal), step, now, measures),
);

/** Measures of a scenario, by default the one on the screen. Whoever shows stale ones must fade them. */
export function useReadings(step: LessonStep, measures: Measure[], of?: Scenario) {
  const now = useScenario((onScreen) => of ?? onScreen);
  // Waiting for the page's own copy of the network lets the workers use the routes they have.
  const input = after(useNetwork(), () => ({ step, now, measures }));
  const { shown, isStale, message } = useQuery(readingsQuery, input);
  return { readings: shown?.value ?? null, isStale: isStale && !message, error: message };
}
