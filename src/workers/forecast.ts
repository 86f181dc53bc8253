import { formatSeconds } from '../engine/format';
import type { JobProgress } from './job';

/** Progress as a user hears of it. */
export interface TimedProgress extends Pick<JobProgress, 'doing' | 'done'> {
  /** An estimate, for a run that takes over 10 s in all. It leaves out stages that are not foreseen. */
  secondsLeft?: number;
}

const LONG_SECONDS = 10;
/** The share of a stage's time so far that is put down to setting up and compiling. */
const WARM_UP = 1 / 3;
/** A pace is trusted once it has been measured for this long. */
const MEASURED_SECONDS = 0.75;

interface Moment {
  seconds: number;
  done: number;
}

/** Tells how long any run has left, from the pace of the progress that it reports. */
export class Forecast {
  private readonly start: number;
  private stageStart = 0;
  /** When this stage advanced, after its warm-up. */
  private moments: Moment[] = [];
  private isLong = false;

  constructor(private readonly clock = () => performance.now() / 1000) {
    this.start = clock();
  }

  get secondsSoFar(): number {
    return this.clock() - this.start;
  }

  follow({ doing, done, expected }: JobProgress): TimedProgress {
    const now = { seconds: this.secondsSoFar, done };
    this.note(now);
    const secondsLeft = this.secondsLeft(now, expected);
    if (secondsLeft === undefined) return { doing, done };
    this.isLong ||= now.seconds + secondsLeft > LONG_SECONDS;
    return { doing, done, ...(this.isLong && secondsLeft > 0 && { secondsLeft }) };
  }

  private note(now: Moment): void {
    const last = this.moments.at(-1);
    if (!last || now.done === 0 || now.done < last.done) {
      this.stageStart = now.seconds;
      this.moments = [now];
    } else if (now.done > last.done) this.moments.push(now);
    const warm = this.stageStart + WARM_UP * (now.seconds - this.stageStart);
    while (this.moments.length > 1 && this.moments[0].seconds < warm) this.moments.shift();
  }

  private secondsLeft(now: Moment, expected: JobProgress['expected']): number | undefined {
    const [from] = this.moments;
    const measured = now.seconds - from.seconds;
    if (measured < MEASURED_SECONDS || now.done === from.done)
      return expected && expected.seconds * (1 - now.done) + expected.secondsAfter;
    const whole = measured / (now.done - from.done);
    // What follows is as much slower or faster than expected as this stage is.
    const after = expected?.seconds ? expected.secondsAfter / expected.seconds : 0;
    return whole * (1 - now.done + after);
  }
}

export function describeWait(secondsLeft: number): string {
  return `an estimated ${formatSeconds(secondsLeft)} left`;
}
