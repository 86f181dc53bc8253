import type { BoxStatistics } from '../../engine/analysis/distribution';
import type { Interval } from '../../engine/analysis/intervals';
import { formatBits, formatCount, formatShare } from '../../engine/format';
import type { Outcome } from '../../engine/sweeps/outcome';
import { formatInterval, formatMargin, isWide } from '../results/pooling';

export interface Statistic {
  label: string;
  unit: keyof typeof FORMATS;
  /** Left out of a table for people, but not of a CSV. */
  minor?: boolean;
  of(outcome: Outcome): number | null | undefined;
}

const FORMATS = {
  bits: formatBits,
  share: formatShare,
  count: formatCount,
  ratio: (value: number) => value.toFixed(3),
};

const ofBox = (label: string, part: keyof BoxStatistics, minor = false): Statistic => ({
  label,
  unit: 'bits',
  minor,
  of: ({ analysis }) => analysis?.entropy?.[part],
});

const share = (label: string, of: Statistic['of'], minor = false): Statistic => ({
  label,
  unit: 'share',
  minor,
  of,
});

export const STATISTICS = {
  intercepted: share('Intercepted', ({ analysis }) => analysis?.intercepted),
  median: ofBox('Median', 'median'),
  mean: ofBox('Mean', 'mean'),
  q1: ofBox('First quartile', 'q1'),
  q3: ofBox('Third quartile', 'q3'),
  min: ofBox('Minimum', 'min', true),
  max: ofBox('Maximum', 'max', true),
  identified: share('Identified', ({ analysis }) => analysis?.identified),
  bestGuess: share('Best guess', ({ analysis }) => analysis?.bestGuess, true),
  leftOut: share('Left out by the hop limit', ({ analysis }) => analysis?.leftOut, true),
  firstSpyPrecision: share('First-spy precision', ({ analysis }) => analysis?.firstSpyPrecision),
  firstSpyRecall: share('First-spy recall', ({ analysis }) => analysis?.firstSpyRecall),
  overallBestGuess: share('Overall best guess', ({ analysis }) => analysis?.overall?.bestGuess),
  overallEntropy: {
    label: 'Overall entropy',
    unit: 'bits',
    of: ({ analysis }) => analysis?.overall?.entropyBits,
  },
  degreeOfAnonymity: {
    label: 'Degree of anonymity',
    unit: 'ratio',
    minor: true,
    of: ({ analysis }) => analysis?.entropy && analysis.entropy.mean / (analysis.ceilingBits || 1),
  },
  usableNodes: {
    label: 'Usable nodes',
    unit: 'count',
    minor: true,
    of: ({ analysis }) => analysis?.nodes,
  },
  zeroCentrality: share('Nodes with no centrality', ({ centrality }) => centrality?.[0]),
  accuracy: share('Edges learned', ({ learning }) => learning?.accuracy),
  hiddenAccuracy: share('Between honest nodes', ({ learning }) => learning?.hiddenAccuracy),
  actual: share('Traced correctly', ({ success }) => success?.actual),
  margin: share('95% margin', ({ success }) => success?.margin, true),
  predicted: share('Predicted', ({ success }) => success?.predicted),
  byActivity: share('By activity', ({ success }) => success?.byActivity),
  messages: { label: 'Messages', unit: 'count', of: ({ success }) => success?.messages },
} satisfies Record<string, Statistic>;

export type StatisticName = keyof typeof STATISTICS;

/** The margin of a statistic that is simulated, where placements are not pooled. */
function marginIn(outcome: Outcome | null | undefined, statistic: Statistic): number | undefined {
  const margins = outcome?.analysis?.overall?.margins;
  if (statistic === STATISTICS.overallBestGuess) return margins?.bestGuess;
  return statistic === STATISTICS.overallEntropy ? margins?.entropyBits : undefined;
}

/** A statistic's 95% interval, over pooled placements or messages, or from its margin, if it has one. */
export function intervalIn(
  outcome: Outcome | null | undefined,
  statistic: Statistic,
): Interval | undefined {
  const [value, margin] = [outcome && statistic.of(outcome), marginIn(outcome, statistic)];
  if (typeof value === 'number' && margin !== undefined) {
    const most = statistic.unit === 'share' ? 1 : Infinity;
    return [Math.max(0, value - margin), Math.min(most, value + margin)];
  }
  const { intervals = {}, overall, ceilingBits } = outcome?.analysis ?? {};
  const { meanEntropy, ...shares } = intervals;
  const { low = null, high = null } = outcome?.success ?? {};
  const byName: Partial<Record<StatisticName, Interval>> = {
    ...shares,
    mean: meanEntropy,
    degreeOfAnonymity: meanEntropy?.map((bits) => bits / (ceilingBits || 1)) as Interval,
    overallBestGuess: overall?.intervals?.bestGuess,
    overallEntropy: overall?.intervals?.entropyBits,
    actual: low === null || high === null ? undefined : [low, high],
  };
  return Object.entries(byName).find(
    ([name]) => STATISTICS[name as StatisticName] === statistic,
  )?.[1];
}

/** Its value, and then its interval if it has one. */
export function describeStatistic(
  statistic: Statistic,
  outcome: Outcome | null | undefined,
): string {
  const value = formatStatistic(statistic, outcome && statistic.of(outcome));
  const margin = marginIn(outcome, statistic);
  if (margin !== undefined)
    return `${value} (${formatMargin(margin, statistic.unit === 'bits' ? 'bits' : 'share')})`;
  const interval = intervalIn(outcome, statistic);
  return isWide(interval)
    ? `${value} (${formatInterval(interval, FORMATS[statistic.unit])})`
    : value;
}

export function formatStatistic({ unit }: Statistic, value: number | null | undefined): string {
  return value === null || value === undefined ? '–' : FORMATS[unit](value);
}

export const OVERALL: StatisticName[] = ['overallEntropy', 'overallBestGuess'];

/** Whether a statistic's value is a first estimate, which a better one will replace. */
export function isRough(outcome: Outcome | null | undefined, name: StatisticName): boolean {
  return (
    outcome?.status === 'estimate' || (outcome?.status === 'awaiting' && OVERALL.includes(name))
  );
}

/** The statistics that any of the outcomes has, with those named first. */
export function statisticsIn(
  outcomes: (Outcome | null)[],
  first: StatisticName[] = [],
): Statistic[] {
  const all: Statistic[] = [...first.map((name) => STATISTICS[name]), ...Object.values(STATISTICS)];
  return [...new Set(all)].filter(({ of }) =>
    outcomes.some((outcome) => outcome && typeof of(outcome) === 'number'),
  );
}
