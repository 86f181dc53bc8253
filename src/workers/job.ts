/** What every job reports, so that one line can show any job without knowing it. */
export interface JobProgress {
  /** Such as 'Finding routes' or 'Reading edges.csv'. */
  doing: string;
  /** The share of that which is done, from 0 to 1. */
  done: number;
}

/** The last argument of every job. An aborted job rejects with the signal's reason. */
export interface JobControl<Progress = JobProgress> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
