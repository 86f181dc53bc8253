import { soughtRole } from '../../engine/analysis/settingsInUse';
import { counted, formatShare } from '../../engine/format';
import { PARAMETERS } from '../../engine/schemes/settings';
import { factorsOf, identify, inputsOf } from '../../engine/sweeps/inputs';
import type { MeasureName } from '../../engine/sweeps/measurement';
import { MEASURES } from '../../engine/sweeps/measures';
import { GENERATOR_VARIABLES, generatorOf } from '../../engine/sweeps/networks';
import type { Outcome, Outcomes } from '../../engine/sweeps/outcome';
import type { Preset } from '../../engine/sweeps/presets/preset';
import {
  acrossCells,
  type Cell,
  cellsOf,
  isVaried,
  type Sweep,
  variableOf,
} from '../../engine/sweeps/sweep';
import { present } from '../results/report';
import { timelockInWords } from '../results/routing';
import { mixAssumption } from '../results/traceReading';
import { listLabel, valueLabel } from '../results/values';
import { type Comparison, compareClaims, isSameStudy } from './claims';
import { cellLabels } from './labels';
import { OVERALL, type StatisticName } from './statistics';

/** A sweep with what is known of it so far, in the words that the page, the terminal and files share. */
export interface Findings {
  /** The preset that it started from. */
  preset: Preset | null;
  sweep: Sweep;
  cells: (Cell & { label: string; outcome: Outcome | null })[];
  title: string;
  /** The place in a paper, for as long as the sweep repeats it. */
  source: string | null;
  /** What must be known to read the figures rightly. */
  remarks: string[];
  /** The settings that hold throughout the sweep, and then the remarks. */
  caption: string;
  comparisons: Comparison[];
  /**
   * What becomes of the figures over all transactions. They lead unless all cells intercept the
   * same share. 'wanting' is for shares that differ in a sweep that does not compute them.
   */
  overall: 'leading' | 'following' | 'wanting' | 'absent';
}

export const MEASURE_WORDS: Record<
  MeasureName,
  { subject: string; mark: string; leading: StatisticName[] }
> = {
  entropy: {
    subject: 'Entropy',
    mark: 'box or a point',
    leading: ['intercepted', 'median', 'mean', 'identified'],
  },
  probing: { subject: 'Edges learned', mark: 'point', leading: ['accuracy', 'hiddenAccuracy'] },
  disclosure: {
    subject: 'Messages traced',
    mark: 'point',
    leading: ['actual', 'predicted', 'byActivity', 'messages'],
  },
};

export function findingsOf(preset: Preset | null, sweep: Sweep, outcomes: Outcomes): Findings {
  const labels = cellLabels(sweep);
  const cells = cellsOf(sweep).map((cell, at) => ({
    ...cell,
    label: labels[at],
    outcome: outcomes[at] ?? null,
  }));
  const repeated = preset && isSameStudy(preset, sweep) ? preset : null;
  const { label } = variableOf(sweep, sweep.axis.name).parameter;
  const title =
    repeated?.title ??
    `${MEASURE_WORDS[sweep.measure].subject} by ${label[0].toLowerCase()}${label.slice(1)}`;
  const automatic = cells.filter(({ outcome }) => outcome?.automaticCost);
  const remarks = [
    ...byMessage(cells, (cell) => assumedIn(cell).join(' ').replace(/\.$/, '')),
    ...byMessage(automatic, ({ outcome }) => choiceOf(outcome?.automaticCost)),
    ...unlikeRoles(cells),
    ...byMessage(cells, ({ outcome }) => timelockOf(outcome)),
    ...byMessage(cells, ({ outcome }) => lacksOf(outcome).join('. ')),
    ...byMessage(cells, ({ outcome }) => whyNoFigure(outcome)),
  ].map((line) => `${line}.`);
  return {
    preset,
    sweep,
    cells,
    title: outcomes.some((outcome) => outcome?.synthetic) ? `${title} (synthetic network)` : title,
    source: repeated?.source ?? null,
    caption: [...describeSettings(sweep), ...remarks].join(' '),
    remarks,
    overall: placeOfOverall(cells),
    comparisons: preset ? compareClaims(preset, sweep, outcomes) : [],
  };
}

function placeOfOverall(cells: Findings['cells']): Findings['overall'] {
  if (cells[0].measure !== 'entropy') return 'absent';
  const shares = new Set(
    cells.flatMap(({ outcome }) =>
      outcome?.analysis ? formatShare(outcome.analysis.intercepted) : [],
    ),
  );
  if (!cells.some(({ options }) => options.lead === 'overall')) {
    return shares.size > 1 ? 'wanting' : 'absent';
  }
  // Shares nearly always differ, so that is assumed until all are known, and nothing has to move.
  const isFinished = cells.every(({ outcome }) => outcome && outcome.status !== 'estimate');
  return isFinished && shares.size === 1 && cells.length > 1 ? 'following' : 'leading';
}

export const UNLIKE_SHARES =
  'These results intercept different shares, so their entropies cover different transactions.';

