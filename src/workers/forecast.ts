import { sum } from '../engine/arrays';
import { formatSeconds } from '../engine/format';
import type { JobProgress } from './job';
import { Pace } from './pace';
import type { PlannedStage, Stage } from './plan';

/** Progress as a user hears of it. */
export interface TimedProgress extends Pick<JobProgress, 'doing' | 'done'> {
  /** An estimate for the whole run, where that may take over 10 s. */
  secondsLeft?: number;
}

const LONG_SECONDS = 10;
/** A run counts as long if it would be so with this many times the estimate left. */
const MARGIN = 1.3;
/** A pace is trusted once it has been measured for this long. */
const MEASURED_SECONDS = 0.75;

interface Times {
  planned: number;
  actual: number;
}

const NO_TIMES: Times = { planned: 0, actual: 0 };

const plus = (a: Times, b: Times) => ({
  planned: a.planned + b.planned,
  actual: a.actual + b.actual,
});

/** Tells how long any run has left, from its plan and from the pace of its progress. */
export class Forecast {
  private readonly start: number;
  /** The planned stages that have not begun. A run keeps its first plan, which is the widest. */
  private ahead?: PlannedStage[];
  private current?: { progress: JobProgress; start: number; pace: Pace; planned?: PlannedStage };
  private readonly finished = new Map<Stage, Times>();
  private isLong = false;

  constructor(private readonly clock = () => performance.now() / 1000) {
    this.start = clock();
  }

  get secondsSoFar(): number {
    return this.clock() - this.start;
  }

  follow(progress: JobProgress): TimedProgress {
    const now = this.secondsSoFar;
    this.ahead ??= progress.plan?.slice();
    const current = this.enter(progress, now);
    current.planned ??= this.takePlanned(progress);

    const { doing, done } = progress;
    const inStage = this.wholeStage(current) * (1 - done);
    const times = new Map(this.finished);
    if (current.planned) {
      const actual = current.pace.wholeSeconds(MEASURED_SECONDS) && now - current.start + inStage;
      if (actual) addTimes(times, current.planned, actual);
    }
    const secondsLeft = inStage + corrected(this.ahead ?? [], times);
    this.isLong ||= secondsLeft > 0 && now + MARGIN * secondsLeft > LONG_SECONDS;
    return { doing, done, ...(this.isLong && secondsLeft > 0 && { secondsLeft }) };
  }

  private enter(progress: JobProgress, now: number) {
    const { current } = this;
    if (current && isSameStage(current.progress, progress)) {
      current.progress = progress;
      current.pace.note(now - current.start, progress.done);
      return current;
    }
    if (current?.planned) addTimes(this.finished, current.planned, now - current.start);
    this.current = { progress, start: now, pace: new Pace(progress.done) };
    return this.current;
  }

  private takePlanned({ stage, done, isUnplanned }: JobProgress) {
    const at = this.ahead?.findIndex((planned) => planned.stage === stage) ?? -1;
    return at < 0 || done === 1 || isUnplanned ? undefined : this.ahead?.splice(at, 1)[0];
  }

  /** Zero when nothing is known. */
  private wholeStage({ pace, planned }: { pace: Pace; planned?: PlannedStage }): number {
    const paced = pace.wholeSeconds(MEASURED_SECONDS);
    if (!planned) return paced ?? 0;
    const expected = corrected([planned], this.finished);
    if (paced === undefined) return expected;
    if (!planned.isUneven || expected === 0) return paced;
    return expected * (paced / expected) ** pace.done;
  }
}

function isSameStage(last: JobProgress, { stage, doing, done }: JobProgress): boolean {
  return stage === last.stage && done >= last.done && (done > 0 || !!stage || doing === last.doing);
}

function addTimes(times: Map<Stage, Times>, { stage, seconds }: PlannedStage, actual: number) {
  times.set(stage, plus(times.get(stage) ?? NO_TIMES, { planned: seconds, actual }));
}

/**
 * Stages are as much slower or faster than planned as those of their kind were. Other kinds are a
 * weaker guide, so they correct no more than their own length of what is left.
 */
function corrected(stages: PlannedStage[], times: Map<Stage, Times>): number {
  let [alike, unlike] = [0, 0];
  for (const { stage, seconds } of stages) {
    const { planned, actual } = times.get(stage) ?? NO_TIMES;
    const isKnown = planned > 0 && Math.max(planned, actual) >= MEASURED_SECONDS;
    if (isKnown) alike += (seconds * actual) / planned;
    else unlike += seconds;
  }
  const [planned, actual] = (['planned', 'actual'] as const).map((side) =>
    sum([...times.values()].map((one) => one[side])),
  );
  const correctable = Math.min(unlike, planned);
  return alike + unlike + (correctable && correctable * (actual / planned - 1));
}

export function describeWait(secondsLeft: number): string {
  return `an estimated ${formatSeconds(secondsLeft)} left`;
}
