import type { ReactNode } from 'react';
import { formatShare } from '../../engine/format';
import { MAX_NODES } from '../../engine/graph/topology';
import type { MeasureName } from '../../engine/sweeps/measurement';
import { repeatsOf } from '../../engine/sweeps/measures';
import { generatorOf } from '../../engine/sweeps/networks';
import { CENTRALITY_BINS } from '../../engine/sweeps/outcome';
import { variableOf } from '../../engine/sweeps/sweep';
import { interceptedNoun, overallTitle } from '../results/overall';
import { present } from '../results/report';
import type { Findings } from '../sweeps/findings';
import { labelsOf, namesOf } from '../sweeps/labels';
import {
  formatStatistic,
  intervalIn,
  isRough,
  STATISTICS,
  type Statistic,
  type StatisticName,
} from '../sweeps/statistics';
import { type BoxPlace, BoxPlot, WHISKER_RULE } from './BoxPlot';
import type { Canvas, Captions } from './Figure';
import { LinePlot } from './LinePlot';
import type { LinePlotData, LinePoint } from './lineLayout';

export interface Picking {
  selected?: BoxPlace | null;
  onSelect?(place: BoxPlace): void;
}

export interface Panel {
  title: string;
  /** How to read it. */
  caption: string;
  /** It has its results, and none of them can be drawn. */
  isBlank?: boolean;
  draw(props: Canvas & Captions & Picking): ReactNode;
  /** Its data, where the sweep's own table lacks them. */
  table?(): {
    columns: string[];
    rows: (string | number | null)[][];
    formats: Map<string, (value: number) => string>;
  };
}

const ALL_SHARES = { domain: [0, 1] as [number, number], format: formatShare };

/** The figures of a sweep, the main one first. The page and the command line both draw these. */
export function sweepPanels(findings: Findings): Panel[] {
  const { measure, options } = findings.sweep;
  const beside = {
    none: [],
    centrality: [centralityPanel],
    'first-spy': [precisionPanel, recallPanel],
  };
  const entropy = {
    leading: [overallEntropyPanel, entropyPanel, overallGuessPanel],
    following: [entropyPanel, overallEntropyPanel, overallGuessPanel],
    wanting: [entropyPanel],
    absent: [entropyPanel],
  };
  const lead: Partial<Record<typeof options.lead, ((grid: Grid) => Panel)[]>> = {
    share: [interceptedPanel],
    degree: [degreePanel],
  };
  // A box has no room for the interval of its share. The papers' figures stay as they were drawn.
  const isPooled = !findings.preset && findings.cells.some((cell) => repeatsOf(cell) > 1);
  const spread = isPooled && options.lead !== 'share' ? [interceptedPanel] : [];
  const panels: Record<MeasureName, ((grid: Grid) => Panel)[]> = {
    entropy: [
      ...(lead[options.lead] ?? []),
      ...entropy[findings.overall],
      ...beside[options.beside],
      ...spread,
    ],
    probing: [learningPanel],
    disclosure: [successPanel],
  };
  const grid = gridOf(findings);
  const drawn = panels[measure].map((panel) => panel(grid));
  // One that is asked to lead takes the sweep's title from the boxes.
  if (measure !== 'entropy' || !lead[options.lead]) return drawn;
  return [
    { ...drawn[0], title: findings.source ? grid.title : drawn[0].title },
    { ...drawn[1], title: 'Entropy of what is intercepted' },
    ...drawn.slice(2),
  ];
}

type Entry = Findings['cells'][number] & { stated(statistic: StatisticName): number | undefined };

function gridOf({ sweep, cells, title, comparisons }: Findings) {
  const entries = cells.map(
    (cell, index): Entry => ({
      ...cell,
      // A bound, such as "over 90%", is no point to mark.
      stated: (statistic) =>
        comparisons.find(
          ({ claim, index: at }) =>
            at === index &&
            claim.statistic === statistic &&
            (claim.bound ?? 'about') === 'about' &&
            !claim.upTo,
        )?.claim.value,
    }),
  );
  return {
    title,
    entries,
    labels: labelsOf(sweep, sweep.axis),
    xLabel: variableOf(sweep, sweep.axis.name).parameter.label,
    series: sweep.series ? namesOf(sweep, sweep.series) : undefined,
  };
}

type Grid = ReturnType<typeof gridOf>;

