import { sum } from '../engine/arrays';
import type { PlannedStage, Stage } from './plan';

/** What every job reports, so that one line can show any job without knowing it. */
export interface JobProgress {
  /** Such as 'Finding routes' or 'Reading edges.csv'. */
  doing: string;
  /** The share of that which is done. Each stage starts at 0, and grows to 1 in step with time. */
  done: number;
  stage?: Stage;
  /** The likely times of the run's stages, this one included. */
  plan?: PlannedStage[];
  /** Set for a stage that no plan counts, though it has the name of one that is counted. */
  isUnplanned?: boolean;
}

/** The last argument of every job. An aborted job rejects with the signal's reason. */
export interface JobControl<Progress = JobProgress> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The part of an analysis that routes take, when they have to be found. */
export const ROUTES_SHARE = 0.7;

/** Reports that a stage has begun. Returns what reports the share of it that is done. */
export function beginStage(
  doing: string,
  { onProgress }: JobControl,
  stage?: Stage,
): (done: number) => void {
  const report = (done: number) => onProgress?.({ stage, doing, done });
  report(0);
  return report;
}

/**
 * For pieces of work that run side by side: takes each one's share, and reports the whole's.
 * `pieces` is their number or, if they are unequal, the relative time of each.
 */
export function sideBySide(pieces: number | number[], report: (done: number) => void) {
  const sizes: number[] = typeof pieces === 'number' ? Array(pieces).fill(1) : pieces;
  const whole = sum(sizes);
  const shares = new Float64Array(sizes.length);
  let total = 0;
  return (index: number, done: number) => {
    if (done <= shares[index]) return;
    total += (done - shares[index]) * sizes[index];
    shares[index] = done;
    report(Math.min(1, total / whole));
  };
}
