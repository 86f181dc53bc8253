import { createStore } from 'zustand';
import { Forecast, type TimedProgress } from '../../../workers/forecast';
import type { JobProgress } from '../../../workers/job';

/** What a piece of work is given. It can be passed on to any job of `workers/jobs` as it is. */
export interface RunControl<Value> {
  signal: AbortSignal;
  onProgress(progress: JobProgress): void;
  /** Shows a partial result at once. */
  show(partial: Value): void;
  /** Shows a partial result when the page is next due one. Most are never made. */
  showSoon(make: () => Value): void;
}

export type Work<Value> = (control: RunControl<Value>) => Promise<Value>;

export interface RunState<Value> {
  status: 'running' | 'done' | 'cancelled' | 'failed';
  /** The result once done, and until then the latest partial one. */
  value?: Value;
  error?: unknown;
}

/** A run that ends this soon shows no estimate, so a small network never flickers. */
const FIRST_UPDATE_MS = 75;
const QUICKEST_UPDATE_MS = 150;
const SLOWEST_UPDATE_MS = 800;

/** One piece of work as the page sees it: started, reporting, and ended in one of three ways. */
export class Run<Value> {
  readonly state = createStore<RunState<Value>>(() => ({ status: 'running' }));
  /** Apart from the state, so that a moving progress bar redraws nothing else. */
  readonly progress = createStore<TimedProgress | null>(() => null);
  private attempt = new AbortController();

  constructor(private readonly work: Work<Value>) {}

  /** Starts afresh. Resolves to whether the work was done, and never rejects. */
  async start(): Promise<boolean> {
    this.enter({ status: 'running' });
    const { signal } = this.attempt;
    try {
      const value = await this.work(this.controlFor(signal));
      if (signal.aborted) return false;
      this.finish(value);
      return true;
    } catch (error) {
      if (!signal.aborted) this.enter({ status: 'failed', error });
      return false;
    }
  }

  /** Keeps the partial result. */
  cancel(): void {
    const { status, value } = this.state.getState();
    if (status === 'running') this.enter({ status: 'cancelled', value });
  }

  finish(value: Value): void {
    this.enter({ status: 'done', value });
  }

  /** Whatever was under way is aborted, and nothing that it still reports is shown. */
  private enter(state: RunState<Value>): void {
    this.attempt.abort();
    this.attempt = new AbortController();
    this.progress.setState(null, true);
    this.state.setState(state, true);
  }

  private controlFor(signal: AbortSignal): RunControl<Value> {
    const startMs = performance.now();
    let dueMs = startMs + FIRST_UPDATE_MS;
    let wordsDueMs = dueMs;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const forecast = new Forecast();
    let progress: TimedProgress | null = null;
    let makePartial: (() => Value) | null = null;
    let hasShownPartial = false;

    const update = () => {
      timer = undefined;
      if (signal.aborted) return;
      this.progress.setState(progress, true);
      if (makePartial) this.state.setState({ value: makePartial() });
      hasShownPartial ||= makePartial !== null;
      makePartial = null;
      // Redrawing takes cores from the workers, so a long run is shown less and less often.
      const pauseMs = QUICKEST_UPDATE_MS + (performance.now() - startMs) / 3;
      dueMs = performance.now() + Math.min(SLOWEST_UPDATE_MS, pauseMs);
    };
    // New words, such as a first estimate, are cheap to show and do not wait for the slow pace.
    const updateWords = () => {
      const isNews = progress?.doing !== this.progress.getState()?.doing;
      if (!isNews || signal.aborted || performance.now() < wordsDueMs) return;
      wordsDueMs = performance.now() + QUICKEST_UPDATE_MS;
      this.progress.setState(progress, true);
    };
    const updateWhenDue = () => {
      timer ??= setTimeout(update, dueMs - performance.now());
    };
    return {
      signal,
      onProgress(latest) {
        progress = forecast.follow(latest);
        updateWords();
        updateWhenDue();
      },
      show: (value) => {
        makePartial = null;
        if (!signal.aborted) this.state.setState({ value });
      },
      showSoon(make) {
        // The first estimate does not wait for the slow pace that a long preparation has set.
        if (!hasShownPartial && !makePartial) {
          clearTimeout(timer);
          timer = undefined;
          dueMs = startMs + FIRST_UPDATE_MS;
        }
        makePartial = make;
        updateWhenDue();
      },
    };
  }
}
