import { createStore } from 'zustand';
import { Run, type Work } from './run';

/** Work that a gesture starts, such as opening a file. Each start replaces the one before. */
export class Action<Value = void> {
  readonly latest = createStore<Run<Value> | null>(() => null);

  /** Resolves to whether the work was done. Its failure is in the run's state. */
  start = (work: Work<Value>): Promise<boolean> => {
    const run = new Run(work);
    this.replace(run);
    return run.start();
  };

  /** Cancels the work, and forgets how it ended. */
  clear = (): void => this.replace(null);

  private replace(run: Run<Value> | null): void {
    const before = this.latest.getState();
    this.latest.setState(run, true);
    before?.cancel();
  }
}
