import { automaticChoices } from '../../engine/analysis/settingsInUse';
import { sum } from '../../engine/arrays';
import { InputError, messageOf } from '../../engine/errors';
import { nodesOf } from '../../engine/graph/nodeNames';
import { growTopology, idleAdditions } from '../../engine/scenario/additions';
import type { Network, Scenario } from '../../engine/scenario/scenario';
import { schemeOf } from '../../engine/schemes/registry';
import { identify } from '../../engine/sweeps/inputs';
import type { Measurement } from '../../engine/sweeps/measurement';
import { MEASURES, repeatsOf } from '../../engine/sweeps/measures';
import { generatorOf, isMissing } from '../../engine/sweeps/networks';
import type { Outcome, Outcomes } from '../../engine/sweeps/outcome';
import { type Cell, cellsOf, type Sweep } from '../../engine/sweeps/sweep';
import { listLabel } from '../../report/results/values';
import { cellLabels } from '../../report/sweeps/labels';
import type { JobControl, JobProgress } from '../job';
import type { PlannedStage } from '../plan';
import type { Pool } from '../pool/pool';
import { type LoadedNetwork, networkKey } from './loadNetwork';
import { greedyLinksOf, joinSybils } from './sybils';

export interface SweepProgress extends JobProgress {
  /** Changed in place as the sweep goes on. */
  outcomes: Outcomes;
}

export interface SweepControl extends JobControl<SweepProgress> {
  open(network: Network, seed: number, control: JobControl): Promise<LoadedNetwork>;
  /** Cells by key, finished or awaiting. They are not computed again, and new ones are added. */
  known?: Map<string, Outcome>;
  /** From a caller that has timed this sweep among others. */
  plan?: PlannedStage[];
}

const USUAL_NODES = 1000;

export const hasRoutes = ({ measure, scenario }: Cell) =>
  measure === 'entropy' && schemeOf(scenario.settings).capabilities.sourceRouted;

export const linksOf = ({ scenario }: Cell) => greedyLinksOf(scenario.settings);

/**
 * Indices of cells. Where routes are at stake, cells that share a network go together, and within
 * them those that share a model. Otherwise one whole curve follows another.
 */
export function workOrder(cells: Cell[]): number[] {
  const order = cells.map((_, index) => index);
  if (!cells.some(hasRoutes)) return order.sort((a, b) => cells[a].series - cells[b].series);
  const firstAlike = (describe: (scenario: Scenario) => unknown) => {
    const keys = cells.map(({ scenario }) => identify(describe(scenario)));
    return keys.map((key) => keys.indexOf(key));
  };
  const network = firstAlike(({ network, settings }) => [network, settings.seed]);
  // A larger amount leaves a smaller graph, whose box comes sooner.
  const graph = cells.map(({ scenario }) => -scenario.settings.amount);
  const model = firstAlike(({ settings }) => ({ ...settings, sybilLinks: 0 }));
  // The search for greedy channels goes on from where the cell before left it.
  const links = cells.map(linksOf);
  return order.sort(
    (a, b) =>
      network[a] - network[b] || graph[a] - graph[b] || model[a] - model[b] || links[a] - links[b],
  );
}

/** The scenario's network as it is measured, with what an outcome must say of it. */
export function prepareNetwork(
  { network, additions, settings, adversaries }: Scenario,
  loaded: LoadedNetwork,
) {
  if (isMissing(network)) throw new InputError(network.fault);
  const topology = growTopology(loaded.topology, additions, settings);
  if (
    Array.isArray(adversaries) &&
    adversaries.length > 0 &&
    nodesOf(topology, adversaries).length === 0
  ) {
    throw new InputError(
      `This network has none of the chosen adversaries (${listLabel(adversaries)}). Choose them by a rule.`,
    );
  }
  const idle = idleAdditions(loaded.topology, additions, settings).length;
  return {
    topology,
    synthetic: loaded.synthetic,
    idleAdditions: idle || undefined,
    ...automaticChoices(topology, settings),
  };
}

