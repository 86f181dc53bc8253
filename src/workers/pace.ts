/** The share of the time so far that is put down to setting up and compiling. */
const WARM_UP = 1 / 3;

/** How fast one piece of work advances, once it has warmed up. */
export class Pace {
  /** When it advanced, after the warm-up. */
  private readonly moments: { seconds: number; done: number }[];
  private seconds = 0;

  constructor(public done = 0) {
    this.moments = [{ seconds: 0, done }];
  }

  /** `seconds` are since the work began. */
  note(seconds: number, done: number): void {
    const { moments } = this;
    if (done > this.done) moments.push({ seconds, done });
    [this.seconds, this.done] = [seconds, done];
    while (moments.length > 1 && moments[0].seconds < WARM_UP * seconds) moments.shift();
  }

  /** What all the work would take at this pace, if it has been measured for so long. */
  wholeSeconds(leastMeasured = 0): number | undefined {
    const [from] = this.moments;
    const measured = this.seconds - from.seconds;
    const isKnown = measured >= leastMeasured && this.done > from.done;
    return isKnown ? measured / (this.done - from.done) : undefined;
  }
}
