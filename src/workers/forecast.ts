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

type Expected = NonNullable<JobProgress['expected']>;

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
  /** What an earlier stage expected this one to take, and what is expected to follow this one. */
  private foreseenSeconds = 0;
  private secondsAfter = 0;
  private isLong = false;

  constructor(private readonly clock = () => performance.now() / 1000) {
    this.start = clock();
  }

  get secondsSoFar(): number {
    return this.clock() - this.start;
  }

  follow(progress: JobProgress): TimedProgress {
    const { doing, done } = progress;
    const now = { seconds: this.secondsSoFar, done };
    const last = this.moments.at(-1);
    if (!last || done === 0 || done < last.done) this.beginStage(now, progress);
    else this.note(now, last);
    const secondsLeft = this.leftInStage(now, progress) + this.secondsAfter;
    this.isLong ||= secondsLeft > 0 && now.seconds + secondsLeft > LONG_SECONDS;
    return { doing, done, ...(this.isLong && secondsLeft > 0 && { secondsLeft }) };
  }

  private beginStage(now: Moment, { isInterlude }: JobProgress): void {
    this.stageStart = now.seconds;
    this.moments = [now];
    this.foreseenSeconds = isInterlude ? 0 : this.secondsAfter;
    if (!isInterlude) this.secondsAfter = 0;
  }

  private note(now: Moment, last: Moment): void {
    if (now.done > last.done) this.moments.push(now);
    const warm = this.stageStart + WARM_UP * (now.seconds - this.stageStart);
    while (this.moments.length > 1 && this.moments[0].seconds < warm) this.moments.shift();
  }

  /** Zero when nothing is known. Also brings `secondsAfter` up to date. */
  private leftInStage(now: Moment, { expected }: JobProgress): number {
    const [from] = this.moments;
    const measured = now.seconds - from.seconds;
    const isPaced = measured >= MEASURED_SECONDS && now.done > from.done;
    const whole = isPaced
      ? measured / (now.done - from.done)
      : (expected?.seconds ?? this.foreseenSeconds);
    if (expected) this.secondsAfter = correctedAfter(expected, whole);
    return whole * (1 - now.done);
  }
}

/**
 * What follows a stage is as much slower or faster than expected as the stage is. But a short stage
 * says little about far longer work, so it corrects no more than its own length of it.
 */
function correctedAfter({ seconds, secondsAfter }: Expected, actualSeconds: number): number {
  if (secondsAfter < seconds) return (secondsAfter * actualSeconds) / seconds;
  return secondsAfter - seconds + actualSeconds;
}

export function describeWait(secondsLeft: number): string {
  return `an estimated ${formatSeconds(secondsLeft)} left`;
}
