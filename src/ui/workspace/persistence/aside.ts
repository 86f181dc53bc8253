import type { Scenario } from '../../../engine/scenario/scenario';
import { useHistory } from '../history';
import { useScenario } from '../scenarioStore';

let aside: { scenario: Scenario; restore(): void } | null = null;

/** The visitor's own work, which is not what the page shows during a lesson. */
export function ownScenario(): Scenario {
  return aside?.scenario ?? useScenario.getState();
}

/** Lends the page to a lesson. Until the work is taken back, no change is saved over it. */
export function setWorkAside(): void {
  const scenario = useScenario.getState();
  const { pastStates, futureStates } = useScenario.temporal.getState();
  const results = useHistory.getState();
  const restore = () => {
    useScenario.setState(scenario, true);
    useScenario.temporal.setState({ pastStates, futureStates });
    useHistory.setState(results);
  };
  aside ??= { scenario, restore };
}

/** Shows the visitor's work again, with its undo steps and its earlier results. */
export function takeWorkBack(): void {
  aside?.restore();
  aside = null;
}
