import { nice, ticks } from 'd3-array';
import { formatCount } from '../../engine/format';
import { layOutLabels } from './boxLayout';
import type { Canvas } from './Figure';
import { type LegendEntry, layOutLegend } from './Legend';
import { seriesColour } from './palette';
import { linear } from './scale';

export interface LinePoint {
  x: number;
  /** Null or left out where there is nothing to draw. */
  y?: number | null;
  band?: [low: number, high: number];
  /** A companion, such as the predicted share, joined by a dashed line. */
  second?: number | null;
  /** What could be had without trying, joined by a dotted line. */
  floor?: number | null;
  reference?: number;
  isEstimate?: boolean;
}

export interface LineSeries {
  /** '' keeps it out of the legend. */
  name: string;
  /** In order of x. */
  points: LinePoint[];
  dashed?: boolean;
}

export interface LinePlotData {
  series: LineSeries[];
  /** It counts something, unless it has `names`: those are evenly spaced, and x indexes them. */
  x: { label: string; domain?: [number, number]; names?: string[] };
  /** By default from 0 to above the highest point. */
  y: { label: string; domain?: [number, number]; format?(value: number): string };
  secondLabel?: string;
  floorLabel?: string;
  referenceLabel?: string;
}

export const DASHES = '5 4';
export const DOTS = '1.5 3';

const rounded = (pixels: number) => Number(pixels.toFixed(2));

export function layOutLines(data: LinePlotData, canvas: Canvas) {
  const { width, height, fontSize: em } = canvas;
  const { series, x: xAxis, y: yAxis } = data;
  const points = series.flatMap((line) => line.points);
  const legend = layOutLegend(legendOf(data, canvas), width, em);
  const [left, right, top] = [4.9 * em, width - (xAxis.names ? 1 : 1.5) * em, legend.height + em];

  const xs = points.map((point) => point.x);
  const span = xAxis.names ? [-0.5, xAxis.names.length - 0.5] : [Math.min(...xs), Math.max(...xs)];
  const [first, last] = xAxis.domain ?? span;
  const x = linear([first, last], [left, right]);
  const xTicks =
    xAxis.names?.map((_, index) => index) ??
    ticks(first, last, Math.min(8, (right - left) / (5 * em))).filter(Number.isInteger);
  const band = (right - left) / Math.max(1, xTicks.length);
  const labels = layOutLabels(xAxis.names ?? xTicks.map(formatCount), band, em);

  const bottom = Math.max(top + em, height - labels.height - 1.7 * em);
  const heights = points.flatMap(({ y, second, floor, band }) =>
    [y, second, floor, band?.[1]].map((height) => height ?? 0),
  );
  const tickCount = Math.max(2, Math.min(6, (bottom - top) / (3 * em)));
  const [least, most] = yAxis.domain ?? [0, Math.max(0.01, ...heights)];
  const [low, high] = nice(least, most, tickCount);
  const y = linear([low, high], [bottom, top]);

  // Series stand a little apart where their error bars would otherwise cover each other.
  const hasBars = xAxis.names && points.some((point) => point.band);
  const stagger = hasBars ? Math.min(0.5 * em, band / (2 * series.length)) : 0;
  const middle = (series.length - 1) / 2;
  return {
    ...{ legend, left, right, top, bottom, labels, xTicks },
    yTicks: ticks(low, high, tickCount),
    x: (value: number, line = middle) => rounded(x(value) + (line - middle) * stagger),
    y: (value: number) => rounded(y(Math.min(high, Math.max(low, value)))),
  };
}

export type LineLayout = ReturnType<typeof layOutLines>;

function legendOf(data: LinePlotData, { palette }: Canvas): LegendEntry[] {
  const { series, secondLabel, floorLabel, referenceLabel } = data;
  const entries = series.flatMap(({ name, dashed }, line): LegendEntry[] => {
    const look = { colour: seriesColour(palette, line), dashes: dashed ? DASHES : undefined };
    // The axis says what a lone line is, but not which of several networks or schemes.
    return name && (series.length > 1 || data.x.names)
      ? [{ label: name, mark: 'line', ...look }]
      : [];
  });
  if (secondLabel) {
    entries.push({ label: secondLabel, colour: palette.textMuted, mark: 'line', dashes: DASHES });
  }
  if (floorLabel) {
    entries.push({ label: floorLabel, colour: palette.textMuted, mark: 'line', dashes: DOTS });
  }
  const hasReference = series.some(({ points }) => points.some((at) => at.reference !== undefined));
  if (referenceLabel && hasReference) {
    entries.push({ label: referenceLabel, colour: palette.text, mark: 'diamond' });
  }
  return entries;
}
