import type { BoxPlotData } from '../../../report/figures/boxLayout';
import type { TableData } from './DataTable';

const STATISTICS = {
  median: 'Median',
  mean: 'Mean',
  min: 'Min',
  q1: 'Q1',
  q3: 'Q3',
  max: 'Max',
} as const;

/** The table view of a box plot. */
export function boxTable({ groups, series, xLabel = 'Result' }: BoxPlotData): TableData {
  const statistics = Object.keys(STATISTICS) as (keyof typeof STATISTICS)[];
  return {
    columns: [
      xLabel,
      ...(series ? ['Series'] : []),
      'Intercepted',
      ...statistics.map((name) => `${STATISTICS[name]} (bits)`),
    ],
    rows: groups.flatMap(({ label, boxes }) =>
      boxes.map(({ entropy, intercepted = null, look }, index) => [
        look === 'estimate' ? `${label} (estimate)` : label,
        ...(series ? [series[index]] : []),
        intercepted,
        ...statistics.map((name) => entropy?.[name] ?? null),
      ]),
    ),
  };
}
