import { describeSweep, type Findings, titleOf } from '../engine/sweeps/report';
import { formatStatistic, STATISTICS, statisticsIn } from '../engine/sweeps/statistics';
import { axesOf, cellsOf, labelsOf, variableOf } from '../engine/sweeps/sweep';
import { valuesOf } from '../engine/sweeps/variables';
import { aligned } from '../report/results/plainText';

export function sweepLines({ preset, sweep, outcomes, comparisons }: Findings): string[] {
  const axes = axesOf(sweep);
  const labels = axes.map((axis) => labelsOf(sweep, axis));
  const showsFirstSpy = sweep.base.extras.beside === 'first-spy';
  const statistics = statisticsIn(outcomes).filter(
    ({ label, minor }) => !minor && (showsFirstSpy || !label.startsWith('First-spy')),
  );
  const heading = [
    ...axes.map(({ name }) => variableOf(sweep, name).parameter.label),
    ...statistics.map(({ label }) => label),
  ];
  const rows = cellsOf(sweep).map(({ group, series }, index) => {
    const outcome = outcomes[index];
    return [
      ...labels.map((names, axis) => names[axis === 0 ? group : series]),
      ...statistics.map((one) => formatStatistic(one, outcome && one.of(outcome))),
      outcome?.error ?? (outcome?.analysis?.sampled ? 'simulated' : ''),
    ];
  });
  const claims = comparisons
    .filter(({ index }) => index >= 0)
    .map(({ claim, where, paper, ours }) => [
      STATISTICS[claim.statistic].label,
      where,
      paper,
      ours,
    ]);
  const title = titleOf(preset, sweep);
  return [
    title === preset?.title ? `${preset.source}: ${title}` : title,
    describeSweep(sweep),
    ...(outcomes.some((outcome) => outcome?.synthetic)
      ? ['Synthetic network, not real data.']
      : []),
    '',
    ...aligned([heading, ...rows]),
    '',
    ...(claims.length > 0 ? [...aligned([['Claim', 'At', 'Paper', 'Ours'], ...claims]), ''] : []),
    ...(preset ? [...preset.notes, ''] : []),
  ];
}

/** One object for each cell. An entropy cell has the fields of `anonscope analyze`. */
export function sweepRecords({ preset, sweep, outcomes, comparisons }: Findings): object[] {
  return cellsOf(sweep).map(({ at, setup }, index) => {
    const { status: _, analysis, learning, success, ...rest } = outcomes[index] ?? {};
    const paper = comparisons
      .filter((comparison) => comparison.index === index)
      .map(({ claim: { statistic, value, bound } }) => ({ statistic, value, bound }));
    return {
      figure: preset?.name,
      at,
      ...analysis,
      ...learning,
      ...success,
      ...rest,
      settings: valuesOf(setup),
      ...(paper.length > 0 && { paper }),
    };
  });
}
