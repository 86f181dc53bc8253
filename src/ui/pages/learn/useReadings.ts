import { useMemo, useState } from 'react';
import type { Readings } from '../../../engine/lessons/claims';
import type { LessonStep } from '../../../engine/lessons/lesson';
import type { Measure } from '../../../engine/lessons/measures';
import type { Scenario } from '../../../engine/scenario/scenario';
import { type Instruments, takeReadings } from '../../../workers/jobs/lessonReadings';
import { loadCustom, loadNetwork, networkKey } from '../../../workers/jobs/loadNetwork';
import { useAnswer } from '../../panels/graph/useAnswer';
import { hostForPage } from '../../panels/network/host';
import { useNetwork } from '../../panels/network/networkStore';
import { recall } from '../../panels/network/recentNetworks';
import { pool } from '../../workspace/pool';
import { useScenario } from '../../workspace/scenarioStore';

export function instrumentsOfPage(signal?: AbortSignal): Instruments {
  const load = async ({ network, settings: { seed } }: Scenario) => {
    if (network.kind === 'custom') return loadCustom(network);
    return recall(networkKey(network, seed)) ?? loadNetwork(hostForPage, network, seed, { signal });
  };
  return { pool, load, signal };
}

/** Memoised measures of the scenario on the screen. Whoever shows stale ones must fade them. */
export function useReadings(step: LessonStep, measures: Measure[]) {
  const now = useScenario();
  // Waiting for the page's own copy of the network lets the workers use the routes they have.
  const isLoaded = useNetwork(({ loaded }) => loaded !== null);
  const { value, error } = useAnswer(
    useMemo(
      () =>
        isLoaded
          ? (signal: AbortSignal) => takeReadings(instrumentsOfPage(signal), step, now, measures)
          : null,
      [isLoaded, step, now, measures],
    ),
  );
  const [held, setHeld] = useState<Readings | null>(null);
  const readings = value ?? (error ? null : held);
  if (readings !== held) setHeld(readings);
  return { readings, isStale: !value && !error, error };
}
