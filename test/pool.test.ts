import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { InputError } from '../src/engine/errors';
import { Pool } from '../src/workers/pool/pool';

const isAbort = (error) => error instanceof DOMException && error.name === 'AbortError';

/** Threads whose calls stay open until the test settles them. */
function manualPool(size) {
  const threads = [];
  const pool = new Pool(size, (die) => {
    const thread = { calls: [], listeners: [], die, ended: false };
    threads.push(thread);
    const call = (message) => new Promise((settle) => thread.calls.push({ ...message, settle }));
    const listen = (listener) => thread.listeners.push(listener);
    const terminate = () => Object.assign(thread, { ended: true });
    return { remote: { listen, call }, terminate };
  });
  const run = (input, options = {}, subject = null) =>
    pool.run('test.task', subject, input, options);
  return { pool, threads, run };
}

test('a subject is sent once to each worker, and again after its worker dies', async () => {
  const { threads, run } = manualPool(1);
  const subject = { large: true };
  const first = run(1, {}, subject);
  const second = run(2, {}, subject);
  await expect.poll(() => threads[0].calls).toHaveLength(1);
  threads[0].calls[0].settle({ value: 'one' });
  expect(await first).toBe('one');
  expect(threads[0].calls.map((call) => call.subject)).toEqual([subject, undefined]);
  threads[0].die('out of memory');
  await expect.poll(() => threads[1].calls).toMatchObject([{ input: 2, subject }]);
  threads[1].calls[0].settle({ value: 'two' });
  expect(await second).toBe('two');
});

test('work that kills two workers fails with the reason', async () => {
  const { threads, run } = manualPool(1);
  const result = run(1);
  threads[0].die('out of memory');
  threads[1].die('out of memory');
  await expect(result).rejects.toThrow(/stopped twice.*out of memory/);
});

test.each([false, true])('aborting drops queued calls, with interrupt %s', async (interrupt) => {
  const { threads, run } = manualPool(1);
  const stale = new AbortController();
  const results = [1, 2].map((input) =>
    run(input, { signal: stale.signal, interrupt }).catch(isAbort),
  );
  stale.abort();
  expect(await Promise.all(results)).toEqual([true, true]);
  expect(threads).toMatchObject([{ ended: interrupt, calls: [{ input: 1 }] }]);
});

test("a user's fault keeps its class, and closing ends every worker", async () => {
  const { pool, threads, run } = manualPool(2);
  const [bad, open] = [run(1), run(2)];
  threads[0].calls[0].settle({ message: 'No such node.', userFault: true });
  await expect(bad).rejects.toBeInstanceOf(InputError);
  pool.close();
  expect(await open.catch(isAbort)).toBe(true);
  expect(threads.map(({ ended }) => ended)).toEqual([true, true]);
});

test('a fault of the program gets one more try, on a new worker', async () => {
  const { threads, run } = manualPool(1);
  const result = run(1);
  const fault = { message: 'A chunk did not load', userFault: false };
  threads[0].calls[0].settle(fault);
  await expect.poll(() => threads.length).toBe(2);
  threads[1].calls[0].settle(fault);
  await expect(result).rejects.toThrow(fault.message);
  expect(threads.map(({ ended }) => ended)).toEqual([true, true]);
});

test('a worker that cannot be started fails the call', async () => {
  const pool = new Pool(1, () => {
    throw new Error('Workers are not allowed');
  });
  await expect(pool.run('test.task', null, 1)).rejects.toThrow('Workers are not allowed');
});

test('progress that arrives late is not taken for that of the next call', async () => {
  const { threads, run } = manualPool(1);
  const heard = [];
  const [first] = [1, 2].map((call) => run(call, { onProgress: (at) => heard.push([call, at]) }));
  threads[0].calls[0].settle({ value: 'one' });
  await first;
  const [{ listeners, calls }] = threads;
  listeners[0](calls[0].reportAs, 'late');
  listeners[0](calls[1].reportAs, 'timely');
  expect(heard).toEqual([[2, 'timely']]);
});

test('all calls of a job share one listener on its signal, and all are cancelled', async () => {
  const { run } = manualPool(4);
  const job = new AbortController();
  const calls = Array.from({ length: 20 }, (_, call) => run(call, { signal: job.signal }));
  expect(getEventListeners(job.signal, 'abort')).toHaveLength(1);
  job.abort();
  const outcomes = await Promise.allSettled(calls);
  expect(outcomes.filter(({ reason }) => isAbort(reason))).toHaveLength(20);
});

test('the pool is idle after a job, and not between its calls', async () => {
  const { pool, threads, run } = manualPool(1);
  const events = [];
  void run(1).then(() => run(2));
  const idle = pool.whenIdle().then(() => events.push('idle'));
  for (const call of [0, 1]) {
    await new Promise((resume) => setTimeout(resume, 5));
    threads[0].calls[call].settle({ value: call });
    events.push(call);
  }
  await idle;
  expect(events).toEqual([0, 1, 'idle']);
});
