import { currentRoute, onRouteChange, showsScenario, type Tab } from '../workspace/route';

let last: Tab = 'explore';

function noteTab(): void {
  const { tab } = currentRoute();
  if (showsScenario(tab)) last = tab;
}

/** For as long as the page lasts. It can wait for Mixes to load, as only Explore comes before. */
export function followScenarioTabs(): void {
  noteTab();
  onRouteChange(noteTab);
}

/** Explore or Mixes, whichever was open last. */
export const lastScenarioTab = () => last;
