import { Run, type RunControl } from './run';

export interface Asking<Input, Value> {
  /** The first of the equal inputs that were asked, so it keeps its identity. */
  input: Input;
  run: Run<Value>;
  /** Starts the run if it is the first to want it. Returns a function that gives it up. */
  want(): () => void;
}

interface Entry<Input, Value> extends Asking<Input, Value> {
  wanted: number;
  hasStarted: boolean;
}

/**
 * A job whose result follows from its input alone. All who ask with an equal input share one
 * run, which is cancelled when the last of them asks something else.
 */
export class Query<Input, Value> {
  /** The most recently wanted last. */
  private entries: Entry<Input, Value>[] = [];

  /** `kept` is how many results are remembered after nobody wants them. */
  constructor(
    private readonly job: (input: Input, control: RunControl<Value>) => Promise<Value>,
    private readonly kept = 0,
  ) {}

  /** Starts nothing, so it is safe while rendering. */
  ask(input: Input): Asking<Input, Value> {
    return this.find(input) ?? this.add(input);
  }

  /** The result, if it is at hand. */
  known(input: Input): Value | undefined {
    const state = this.find(input)?.run.state.getState();
    return state?.status === 'done' ? state.value : undefined;
  }

  /** For a result that was come by in another way. Those who wait for it have it at once. */
  remember(input: Input, value: Value): void {
    const entry = this.find(input) ?? this.add(input);
    entry.hasStarted = true;
    entry.run.finish(value);
    this.makeLatest(entry);
    this.tidy();
  }

  private find(input: Input) {
    return this.entries.find((entry) => isEqual(entry.input, input));
  }

  private add(input: Input) {
    const run = new Run<Value>((control) => this.job(input, control));
    const entry: Entry<Input, Value> = {
      ...{ input, run, wanted: 0, hasStarted: false },
      want: () => this.want(entry),
    };
    this.entries.push(entry);
    return entry;
  }

  private want(entry: Entry<Input, Value>): () => void {
    entry.wanted++;
    this.makeLatest(entry);
    if (!entry.hasStarted) void entry.run.start();
    entry.hasStarted = true;
    return () => {
      entry.wanted--;
      this.makeLatest(entry);
      // A component that replaces another asks straight after it, and keeps the run.
      queueMicrotask(() => this.tidy());
    };
  }

  private makeLatest(entry: Entry<Input, Value>): void {
    this.entries = [...this.entries.filter((other) => other !== entry), entry];
  }

  private tidy(): void {
    const unwanted = this.entries.filter(({ wanted }) => wanted === 0);
    const done = unwanted.filter(({ run }) => run.state.getState().status === 'done');
    const kept = done.slice(Math.max(0, done.length - this.kept));
    this.entries = this.entries.filter((entry) => entry.wanted > 0 || kept.includes(entry));
    for (const entry of unwanted) {
      if (kept.includes(entry) || !entry.hasStarted) continue;
      entry.run.cancel();
      entry.hasStarted = false;
    }
  }
}

/** Plain data is compared by value, and all else, such as a topology's columns, by identity. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!isPlain(a) || !isPlain(b)) return false;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isEqual(item, b[index]));
  }
  return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}