/** The statistics that come first in a table or a summary. */
export function firstStatistics({ overall, sweep }: Findings): StatisticName[] {
  if (sweep.options.lead === 'degree') return ['degreeOfAnonymity'];
  return overall === 'leading' ? OVERALL : [];
}

/** Each message once, after the labels of its cells unless it is about them all. */
export function byMessage(
  cells: Findings['cells'],
  messageOf: (cell: Findings['cells'][number]) => string | undefined,
): string[] {
  return [...new Set(cells.map(messageOf))].flatMap((message) => {
    if (!message) return [];
    const some = cells.filter((cell) => messageOf(cell) === message);
    return some.length === cells.length
      ? message
      : `${some.map(({ label }) => label).join('; ')}: ${message}`;
  });
}

/** What was taken for granted in reading the files of a cell's network or trace. */
export function assumedIn({ measure, scenario: { network, mix } }: Cell): string[] {
  if (measure === 'disclosure') return mix.trace ? [mixAssumption(mix.trace.trace)] : [];
  const isRead = network.kind === 'custom' && MEASURES[measure].of === 'network';
  return (isRead && network.assumptions) || [];
}

const choiceOf = (cost: Outcome['automaticCost']) =>
  cost && `Automatic chose the route cost “${PARAMETERS.cost.choices[cost]}”`;

/** Only Lightning has a recipient, so a sweep over schemes may seek one in some cells alone. */
function unlikeRoles(cells: Findings['cells']): string[] {
  const roleOf = ({ scenario }: Findings['cells'][number]) => soughtRole(scenario.settings);
  const isMixed =
    cells.some((cell) => roleOf(cell) !== cell.scenario.settings.about) &&
    cells.some((cell) => roleOf(cell) === 'recipient');
  return isMixed ? byMessage(cells, (cell) => `The ${roleOf(cell)} is sought`) : [];
}

/** What follows from the client, and so may differ between cells though no setting says so. */
function timelockOf(outcome: Outcome | null): string | undefined {
  const { automaticTimelock, automaticPadding } = outcome ?? {};
  if (automaticTimelock === 'hidden') return timelockInWords(null);
  if (automaticPadding !== undefined) return timelockInWords(automaticPadding);
  return automaticTimelock && 'The adversary sees the timelock';
}

/** What the scenario names that a cell's network or trace has no place for. */
export function lacksOf(outcome: Outcome | null): string[] {
  const { absent = [], idleAdditions = 0, success } = outcome ?? {};
  return present(
    absent.length > 0 && `Adversaries that take no part: ${listLabel(absent)}`,
    idleAdditions > 0 && `Left out for want of a node: ${counted(idleAdditions, 'addition')}`,
    success?.endsAt !== undefined && `The trace has only ${counted(success.endsAt, 'round')}`,
  );
}

function whyNoFigure(outcome: Outcome | null): string | undefined {
  const { messages = 0, actual, predicted } = outcome?.success ?? {};
  if (messages === 0 || actual !== null || predicted !== null) return undefined;
  return 'A baseline predicts nothing, and this trace has no truth to score it by. Comparing the attacks needs none';
}

/** A point pools several traces, and Mixes can show only one of them. */
export function describeTypicalTrace({ success, typicalTrace }: Outcome): string | null {
  if (!success || !typicalTrace || typicalTrace.actual === null || success.traces === 1)
    return null;
  const { seed, actual, lowest, highest } = typicalTrace;
  const range = `from ${formatShare(lowest)} to ${formatShare(highest)}`;
  return `Its ${success.traces} traces range ${range}. Mixes opens the most typical: seed ${seed}, with ${formatShare(actual)}.`;
}

const ALWAYS_STATED = ['seed', 'placements', 'maxHops', 'sybilLinks', 'sybilTargets'];

/** The settings that hold throughout the sweep. Untouched fine print is left out. */
function describeSettings(sweep: Sweep): string[] {
  const cells = cellsOf(sweep).map(inputsOf);
  const inputsNamed = (name: string) => {
    const given = cells.filter((inputs) => name in inputs).map((inputs) => inputs[name]);
    return [...new Map(given.map((input) => [identify(input), input])).values()];
  };
  return acrossCells(sweep, factorsOf).flatMap((factor) => {
    const { name, parameter } = factor;
    const [value = '', ...others] = inputsNamed(name);
    // A list of networks names each in full, and the size of one says nothing of the others.
    if (isVaried(sweep, GENERATOR_VARIABLES.includes(name) ? 'network' : name)) return [];
    if (name === 'network' && others.length > 0)
      return `Network: ${generatorOf(sweep.scenario.network)?.name}.`;
    if (isVaried(sweep, name) || others.length > 0 || value === '') return [];
    if (name === 'beside' || name === 'lead') return [];
    const isFinePrint = parameter.advanced && !ALWAYS_STATED.includes(name);
    if (isFinePrint && value === parameter.default) return [];
    return `${parameter.label}: ${valueLabel(factor, value)}.`;
  });
}
