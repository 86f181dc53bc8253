import { toCsv } from '../../engine/files/csvWriter';
import { flagName } from '../../engine/parameters';
import { factorsOf, inputsOf } from '../../engine/sweeps/inputs';
import type { Outcome } from '../../engine/sweeps/outcome';
import { axesOf, variableOf } from '../../engine/sweeps/sweep';
import { isRounds } from '../../engine/sweeps/values';
import type { Input } from '../../engine/sweeps/variables';
import { placementRows, withoutRows } from '../results/placements';
import { aligned } from '../results/plainText';
import { present } from '../results/report';
import { networkLabel, plainValue, valueLabel } from '../results/values';
import { assumedIn, type Findings, firstStatistics, lacksOf, UNLIKE_SHARES } from './findings';
import { labelsOf } from './labels';
import {
  describeStatistic,
  formatStatistic,
  intervalIn,
  STATISTICS,
  type Statistic,
  statisticsIn,
} from './statistics';

const plainValues = (inputs: Record<string, Input>) =>
  Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, plainValue(input)]));

const outcomesOf = ({ cells }: Findings) => cells.map(({ outcome }) => outcome);

const columnOf = ({ label, unit }: Statistic) => (unit === 'bits' ? `${label} (bits)` : label);
const boundsOf = ({ label }: Statistic) => [`${label}, 95% low`, `${label}, 95% high`];

function simulatedIn(outcome: Outcome | null): string | undefined {
  if (outcome?.analysis?.sampled) return 'simulated';
  return outcome?.analysis?.overall?.simulated && 'overall figures simulated';
}

/** A row for each cell: what varies, its statistics, and every other setting with the seed. */
export function sweepTable(findings: Findings) {
  const { sweep, cells } = findings;
  const settings = cells.map((cell): Record<string, string | number> => {
    const inputs = { ...inputsOf(cell), ...cell.at };
    const {
      absent = [],
      error,
      automaticCost,
      automaticTimelock,
      automaticPadding,
    } = cell.outcome ?? {};
    const automatic = Object.entries({
      automaticCost,
      automaticTimelock,
      automaticPadding,
    }).flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));
    if (Array.isArray(inputs.adversaries)) {
      inputs.adversaries = error ? [] : inputs.adversaries.filter((id) => !absent.includes(id));
    }
    if (inputs.network) inputs.network = networkLabel(cell.scenario.network);
    const assumptions = assumedIn(cell).join(' ');
    return plainValues({
      ...inputs,
      ...(assumptions && { assumptions }),
      ...Object.fromEntries(automatic),
    });
  });
  const varied = axesOf(sweep).map(({ name }) => name);
  const fixed = [...new Set(settings.flatMap(Object.keys))].filter(
    (name) => !varied.includes(name),
  );
  const statistics = statisticsIn(outcomesOf(findings));
  const bounded = statistics.filter((one) => cells.some(({ outcome }) => intervalIn(outcome, one)));
  return {
    columns: [
      ...varied.map(flagName),
      ...statistics.map(columnOf),
      ...bounded.flatMap(boundsOf),
      'Status',
      ...fixed.map(flagName),
    ],
    rows: cells.map(({ outcome }, index) => {
      const setting = (name: string) => settings[index][name] ?? null;
      const status = present(
        outcome?.status === 'awaiting'
          ? 'overall figures unfinished'
          : (outcome?.error ?? outcome?.status ?? 'not run'),
        simulatedIn(outcome),
        outcome?.synthetic && 'synthetic network',
        ...lacksOf(outcome),
      );
      return [
        ...varied.map(setting),
        ...statistics.map(({ of }) => (outcome && of(outcome)) ?? null),
        ...bounded.flatMap((one) => intervalIn(outcome, one) ?? [null, null]),
        status.join(', '),
        ...fixed.map(setting),
      ];
    }),
  };
}

/** How the figures write the numbers in each column of `sweepTable`. */
export function sweepFormats({ sweep, cells }: Findings) {
  const formats = new Map<string, (value: number) => string>();
  const varied = axesOf(sweep).map(({ name }) => variableOf(sweep, name));
  for (const factor of [...cells.flatMap(factorsOf), ...varied])
    formats.set(flagName(factor.name), (value) => valueLabel(factor, value));
  for (const statistic of Object.values<Statistic>(STATISTICS)) {
    for (const column of [columnOf(statistic), ...boundsOf(statistic)])
      formats.set(column, (value) => formatStatistic(statistic, value));
  }
  return formats;
}

