import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Action } from '../../src/ui/workspace/jobs/action';
import { isEqual, Query } from '../../src/ui/workspace/jobs/query';
import { Run } from '../../src/ui/workspace/jobs/run';
import { after } from '../../src/ui/workspace/jobs/useJob';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A job that ends when the test says so. `calls` has what each start was given. */
function heldJob() {
  const calls = [];
  const job = (input, control) =>
    new Promise((resolve, reject) => calls.push({ input, ...control, resolve, reject }));
  return { calls, job, work: (control) => job(null, control) };
}

const stateOf = (run) => run.state.getState();
const settle = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

test('a quick run shows no estimate, and a slow one makes only those that it shows', async () => {
  const { calls, work } = heldJob();
  const run = new Run(work);
  const started = run.start();
  const estimates = [1, 2, 3].map((value) => vi.fn(() => value));
  calls[0].showSoon(estimates[0]);
  calls[0].onProgress({ doing: 'Summing', done: 0.5 });
  await settle(50);
  expect(stateOf(run)).toEqual({ status: 'running' });
  calls[0].showSoon(estimates[1]);
  await settle(50);
  expect(stateOf(run)).toEqual({ status: 'running', value: 2 });
  expect(run.progress.getState()).toEqual({ doing: 'Summing', done: 0.5 });
  calls[0].showSoon(estimates[2]);
  calls[0].resolve(10);
  expect(await started).toBe(true);
  await settle(2000);
  expect(stateOf(run)).toEqual({ status: 'done', value: 10 });
  expect(estimates.map(({ mock }) => mock.calls.length)).toEqual([0, 1, 0]);
});

test('the first estimate comes at once after a long preparation', async () => {
  const { calls, work } = heldJob();
  const run = new Run(work);
  void run.start();
  await settle(5000);
  calls[0].onProgress({ doing: 'Finding routes', done: 0.9 });
  await settle(1);
  calls[0].onProgress({ doing: 'Finding routes', done: 1 });
  calls[0].showSoon(() => 'first');
  await settle(1);
  expect(stateOf(run).value).toBe('first');
});

test('a cancelled run keeps its partial result, ignores what comes late, and can run again', async () => {
  const { calls, work } = heldJob();
  const run = new Run(work);
  const started = run.start();
  calls[0].show('half');
  run.cancel();
  expect(calls[0].signal.aborted).toBe(true);
  calls[0].show('late');
  calls[0].resolve('later');
  expect(await started).toBe(false);
  expect(stateOf(run)).toEqual({ status: 'cancelled', value: 'half' });
  void run.start();
  expect(stateOf(run)).toEqual({ status: 'running' });
  calls[1].resolve('whole');
  await settle();
  expect(stateOf(run)).toEqual({ status: 'done', value: 'whole' });
});

test('a failure is reported, and stops the parts that are still queued', async () => {
  const { calls, work } = heldJob();
  const run = new Run(work);
  const started = run.start();
  const error = new Error('No memory');
  calls[0].reject(error);
  expect(await started).toBe(false);
  expect(stateOf(run)).toEqual({ status: 'failed', error });
  expect(calls[0].signal.aborted).toBe(true);
});

test('equal inputs share one run, which ends with the last that wants it', async () => {
  const { calls, job } = heldJob();
  const query = new Query(job);
  const asking = query.ask({ ids: ['a'] });
  expect(calls).toHaveLength(0);
  const [first, second] = [asking.want(), query.ask({ ids: ['a'] }).want()];
  expect(calls).toHaveLength(1);
  first();
  await settle();
  expect(calls[0].signal.aborted).toBe(false);
  second();
  const successor = query.ask({ ids: ['a'] }).want();
  await settle();
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([false]);
  successor();
  await settle();
  expect(calls[0].signal.aborted).toBe(true);
  query.ask({ ids: ['a'] }).want();
  expect(calls).toHaveLength(2);
});

test('a query remembers so many results, the most recently wanted', async () => {
  const query = new Query(async (input) => input * 2, 2);
  for (const input of [1, 2, 1, 3]) {
    const giveUp = query.ask(input).want();
    await settle();
    giveUp();
    await settle();
  }
  expect([1, 2, 3].map((input) => query.known(input))).toEqual([2, undefined, 6]);
});

test('a result that is come by in another way reaches those whose run failed', async () => {
  const query = new Query(() => Promise.reject(new Error('Not downloaded')));
  const { run, want } = query.ask('snapshot');
  want();
  await settle();
  expect(stateOf(run).status).toBe('failed');
  query.remember('snapshot', 'network');
  expect(stateOf(run)).toEqual({ status: 'done', value: 'network' });
});

test('an action replaces the one before, whose result is dropped', async () => {
  const { calls, work } = heldJob();
  const action = new Action();
  const results = [action.start(work), action.start(work)];
  calls[1].resolve('second');
  calls[0].resolve('first');
  expect(await Promise.all(results)).toEqual([false, true]);
  expect(stateOf(action.latest.getState()).value).toBe('second');
});

test('a job that builds on another waits for it, and gives up with it', () => {
  const statuses = ['waiting', 'running', 'done', 'cancelled', 'failed', 'idle'];
  const inputs = statuses.map((status) => after({ status, value: 4 }, Math.sqrt));
  expect(inputs).toEqual(['waiting', 'waiting', 2, null, null, null]);
});

test('inputs are compared by value, but columns by identity', () => {
  const column = new Int32Array([1]);
  expect(
    isEqual({ a: [1, { b: Number.NaN }], column }, { column, a: [1, { b: Number.NaN }] }),
  ).toBe(true);
  expect(isEqual({ column }, { column: column.slice() })).toBe(false);
  expect(isEqual({ a: 1 }, { a: 1, b: 2 })).toBe(false);
  expect(isEqual([1], [1, 2])).toBe(false);
});
