import type { OnShare } from '../engine/steps';
import { Pace } from './pace';

/** A rehearsal's work is thrown away, so it may take only this share of the work that it times. */
const SPARED = 0.03;
/** A pace must have been measured for this share of the time that is allowed. */
const MEASURED = 0.4;
/** A first step is often slow, so work that has no pace yet is let run for this long. */
const PATIENCE_SECONDS = 1;

const ENOUGH = Symbol('enough');

export interface Allowance {
  /** How often the run will do this work. */
  times: number;
  mostSeconds: number;
}

/**
 * The seconds that `work` takes, from doing a little of it. It is broken off in `report`, so it must
 * leave nothing half changed there. Quick work is repeated, as it is far slower until it is compiled.
 */
export function rehearse(
  work: (report: OnShare, attempt: number) => unknown,
  { times, mostSeconds }: Allowance,
  clock = () => performance.now() / 1000,
): number {
  const allowedFor = (estimate: number) => Math.min(mostSeconds, SPARED * times * estimate);
  const start = clock();
  for (let attempt = 0; ; attempt++) {
    const [began, pace] = [clock(), new Pace()];
    let setUp: number | undefined;
    let estimate = 0;
    const report = (done: number) => {
      const seconds = clock() - began;
      setUp ??= seconds;
      const working = seconds - setUp;
      pace.note(working, done);
      if (done === 0) return;
      estimate = seconds + (pace.wholeSeconds() ?? working / done) * (1 - done);
      const allowed = allowedFor(estimate);
      const isPaced = pace.wholeSeconds(MEASURED * allowed) !== undefined;
      if (working > (isPaced ? allowed : PATIENCE_SECONDS)) throw ENOUGH;
    };
    try {
      work(report, attempt);
    } catch (thrown) {
      if (thrown === ENOUGH) return estimate;
      throw thrown;
    }
    const seconds = clock() - began;
    if (clock() - start >= allowedFor(seconds)) return seconds;
  }
}
