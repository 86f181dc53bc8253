/** Long work that can be paused. It yields the share that is done, and returns its result. */
export type Steps<Result> = Generator<number, Result, void>;

/** The same work, as the stretch of a larger job's progress between two shares. */
export function* between<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield from + (to - from) * step.value;
  }
}

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Work that ends sooner than this reports nothing. */
const REPORT_EVERY_MS = 200;

/** Hears the share of some work that is done. */
export type OnShare = (done: number) => void;

/** Passes on a share now and then, however often it is given one. */
export function paced(report: OnShare, everyMs = REPORT_EVERY_MS): OnShare {
  let dueMs = performance.now() + everyMs;
  return (done) => {
    if (performance.now() < dueMs || done >= 1) return;
    report(done);
    dueMs = performance.now() + everyMs;
  };
}

/** As `finish`, for long work that says now and then how far it is. */
export function finishReporting<Result>(steps: Steps<Result>, report: OnShare, everyMs?: number) {
  for (const note = paced(report, everyMs); ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    note(step.value);
  }
}

export type Advance<Result> = { done: number; slices: number } | { result: Result };

/** Short enough that a worker is soon free for the next click. */
const SLICE_MS = 30;

/** Each call does a little more of the work. Once it is over, every call gives the result. */
export function inSlices<Result>(steps: Steps<Result>): () => Advance<Result> {
  let finished: Advance<Result> | undefined;
  let slices = 0;
  return () => {
    const end = performance.now() + SLICE_MS;
    while (!finished) {
      const step = steps.next();
      if (step.done) finished = { result: step.value };
      else if (performance.now() > end) return { done: step.value, slices: ++slices };
    }
    return finished;
  };
}