function entropyPanel({ title, entries, labels, xLabel, series }: Grid): Panel {
  const groups = labels.map((label, group) => ({
    label,
    boxes: entries
      .filter((entry) => entry.group === group)
      .map(({ outcome, stated }) => ({
        entropy: outcome?.analysis?.entropy,
        intercepted: outcome?.analysis?.intercepted,
        ceilingBits: outcome?.analysis?.ceilingBits,
        referenceBits: stated('median'),
        meanInterval: outcome?.analysis?.intervals?.meanEntropy,
        look:
          outcome?.status === 'done' || outcome?.status === 'awaiting'
            ? undefined
            : outcome?.status,
      })),
  }));
  const isMin = entries.every(({ scenario }) => scenario.settings.entropy === 'min');
  const maxBits = Math.max(...entries.map(expectedBits));
  const data = {
    groups,
    series,
    xLabel,
    maxBits,
    yLabel: isMin ? 'Min-entropy (bits)' : undefined,
  };
  const isSampled = entries.some(({ outcome }) => outcome?.analysis?.sampled);
  return {
    title,
    caption: `Above each box: the share of ${interceptedThings(entries)} intercepted. ${WHISKER_RULE}${hasIntervals(entries) ? ' Bar on the cross: its 95% interval.' : ''}${isSampled ? ' Some boxes come from simulation.' : ''}`,
    draw: (props) => <BoxPlot {...props} {...data} referenceLabel="The paper's median" />,
  };
}

/** Of a stem scheme only the stems count here, since the broadcasts are heard anyway. */
function interceptedThings(entries: Entry[]): string {
  const nouns = new Set(entries.map(({ scenario }) => interceptedNoun(scenario.settings)));
  if (nouns.size === 1) return `${[...nouns][0]}s`;
  return nouns.has('stem') ? 'stems or transactions' : 'transactions';
}

/** The ceiling of a box that is still to come, so that the axis stays put when it arrives. */
function expectedBits({ scenario, outcome }: Entry): number {
  const generator = outcome ? null : generatorOf(scenario.network);
  return Math.log2(Math.min(MAX_NODES, generator?.size(generator.values).nodes || 1)) || 0;
}

function curvesOf(
  { entries, labels, xLabel, series }: Grid,
  point: (entry: Entry) => Omit<LinePoint, 'x'>,
) {
  const curves = (series ?? ['']).map((name, index) => ({
    name,
    points: entries
      .filter((entry) => entry.series === index)
      .map((entry) => ({
        x: entry.group,
        isEstimate: entry.outcome?.status === 'estimate',
        ...point(entry),
      })),
  }));
  return {
    x: { label: xLabel, names: labels },
    series: curves,
    referenceLabel: "The paper's value",
  };
}

function curvePanel(title: string, caption: string, data: LinePlotData): Panel {
  return { title, caption, draw: (props) => <LinePlot {...props} {...data} /> };
}

const hasIntervals = (entries: Entry[]) => entries.some((entry) => repeatsOf(entry) > 1);

/** One statistic of an analysis, with its interval and any value that a paper states. */
function statisticPanel(grid: Grid, name: StatisticName, caption: string): Panel {
  const statistic: Statistic = STATISTICS[name];
  const { label, unit } = statistic;
  const isEmpty = !grid.entries.some(({ outcome }) => outcome && statistic.of(outcome));
  const bars = hasIntervals(grid.entries) ? ' Bars: 95% intervals over placements.' : '';
  return curvePanel(label, caption + bars, {
    ...curvesOf(grid, ({ outcome, stated }) => ({
      y: outcome && statistic.of(outcome),
      band: intervalIn(outcome, statistic),
      reference: stated(name),
      isEstimate: isRough(outcome, name),
    })),
    y: {
      ...(unit === 'bits'
        ? { label: `${label} (bits)` }
        : { label, format: (value) => formatStatistic(statistic, value) }),
      ...(isEmpty && { domain: ALL_SHARES.domain }),
    },
  });
}

const interceptedPanel = (grid: Grid) =>
  statisticPanel(
    grid,
    'intercepted',
    `The share of all ${interceptedThings(grid.entries)} that the adversaries see.`,
  );

const degreePanel = (grid: Grid) =>
  statisticPanel(
    grid,
    'degreeOfAnonymity',
    'The mean entropy of what is intercepted, over the most that it could be. Higher hides more.',
  );

const recallPanel = (grid: Grid) =>
  statisticPanel(
    grid,
    'firstSpyRecall',
    'How often naming the predecessor finds a sender. Lower hides more.',
  );

const precisionPanel = (grid: Grid) =>
  statisticPanel(
    grid,
    'firstSpyPrecision',
    'Of the transactions put on a node by naming the predecessor, the share that are its own. Lower hides more.',
  );