/** As `sweepTable`, with a row for each placement in place of a cell's pooled statistics. */
function placementTable(findings: Findings): ReturnType<typeof sweepTable> {
  const { columns, rows } = sweepTable(findings);
  const [axes, status] = [axesOf(findings.sweep).length, columns.indexOf('Status')];
  const own = findings.cells.map(({ outcome }) =>
    outcome?.analysis ? placementRows(outcome.analysis) : [{}],
  );
  const names = [...new Set(own.flatMap(([first]) => Object.keys(first)))];
  const labels = names.map((name) => (name === 'seed' ? 'placement-seed' : flagName(name)));
  return {
    columns: columns.toSpliced(axes, status - axes, ...labels),
    rows: rows.flatMap((row, cell) =>
      own[cell].map((one) =>
        row.toSpliced(axes, status - axes, ...names.map((name) => Reflect.get(one, name) ?? null)),
      ),
    ),
  };
}

/** A changed preset says so, and its name still tells the panels of one figure apart. */
function figureOf({ preset, source }: Findings): string | undefined {
  return preset ? `${preset.name}${source ? '' : ', changed'}` : undefined;
}

/** One table for all the panels of a figure, with the columns of any of them. */
export function sweepCsv(panels: Findings[], { perPlacement = false } = {}): string {
  const records = panels.flatMap((findings) => {
    const { columns, rows } = (perPlacement ? placementTable : sweepTable)(findings);
    return rows.map((row) => ({
      ...(findings.preset && { figure: figureOf(findings) }),
      ...Object.fromEntries(columns.map((column, at) => [column, row[at]])),
    }));
  });
  const columns = [...new Set(records.flatMap(Object.keys))];
  return toCsv([columns, ...records.map((record) => columns.map((at) => Reflect.get(record, at)))]);
}

export function twinsNote({ sweep }: Findings): string | null {
  if (!axesOf(sweep).some(({ name }) => isRounds(name))) return null;
  return 'These count twins (same round and receiver), which no attack can tell apart, so more rounds can score lower.';
}

/** For a terminal. */
export function sweepLines(findings: Findings): string[] {
  const { preset, sweep, cells, title, source, caption, comparisons } = findings;
  const axes = axesOf(sweep);
  const labels = axes.map((axis) => labelsOf(sweep, axis));
  const first = firstStatistics(findings);
  const statistics = statisticsIn(outcomesOf(findings), first).filter(
    ({ label, minor }, at) =>
      (!minor || at < first.length) &&
      (sweep.options.beside === 'first-spy' || !label.startsWith('First-spy')),
  );
  const isPooled = cells.some(({ outcome }) => outcome?.analysis?.intervals);
  const isScored = cells.some(({ outcome }) => intervalIn(outcome, STATISTICS.actual));
  const heading = [
    ...axes.map(({ name }) => variableOf(sweep, name).parameter.label),
    ...statistics.map(({ label }) => label),
  ];
  const rows = cells.map(({ group, series, outcome }) => [
    ...labels.map((names, axis) => names[axis === 0 ? group : series]),
    ...statistics.map((one) => describeStatistic(one, outcome)),
    outcome?.error ?? simulatedIn(outcome) ?? '',
  ]);
  const claims = comparisons
    .filter(({ index }) => index >= 0)
    .map(({ claim, where, paper, ours }) => [
      STATISTICS[claim.statistic].label,
      where,
      paper,
      ours,
    ]);
  return [
    present(source, title).join(': '),
    caption,
    '',
    ...aligned([heading, ...rows]),
    ...(isPooled ? ['In brackets: 95% intervals over placements.'] : []),
    ...present(isScored && 'In brackets: 95% intervals.', twinsNote(findings)),
    '',
    ...(findings.overall === 'wanting' && !source
      ? [`${UNLIKE_SHARES} Add --overall to compare them.`, '']
      : []),
    ...(claims.length > 0 ? [...aligned([['Claim', 'At', 'Paper', 'Ours'], ...claims]), ''] : []),
    // The notes quote the preset's own figures, so they go once no cell is the paper's.
    ...(preset && (source || claims.length > 0) ? [...preset.notes, ''] : []),
  ];
}

/** One object for each cell, as --json prints it. An entropy cell has the fields of `analyze`. */
export function sweepRecords(
  { preset, source, cells, comparisons }: Findings,
  { perPlacement = false } = {},
) {
  return cells.map((cell, index) => {
    const { status: _, analysis, learning, success, ...rest } = cell.outcome ?? {};
    const paper = comparisons
      .filter((comparison) => comparison.index === index)
      .map(({ claim: { statistic, value, bound, upTo } }) => ({ statistic, value, bound, upTo }));
    return {
      figure: preset?.name,
      ...(preset && !source && { changed: true }),
      ...(assumedIn(cell).length > 0 && { assumptions: assumedIn(cell) }),
      at: plainValues(cell.at),
      ...(analysis && withoutRows(analysis)),
      ...(analysis && perPlacement && { perPlacement: placementRows(analysis) }),
      ...learning,
      ...success,
      ...rest,
      settings: plainValues(inputsOf(cell)),
      ...(paper.length > 0 && { paper }),
    };
  });
}
