import { sum } from '../../engine/arrays';
import { messageOf } from '../../engine/errors';
import { formatCount } from '../../engine/format';
import { schemeOf } from '../../engine/schemes/registry';
import { generatorOf, networkNamed } from '../../engine/sweeps/networkNames';
import type { Outcome, Outcomes } from '../../engine/sweeps/outcome';
import { repeatsOf, type Setup } from '../../engine/sweeps/setup';
import { type Cell, cellsOf, type Sweep, workOrder } from '../../engine/sweeps/sweep';
import type { JobControl, JobProgress } from '../job';
import type { Pool } from '../pool/pool';
import { type LoadedNetwork, networkKey } from './loadNetwork';
import type { TableProgress } from './shareTables';

export interface SweepProgress extends JobProgress {
  /** Changed in place as the sweep goes on. */
  outcomes: Outcomes;
  /** Null until there is enough to judge by. */
  secondsLeft: number | null;
  /** Set while routes are being found, with their estimated time and memory. */
  routes: TableProgress | null;
}

export interface SweepControl extends JobControl<SweepProgress> {
  open(network: string, seed: number, control: JobControl): Promise<LoadedNetwork>;
  /** Finished cells by key. They are not computed again, and new ones are added. */
  known?: Map<string, Outcome>;
}

const JUDGE_AFTER = { ms: 1500, done: 0.01 };
const USUAL_NODES = 1000;

const NOTABLE_ROUTES = { seconds: 3, bytes: 200e6 };

/** The time left, or what long routes will cost in time and memory; '' when neither is known. */
export function describeWait({ secondsLeft, routes }: SweepProgress): string {
  const time = (seconds: number) =>
    seconds < 100 ? `${Math.ceil(seconds)} s` : `${formatCount(seconds / 60)} min`;
  if (routes && (routes.seconds > NOTABLE_ROUTES.seconds || routes.bytes > NOTABLE_ROUTES.bytes)) {
    const megabytes = formatCount(Math.max(1, routes.bytes / 1e6));
    return `about ${time(routes.seconds)} on one core, and ${megabytes} MB`;
  }
  return secondsLeft === null ? '' : `about ${time(secondsLeft)} left`;
}

/** What the measures of a sweep share: its cells, networks, outcomes and progress. */
export class SweepRun {
  readonly cells: Cell[];
  readonly outcomes: Outcomes;
  /** The cells still to compute, in the order that reuses most. */
  readonly order: number[];
  readonly signal?: AbortSignal;
  private readonly shares: number[];
  private readonly networks = new Map<string, Promise<LoadedNetwork>>();
  private readonly nodeCounts = new Map<string, number>();
  private startMs: number | null = null;

  constructor(
    readonly pool: Pool,
    sweep: Sweep,
    private readonly control: SweepControl,
  ) {
    this.signal = control.signal;
    this.cells = cellsOf(sweep);
    this.outcomes = this.cells.map(({ key }) => control.known?.get(key) ?? null);
    this.order = workOrder(this.cells).filter((index) => !this.outcomes[index]);
    this.shares = this.cells.map(() => 0);
  }

  /** Loads each network once, so that the workers keep what they have built on it. */
  network({ network, settings: { seed } }: Setup): Promise<LoadedNetwork> {
    const named = networkNamed(network);
    const key = named ? networkKey(named, seed) : network;
    let loading = this.networks.get(key);
    if (!loading) {
      const onProgress = ({ doing }: JobProgress) => this.startMs ?? this.report(doing);
      loading = this.control.open(network, seed, { signal: this.signal, onProgress });
      // A failure is raised in each cell that needs the network.
      loading.then(
        ({ topology }) => this.nodeCounts.set(network, topology.ids.length),
        () => undefined,
      );
      this.networks.set(key, loading);
    }
    return loading;
  }

  record(index: number, outcome: Outcome): void {
    this.outcomes[index] = outcome;
    if (outcome.status === 'estimate') return;
    this.shares[index] = 1;
    if (outcome.status === 'done') this.control.known?.set(this.cells[index].key, outcome);
  }

  /** A cell's fault is its own. Only cancelling ends the sweep. */
  fail(index: number, error: unknown): void {
    this.signal?.throwIfAborted();
    this.record(index, { status: 'failed', error: messageOf(error) });
  }

  /** Notes the share of a cell that is done. The clock starts with the first call. */
  advance(index: number, share: number): void {
    this.startMs ??= performance.now();
    this.shares[index] = Math.max(this.shares[index], share);
  }

  report(doing: string, routes: TableProgress | null = null): void {
    if (this.signal?.aborted) return;
    const live = this.order.filter((index) => this.outcomes[index]?.status !== 'failed');
    const costs = live.map((index) => this.costOf(this.cells[index].setup));
    const done = sum(costs.map((cost, at) => cost * this.shares[live[at]])) / (sum(costs) || 1);
    const ms = this.startMs === null ? 0 : performance.now() - this.startMs;
    const canJudge = ms > JUDGE_AFTER.ms && done > JUDGE_AFTER.done;
    const secondsLeft = canJudge ? ((ms / 1000) * (1 - done)) / done : null;
    this.control.onProgress?.({ outcomes: this.outcomes, doing, done, secondsLeft, routes });
  }

  /** Only the ratios between the cells of one sweep matter. */
  private costOf(setup: Setup): number {
    const { measure, network, settings, mix, extras } = setup;
    if (measure === 'disclosure') return repeatsOf(setup) * mix.rounds;
    const generator = generatorOf(network);
    const known = generator?.size(generator.values).nodes ?? this.nodeCounts.get(network);
    const nodes = known || USUAL_NODES;
    if (measure === 'probing') return repeatsOf(setup) * nodes * (1 + extras.probes);
    return repeatsOf(setup) * (schemeOf(settings).work?.(nodes, settings) ?? nodes ** 2);
  }
}