/** What the figures over all transactions count in this sweep. */
function overallCaption({ entries }: Grid, figure: string): string {
  const scope = overallTitle(...entries.map(({ scenario }) => scenario.settings));
  const isSimulated = entries.some(({ outcome }) => outcome?.analysis?.overall?.simulated);
  const margins = hasIntervals(entries) ? '' : ', and their bars are 95% margins';
  const isAwaited = entries.some(({ outcome }) => outcome?.status === 'awaiting');
  return present(
    `${scope}: ${figure}`,
    isSimulated && `Some points come from simulation${margins}.`,
    isAwaited && 'These points follow the boxes.',
  ).join(' ');
}

function overallEntropyPanel(grid: Grid): Panel {
  const caption = overallCaption(grid, 'the mean Shannon entropy. Higher hides more.');
  return statisticPanel(grid, 'overallEntropy', caption);
}

function overallGuessPanel(grid: Grid): Panel {
  const caption = overallCaption(
    grid,
    'how often the likeliest suspect is right. Lower hides more.',
  );
  return statisticPanel(grid, 'overallBestGuess', caption);
}

function learningPanel(grid: Grid): Panel {
  return curvePanel(grid.title, 'The share of true edges learned, as a mean over placements.', {
    ...curvesOf(grid, ({ outcome, stated }) => ({
      y: outcome?.learning?.accuracy,
      reference: stated('accuracy'),
    })),
    y: { ...ALL_SHARES, label: 'Edges learned' },
  });
}

/** Without the truth the predictions are all there is, so they get the points. */
function predictionPanel(grid: Grid): Panel {
  const successes = grid.entries.flatMap(({ outcome }) => outcome?.success ?? []);
  const isBlank =
    successes.some(({ messages }) => messages > 0) &&
    successes.every(({ predicted }) => predicted === null);
  const caption = isBlank
    ? 'Nothing to draw: the trace holds no truth, and a baseline makes no prediction. Choose one of the Vida attacks.'
    : 'What the attack expects of itself, where it can say. The trace holds no truth to check it against. Dotted: what guessing by activity alone expects.';
  const curves = curvesOf(grid, ({ outcome }) => ({
    y: outcome?.success?.predicted,
    floor: isBlank ? null : outcome?.success?.byActivity,
  }));
  const panel = curvePanel(grid.title, caption, {
    ...curves,
    series: curves.series.map((curve) => ({ ...curve, dashed: true })),
    y: { ...ALL_SHARES, label: 'Messages traced' },
    secondLabel: 'Predicted',
    floorLabel: 'By activity',
  });
  return { ...panel, isBlank };
}

function successPanel(grid: Grid): Panel {
  if (grid.entries.every(({ scenario }) => scenario.mix.trace?.trace.truth === null))
    return predictionPanel(grid);
  const caption =
    'Solid: messages traced to the right sender, with 95% intervals. Dashed: what the attack expects of itself, where it can say. Dotted: guessing by activity alone.';
  return curvePanel(grid.title, caption, {
    ...curvesOf(grid, ({ outcome, stated }) => ({
      y: outcome?.success?.actual,
      band: intervalIn(outcome, STATISTICS.actual),
      second: outcome?.success?.predicted,
      floor: outcome?.success?.byActivity,
      reference: stated('actual'),
    })),
    y: { ...ALL_SHARES, label: 'Messages traced' },
    secondLabel: 'Predicted',
    floorLabel: 'By activity',
  });
}

function centralityPanel({ entries }: Grid): Panel {
  const data = {
    series: entries.map(({ label, outcome }) => ({
      name: label,
      points: CENTRALITY_BINS.map((_, bin) => ({ x: bin, y: outcome?.centrality?.[bin] })),
    })),
    x: {
      label: 'Betweenness, in multiples of the mean',
      names: CENTRALITY_BINS.map(({ label }) => label),
    },
    y: { label: 'Share of nodes', format: formatShare },
  };
  const bins = CENTRALITY_BINS.map(({ label }) => `Betweenness ${label}`);
  return {
    title: 'How centrality is spread',
    caption: 'Nodes at 0 lie on no cheapest route. The last bins hold the hubs.',
    table: () => ({
      columns: ['Result', ...bins, 'seed'],
      formats: new Map([...bins.map((bin) => [bin, formatShare] as const), ['seed', String]]),
      rows: entries.map(({ label, outcome, scenario }) => [
        label,
        ...CENTRALITY_BINS.map((_, bin) => outcome?.centrality?.[bin] ?? null),
        scenario.settings.seed,
      ]),
    }),
    // Its points are bins, not cells, so they cannot be picked.
    draw: ({ selected: _, onSelect: __, ...props }) => <LinePlot {...props} {...data} />,
  };
}
