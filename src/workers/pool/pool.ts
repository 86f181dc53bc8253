import { proxy } from 'comlink';
import { InputError, messageOf } from '../../engine/errors';
import type { Call, ProgressListener, Reply, TaskName, TaskOf } from './endpoint';
import { nextTask } from './nextTask';

export interface Thread {
  remote: {
    listen(listener: ReturnType<typeof proxy<ProgressListener>>): unknown;
    call(call: Call): Promise<Reply>;
  };
  terminate(): unknown;
}

export type Spawn = (onDeath: (reason: string) => void) => Thread;

export interface RunOptions<Progress = never> {
  /** Aborting rejects at once. A call that has started is left to finish, unless `interrupt`. */
  signal?: AbortSignal;
  /** For a long call: aborting ends its worker, and with it whatever that worker had cached. */
  interrupt?: boolean;
  /** Run on this worker, for a task that keeps state between calls. */
  worker?: number;
  /** Run on one of the first so many workers. */
  workerLimit?: number;
  onProgress?: (progress: Progress) => void;
}

type Arguments<Name extends TaskName> = Parameters<TaskOf<Name>>;
type ProgressOf<Name extends TaskName> = Arguments<Name>[2] extends (progress: infer P) => void
  ? P
  : never;
export type ResultOf<Name extends TaskName> = Awaited<ReturnType<TaskOf<Name>>>;

interface PendingCall extends RunOptions {
  id: number;
  task: TaskName;
  subject: object | null;
  input: unknown;
  retried: boolean;
  resolve(value: never): void;
  reject(error: unknown): void;
}

interface Slot {
  thread: Thread | null;
  pending: PendingCall | null;
  /** The subjects that the thread holds, most recently used first. */
  held: number[];
}

const SUBJECTS_HELD = 2;

/** Runs tasks on workers that start when first needed and are replaced when they die. */
export class Pool {
  private readonly slots: Slot[];
  private readonly subjectIds = new WeakMap<object, number>();
  private lastSubjectId = 0;
  private readonly watched = new WeakSet<AbortSignal>();
  private lastCallId = 0;
  private queue: PendingCall[] = [];
  private readonly awaitingIdle: (() => void)[] = [];

  constructor(
    readonly size: number,
    private readonly spawn: Spawn,
  ) {
    this.slots = Array.from({ length: size }, () => ({ thread: null, pending: null, held: [] }));
  }

  /** Resolves once no call is under way. The gap between two calls of one job does not count. */
  async whenIdle(): Promise<void> {
    await nextTask();
    while (this.slots.some(({ pending }) => pending)) {
      await new Promise<void>((resume) => this.awaitingIdle.push(resume));
      await nextTask();
    }
  }

  run<Name extends TaskName>(
    task: Name,
    subject: Arguments<Name>[0] & (object | null),
    input: Arguments<Name>[1],
    options: RunOptions<ProgressOf<Name>> = {},
  ): Promise<ResultOf<Name>> {
    const { signal } = options;
    if (signal?.aborted) return Promise.reject(signal.reason);
    if (signal) this.watch(signal);
    return new Promise<ResultOf<Name>>((resolve, reject) => {
      const pending: PendingCall = {
        ...options,
        id: ++this.lastCallId,
        task,
        subject,
        input,
        retried: false,
        resolve,
        reject,
      };
      this.queue.push(pending);
      this.dispatch();
    });
  }

  /**
   * Calls `start` for 0 to count − 1, a few at a time, and hands the results to `take` in that
   * order, so that sums come out the same with any number of workers.
   */
  async inOrder<T>(
    count: number,
    start: (index: number) => Promise<T>,
    take: (result: T, index: number) => void,
  ): Promise<void> {
    const started: Promise<T>[] = [];
    for (let index = 0; index < count; index++) {
      while (started.length < 3 * this.size && index + started.length < count) {
        const result = start(index + started.length);
        // Its failure is raised in its turn, or is moot because an earlier one failed.
        result.catch(() => undefined);
        started.push(result);
      }
      take(await (started.shift() as Promise<T>), index);
    }
  }

