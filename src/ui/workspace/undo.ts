import { createStore } from 'zustand';
import { dismissNews } from '../kit/controls';

const UNDO_STEPS = 200;
/** Changes of one gesture that come faster than this are one step, as when a slider is dragged. */
const GESTURE_PAUSE_MS = 800;

export interface StepOptions {
  /** Quick changes that name the same gesture undo together. */
  gesture?: string;
  /** The longest pause within that gesture. */
  pauseMs?: number;
}

/** What the Undo and Redo buttons need. */
export type Undoable = Pick<ReturnType<typeof createUndoable>, 'reach' | 'undo' | 'redo'>;

/** A value with its undo. `restore` may carry parts of the present value over to an earlier one. */
export function createUndoable<Value>(first: Value, restore = (step: Value, _now: Value) => step) {
  const state = createStore<Value>(() => first);
  const reach = createStore(() => ({ canUndo: false, canRedo: false }));
  let past: Value[] = [];
  let future: Value[] = [];
  let last = { gesture: '', timeMs: 0 };

  function show(value: Value, gesture = ''): void {
    last = { gesture, timeMs: performance.now() };
    reach.setState({ canUndo: past.length > 0, canRedo: future.length > 0 });
    state.setState(value, true);
  }
  function step(from: Value[], to: Value[]): void {
    if (from.length === 0) return;
    dismissNews();
    to.push(state.getState());
    show(restore(from.pop() as Value, state.getState()));
  }
  return {
    state,
    reach,
    /** One undoable step. */
    set(value: Value, { gesture = '', pauseMs = GESTURE_PAUSE_MS }: StepOptions = {}): void {
      const isSameGesture = gesture !== '' && gesture === last.gesture;
      if (!isSameGesture || performance.now() - last.timeMs >= pauseMs) {
        past = [...past, state.getState()].slice(-UNDO_STEPS);
      }
      future = [];
      show(value, gesture);
    },
    /** Starts afresh, with nothing to undo. */
    reset(value: Value): void {
      [past, future] = [[], []];
      show(value);
    },
    undo: () => step(past, future),
    redo: () => step(future, past),
  };
}
