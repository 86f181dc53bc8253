import type { RankedObservation, Suspect } from '../../../engine/analysis/observations';
import { isSameObservation } from '../../../engine/model/observation';
import {
  findPosteriors,
  LISTED_OBSERVATIONS,
  listObservations,
} from '../../../workers/jobs/inspect';
import { after, Query } from '../jobs';
import { pool } from '../pool';
import { useScreen } from '../workspace';
import { type Inspecting, useInspection } from './analysis';

type Ranked = RankedObservation<string>;

const observationsQuery = new Query<Inspecting<{ search: string }>, Ranked[]>(
  ({ inspection, search }, { signal }) =>
    listObservations(
      pool,
      inspection,
      { limit: LISTED_OBSERVATIONS, search, folded: true },
      { signal },
    ),
);

/** What the adversary may see, likeliest first: all, or those with a node of that name. */
export function useObservations(search = '') {
  return useInspection(observationsQuery, { search });
}

/** The one that was chosen, or else the likeliest. Null when nothing is intercepted. */
export function useSelectedObservation() {
  const chosen = useScreen((screen) => screen.chosen);
  const list = useObservations();
  return after(list, (observations) => {
    if (chosen?.found && chosen.found.inspection === list.shown?.input.inspection) {
      return chosen.found.ranked;
    }
    const same = observations.find((one) => chosen && isSameObservation(one, chosen.observation));
    return same ?? observations.at(0) ?? null;
  });
}

export const posteriorQuery = new Query<Inspecting<{ observation: Ranked }>, Suspect<string>[]>(
  async ({ inspection, observation }, { signal }) =>
    (await findPosteriors(pool, inspection, [observation], { signal }))[0],
  1,
);

/** Keeps a query running on the selected observation. */
export function useAboutSelected<Value>(query: Query<Inspecting<{ observation: Ranked }>, Value>) {
  const observation = useSelectedObservation();
  const isAtHand = observation !== null && observation !== 'waiting';
  return useInspection(query, isAtHand ? { observation } : observation);
}

/** The suspects for the selected observation, likeliest first. */
export function usePosterior() {
  return useAboutSelected(posteriorQuery);
}
