import { temporal } from 'zundo';
import { create } from 'zustand';
import { FIRST_SCENARIO, type Scenario } from '../../engine/scenario/scenario';
import type { Settings } from '../../engine/schemes/settings';

const UNDO_STEPS = 200;
/** Changes of one gesture that come faster than this are one step, as when a slider is dragged. */
const GESTURE_PAUSE_MS = 800;

/** The user's document. Everything else on the page is derived from it. */
export const useScenario = create<Scenario>()(
  temporal(() => FIRST_SCENARIO, { limit: UNDO_STEPS }),
);

let lastChange = { gesture: '', time: 0, result: FIRST_SCENARIO };

/** One undoable change. Quick changes that name the same `gesture` undo together. */
export function changeScenario(change: Partial<Scenario>, gesture = ''): void {
  const history = useScenario.temporal.getState();
  const time = performance.now();
  const continues =
    gesture !== '' &&
    gesture === lastChange.gesture &&
    time - lastChange.time < GESTURE_PAUSE_MS &&
    lastChange.result === useScenario.getState();
  if (continues) history.pause();
  useScenario.setState(change);
  history.resume();
  lastChange = { gesture, time, result: useScenario.getState() };
}

export function changeSettings(change: Partial<Settings>, gesture = ''): void {
  changeScenario({ settings: { ...useScenario.getState().settings, ...change } }, gesture);
}
