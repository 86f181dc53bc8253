import { sum } from '../../engine/arrays';
import { originalOf } from '../../engine/graph/growth';
import type { Topology } from '../../engine/graph/topology';
import { identify } from '../../engine/sweeps/inputs';
import type { Cell } from '../../engine/sweeps/sweep';
import type { PlannedStage, Step } from '../plan';
import { timeGroups } from './foresee';
import { analysisStep, overallStep, preparingSteps, sybilSteps } from './steps';
import { hasRoutes, linksOf, type SweepRun } from './sweepRun';

/** The cells to do, in stretches that share their network and their settings. */
export function byRoutes({ cells, order }: SweepRun): number[][] {
  const keys = order.map((index) => {
    const { network, settings } = cells[index].scenario;
    return identify([network, settings]);
  });
  const starts = keys.flatMap((key, at) => (key === keys[at - 1] ? [] : at));
  return starts.map((start, at) => order.slice(start, starts[at + 1]));
}

/** A stage for each of these sweeps of entropy. They share a pool. */
export async function timeSweeps(runs: SweepRun[]): Promise<PlannedStage[]> {
  const steps = await Promise.all(runs.map(stepsOf));
  const timed = await timeGroups(runs[0].pool, steps, runs[0]);
  return sum(timed) > 0
    ? timed.map((seconds) => ({ stage: 'sweep', seconds, isUneven: true }))
    : [];
}

/** One cell of each kind is timed, and the others are scaled from it. */
async function stepsOf(run: SweepRun): Promise<Step[]> {
  const kinds = new Map<string, Cell[]>();
  for (const cell of run.order.map((index) => run.cells[index])) {
    const { scheme, broadcast } = cell.scenario.settings;
    const kind = identify([scheme, broadcast]);
    kinds.set(kind, [...(kinds.get(kind) ?? []), cell]);
  }
  const findsRoutes = new Set(byRoutes(run).map(([first]) => run.cells[first]));
  const steps: Step[] = [];
  for (const cells of kinds.values()) {
    const sample = typicalOf(run, cells);
    const topology = await topologyOf(run, sample);
    if (!topology) continue;
    const { settings, adversaries } = sample.scenario;
    const subject = { topology, settings, adversaries };
    const workOf = (cell: Cell) => run.workOf(cell, topology.ids.length);
    steps.push(...searchSteps(cells, originalOf(topology)));
    for (const cell of cells) {
      const own = { ...cell.scenario, topology };
      const all = [...preparingSteps(own), analysisStep(own)];
      if (cell.options.lead === 'overall') all.push({ ...overallStep(own), lanes: Infinity });
      for (const {
        units: { missingRoutes = 0, routes = 0, ...others },
        ...step
      } of all) {
        const units = { ...others, routes: routes + (findsRoutes.has(cell) ? missingRoutes : 0) };
        steps.push({ ...step, subject, units: scaled(units, workOf(cell) / workOf(sample)) });
      }
    }
  }
  return steps;
}

/** A lone Sybil's search goes on from cell to cell, so only the longest counts. */
function searchSteps(cells: Cell[], topology: Topology): Step[] {
  const lone = cells.filter(({ scenario }) => scenario.settings.sybils === 1);
  const longest = lone.toSorted((a, b) => linksOf(b) - linksOf(a)).slice(0, 1);
  const searched = [...longest, ...cells.filter((cell) => !lone.includes(cell))];
  return searched.flatMap(({ scenario }) => sybilSteps({ ...scenario, topology }));
}

const scaled = (units: Step['units'], factor: number) =>
  Object.fromEntries(Object.entries(units).map(([unit, times]) => [unit, times * factor]));

/** The middle one by work. With routes it is the first, since timing another would drop those. */
function typicalOf(run: SweepRun, cells: Cell[]): Cell {
  if (hasRoutes(cells[0])) return cells[0];
  const sorted = cells.toSorted((a, b) => run.workOf(a) - run.workOf(b));
  let left = sum(sorted.map((cell) => run.workOf(cell))) / 2;
  return (
    sorted.find((cell) => {
      left -= run.workOf(cell);
      return left <= 0;
    }) ?? sorted[0]
  );
}

/** A cell that cannot be set up reports that in its turn. */
async function topologyOf(run: SweepRun, cell: Cell) {
  // A full search for Sybils' channels is used if it has been made, but is not waited for.
  const isRough = (run.outcomes[run.cells.indexOf(cell)]?.status ?? 'estimate') === 'estimate';
  const prepared = await run.network(cell, isRough).catch(() => run.signal?.throwIfAborted());
  return prepared?.topology;
}
