/** What every job reports, so that one line can show any job without knowing it. */
export interface JobProgress {
  /** Such as 'Finding routes' or 'Reading edges.csv'. */
  doing: string;
  /** The share of that which is done, from 0 to 1. */
  done: number;
  /** Given once, ahead of work that will take over `LONG_SECONDS`: its likely time on the clock. */
  likelySeconds?: number;
}

export const LONG_SECONDS = 10;
const JUDGE_AFTER = { ms: 1500, done: 0.01 };

/** At the pace since `startMs` by `performance.now()`. Null while it is too early to tell. */
export function secondsLeft(startMs: number, done: number): number | null {
  const ms = performance.now() - startMs;
  return ms > JUDGE_AFTER.ms && done > JUDGE_AFTER.done ? ((ms / 1000) * (1 - done)) / done : null;
}

/** The last argument of every job. An aborted job rejects with the signal's reason. */
export interface JobControl<Progress = JobProgress> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