  /** Ends every worker and fails what is unfinished. Later calls start new workers. */
  close(): void {
    const unfinished = [...this.queue, ...this.slots.map((slot) => this.retire(slot))];
    this.queue = [];
    for (const pending of unfinished) pending?.reject(new DOMException('Cancelled', 'AbortError'));
    this.dispatch();
  }

  /** One listener serves all the calls of a job. Node warns of a leak where a signal has over ten. */
  private watch(signal: AbortSignal): void {
    if (!this.watched.has(signal)) signal.addEventListener('abort', () => this.abort(signal));
    this.watched.add(signal);
  }

  private abort(signal: AbortSignal): void {
    const running = this.slots.filter(({ pending }) => pending?.signal === signal);
    for (const pending of [...running.map((slot) => slot.pending), ...this.queue])
      if (pending?.signal === signal) pending.reject(signal.reason);
    this.queue = this.queue.filter((queued) => queued.signal !== signal);
    for (const slot of running) if (slot.pending?.interrupt) this.retire(slot);
    this.dispatch();
  }

  private dispatch(): void {
    this.slots.forEach((slot, index) => {
      if (slot.pending) return;
      const next = this.queue.findIndex(
        ({ worker = index, workerLimit = this.size, signal }) =>
          worker === index && index < workerLimit && !signal?.aborted,
      );
      if (next >= 0) void this.execute(slot, this.queue.splice(next, 1)[0]);
    });
    if (this.slots.some(({ pending }) => pending)) return;
    for (const resume of this.awaitingIdle.splice(0)) resume();
  }

  private async execute(slot: Slot, pending: PendingCall): Promise<void> {
    slot.pending = pending;
    const call = this.send(slot, pending);
    const { thread } = slot;
    const reply = await call.catch(
      (error): Reply => ({ message: messageOf(error), userFault: false }),
    );
    if (slot.thread !== thread || slot.pending !== pending) return;
    // Such a worker may stay broken: a browser never fetches a failed chunk of code again.
    if ('message' in reply && !reply.userFault) return this.recover(slot, reply.message);
    slot.pending = null;
    if ('value' in reply) pending.resolve(reply.value as never);
    else pending.reject(new InputError(reply.message));
    this.dispatch();
  }

  private async send(slot: Slot, pending: PendingCall): Promise<Reply> {
    slot.thread ??= this.startThread(slot);
    const { remote } = slot.thread;
    const call = this.callFor(slot, pending);
    // Copying a large subject takes a while, so each copy gets a task of its own.
    if (call.subject) await nextTask();
    return remote.call(call);
  }

  private callFor(slot: Slot, { id, task, subject, input, onProgress }: PendingCall): Call {
    const call = { task, input, reportAs: onProgress && id };
    if (subject === null) return { ...call, subjectId: null, hold: slot.held };
    const subjectId = this.subjectIds.get(subject) ?? ++this.lastSubjectId;
    this.subjectIds.set(subject, subjectId);
    const isHeld = slot.held.includes(subjectId);
    slot.held = [...new Set([subjectId, ...slot.held])].slice(0, SUBJECTS_HELD);
    return { ...call, subjectId, subject: isHeld ? undefined : subject, hold: slot.held };
  }

  private startThread(slot: Slot): Thread {
    const thread = this.spawn((reason) => {
      if (slot.thread !== thread) return;
      this.recover(slot, `A worker stopped twice on the same work: ${reason}`);
    });
    // Progress has a channel of its own, and so can arrive after its call is over.
    const listener: ProgressListener = (id, progress) => {
      const { pending } = slot;
      if (pending?.id === id && !pending.signal?.aborted) pending.onProgress?.(progress as never);
    };
    thread.remote.listen(proxy(listener));
    return thread;
  }

  /** The call in flight gets one more try on a new worker, and then fails with the message. */
  private recover(slot: Slot, message: string): void {
    const pending = this.retire(slot);
    if (pending?.retried) pending.reject(new Error(message));
    else if (pending && !pending.signal?.aborted)
      this.queue.unshift(Object.assign(pending, { retried: true }));
    this.dispatch();
  }

  private retire(slot: Slot): PendingCall | null {
    const { thread, pending } = slot;
    Object.assign(slot, { thread: null, pending: null, held: [] });
    thread?.terminate();
    return pending;
  }
}