/** What the measures of a sweep share: its cells, networks, outcomes and progress. */
export class SweepRun {
  readonly cells: Cell[];
  readonly labels: string[];
  readonly outcomes: Outcomes;
  /** The cells still to compute, in the order that reuses most. */
  readonly order: number[];
  readonly signal?: AbortSignal;
  /** Once it has been timed, or if the caller has timed it. */
  plan?: PlannedStage[];
  private readonly shares: number[];
  private readonly networks = new Map<string, Promise<LoadedNetwork>>();
  private readonly nodeCounts = new Map<string, number>();
  private readonly mostLinks: number;
  private hasBegun = false;

  constructor(
    readonly pool: Pool,
    sweep: Sweep,
    private readonly control: SweepControl,
  ) {
    this.signal = control.signal;
    this.plan = control.plan;
    this.cells = cellsOf(sweep);
    this.labels = cellLabels(sweep);
    this.outcomes = this.cells.map(({ key }) => control.known?.get(key) ?? null);
    this.order = workOrder(this.cells).filter((index) => this.outcomes[index]?.status !== 'done');
    this.shares = this.cells.map(() => 0);
    this.mostLinks = Math.max(0, ...this.order.map((index) => linksOf(this.cells[index])));
  }

  /** Loads each network once, so that the workers keep what they have built on it. */
  load({ network, settings: { seed } }: Scenario): Promise<LoadedNetwork> {
    const key = network.kind === 'custom' ? identify(network) : networkKey(network, seed);
    let loading = this.networks.get(key);
    if (!loading) {
      const onProgress = ({ doing }: JobProgress) => this.hasBegun || this.report(doing);
      loading = this.control.open(network, seed, { signal: this.signal, onProgress });
      // A failure is raised in each cell that needs the network.
      loading.then(
        ({ topology }) => this.nodeCounts.set(identify(network), topology.ids.length),
        () => undefined,
      );
      this.networks.set(key, loading);
    }
    return loading;
  }

  /** With `isRough`, greedy Sybils take their channels from a quick search. */
  async network({ scenario }: Cell, isRough = false) {
    const prepared = prepareNetwork(scenario, await this.load(scenario));
    const { settings, adversaries } = scenario;
    const topology = await joinSybils(
      this.pool,
      { topology: prepared.topology, settings, adversaries },
      { signal: this.signal, onProgress: ({ doing, done }) => this.report(doing, done) },
      isRough ? { isRough } : { mostLinks: this.mostLinks },
    );
    return { ...prepared, topology };
  }

  record(index: number, outcome: Outcome): void {
    this.outcomes[index] = outcome;
    if (outcome.status === 'estimate') return;
    if (outcome.status !== 'awaiting') this.shares[index] = 1;
    if (outcome.status !== 'failed') this.control.known?.set(this.cells[index].key, outcome);
  }

  /** A cell's fault is its own. Only cancelling ends the sweep. */
  fail(index: number, error: unknown): void {
    this.signal?.throwIfAborted();
    const before = this.outcomes[index];
    const kept = before?.status === 'awaiting' && before;
    this.record(index, { ...kept, status: 'failed', error: messageOf(error) });
  }

  /** Notes the share of a cell that is done. */
  advance(index: number, share: number): void {
    this.hasBegun = true;
    this.shares[index] = Math.max(this.shares[index], share);
  }

  /** Until some of a cell is done, the share that is reported is that of the preparation. */
  report(doing: string, prepared = 0): void {
    if (this.signal?.aborted) return;
    const live = this.order.filter((index) => this.outcomes[index]?.status !== 'failed');
    const costs = live.map((index) => this.costOf(this.cells[index]));
    const done = sum(costs.map((cost, at) => cost * this.shares[live[at]])) / (sum(costs) || 1);
    const { outcomes, plan } = this;
    const stage = done > 0 ? 'sweep' : undefined;
    this.control.onProgress?.({ stage, outcomes, doing, done: done || prepared, plan });
  }

  /** Undefined for a file that is still being read. */
  nodesIn({ scenario: { network } }: Measurement): number | undefined {
    const generator = generatorOf(network);
    return generator?.size(generator.values).nodes ?? this.nodeCounts.get(identify(network));
  }

  /** The work of one repeat, in a unit that serves only to compare cells. */
  workOf(measurement: Measurement, usualNodes = USUAL_NODES): number {
    return MEASURES[measurement.measure].work(measurement, this.nodesIn(measurement) || usualNodes);
  }

  private costOf(measurement: Measurement): number {
    return repeatsOf(measurement) * this.workOf(measurement);
  }
}
