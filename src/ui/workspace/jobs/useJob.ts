import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../../engine/errors';
import { Action } from './action';
import type { Query } from './query';
import type { Run, RunState } from './run';

/** How a job stands. It is 'waiting' for its input, and 'idle' when nothing is asked. */
export interface JobView<Value> extends Omit<RunState<Value>, 'status'> {
  status: RunState<Value>['status'] | 'waiting' | 'idle';
  /** Why it failed. */
  message?: string;
  run: Run<Value> | null;
}

/** A result with the input that it answers, so that it is never shown under another. */
export interface Answered<Input, Value> {
  input: Input;
  value: Value;
  isFinal: boolean;
}

export interface QueryView<Input, Value> extends JobView<Value> {
  /** The current result or, while `isStale`, the one before. Whoever shows that must fade it. */
  shown: Answered<Input, Value> | null;
  isStale: boolean;
}

/** What to ask: an input, 'waiting' while that is on its way, or null for nothing. */
export type Asked<Input> = Input | 'waiting' | null;

/** Keeps a query running on the input, which need not be memoised. */
export function useQuery<Input, Value>(
  query: Query<Input, Value>,
  input: Asked<NoInfer<Input>>,
): QueryView<Input, Value> {
  const asking = input === null || input === 'waiting' ? null : query.ask(input);
  useEffect(() => asking?.want(), [asking]);
  const job = useRun(asking?.run ?? null, input === 'waiting' ? 'waiting' : 'idle');
  const { status, value } = job;
  const current = useMemo(
    () =>
      asking && value !== undefined && !isOver(status)
        ? { input: asking.input, value, isFinal: status === 'done' }
        : null,
    [asking, status, value],
  );
  return { ...job, shown: useHeld(current, status), isStale: current === null };
}

/** The input for a job that builds on another's result: it waits for that, or gives up with it. */
export function after<Value, Input>(
  { status, value }: JobView<Value>,
  inputOf: (value: Value) => Asked<Input>,
): Asked<Input> {
  if (status === 'done') return inputOf(value as Value);
  return isOver(status) ? null : 'waiting';
}

/** Follows a shared action, or else one of the component's own, which ends with it. */
export function useAction<Value = void>(shared?: Action<Value>) {
  const [own] = useState(() => new Action<Value>());
  useEffect(() => own.clear, [own]);
  const { latest, start, clear } = shared ?? own;
  return { ...useRun(useStore(latest), 'idle'), start, clear };
}

/** The value or, while its job works on the next, the one before, so the page keeps its shape. */
export function useHeld<Value>(value: Value | null, status: JobView<unknown>['status']) {
  const [held, setHeld] = useState(value);
  const next = value ?? (isOver(status) ? null : held);
  if (next !== held) setHeld(() => next);
  return next;
}

/** Whether no result is to come. */
export function isOver(status: JobView<unknown>['status']): boolean {
  return status === 'failed' || status === 'cancelled' || status === 'idle';
}

const NO_RUN = { subscribe: () => () => undefined, getState: () => null };

function useRun<Value>(run: Run<Value> | null, without: 'waiting' | 'idle'): JobView<Value> {
  const { subscribe, getState } = run?.state ?? NO_RUN;
  const state = useSyncExternalStore<RunState<Value> | null>(subscribe, getState);
  const message = state?.status === 'failed' ? messageOf(state.error) : undefined;
  return { status: without, ...state, message, run };
}
