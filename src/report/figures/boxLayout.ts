import { ticks } from 'd3-array';
import type { BoxStatistics } from '../../engine/analysis/distribution';
import { suspectsAt } from '../../engine/format';
import type { Canvas } from './Figure';
import { type LegendEntry, layOutLegend } from './Legend';
import { seriesColour } from './palette';
import { linear } from './scale';
import { clipText, LINE_HEIGHT, textWidth, wrapText } from './text';

/** What one box shows. Its fields are named so that an Analysis can be passed as one. */
export interface BoxDatum {
  /** Null when nothing was intercepted; left out when not yet computed. */
  entropy?: BoxStatistics | null;
  /** The share written above the box. */
  intercepted?: number;
  ceilingBits?: number;
  /** A value to compare with, such as a paper's median. */
  referenceBits?: number;
  /** At 95%. */
  meanInterval?: [low: number, high: number];
  /** An estimate is dashed, and an earlier result is grey. */
  look?: 'estimate' | 'earlier' | 'failed';
}

export interface BoxGroup {
  label: string;
  /** One for each series. */
  boxes: BoxDatum[];
}

export interface BoxPlotData {
  groups: BoxGroup[];
  /** Names for the legend, in the order of each group's boxes. */
  series?: string[];
  xLabel?: string;
  yLabel?: string;
  referenceLabel?: string;
  /** Holds the axis at least this high, so that it stays still as boxes arrive. */
  maxBits?: number;
}

export const CEILING_DASHES = '4 3';
const SMALLEST_LABEL_SCALE = 0.7;
const SHARE_SCALE = 0.92;
const SLANTED_LABEL_EM = 9;

export function layOutBoxes(data: BoxPlotData, { width, height, palette, fontSize: em }: Canvas) {
  const { groups, series = [], xLabel, referenceLabel = 'Reference', maxBits = 0 } = data;
  const all = groups.flatMap((group) => group.boxes);
  const has = (field: keyof BoxDatum) => all.some((datum) => datum[field] !== undefined);
  const entries = series.map(
    (label, index): LegendEntry => ({ label, colour: seriesColour(palette, index), mark: 'box' }),
  );
  if (has('referenceBits'))
    entries.push({ label: referenceLabel, colour: palette.text, mark: 'diamond' });
  if (has('ceilingBits')) {
    entries.push({
      label: 'Ceiling: all honest nodes equally likely',
      colour: palette.textMuted,
      mark: 'line',
      dashes: CEILING_DASHES,
    });
  }
  const legend = layOutLegend(entries, width, em);

  const highest = all.reduce(
    (top, { entropy, ceilingBits = 0, referenceBits = 0 }) =>
      Math.max(top, entropy?.max ?? 0, ceilingBits, referenceBits),
    Math.max(1, maxBits),
  );
  const topBits = Math.ceil(highest - 1e-9);
  const left = 3.1 * em;
  const right = width - 2.1 * em - textWidth(suspectsAt(topBits), em);
  const band = (right - left) / Math.max(1, groups.length);
  const perGroup = Math.max(1, ...groups.map((group) => group.boxes.length));
  const slot = perGroup === 1 ? band : Math.min((0.84 * band) / perGroup, 5 * em);

  const shareSize = SHARE_SCALE * em;
  const sharesUpright = slot < textWidth('88.8%', shareSize) + 2;
  const sharesHeight = sharesUpright ? 3.9 * em : 2.2 * em;
  const top = legend.height + (has('intercepted') ? sharesHeight : 0.7 * em);

  const labels = layOutLabels(
    groups.map((group) => group.label),
    band,
    em,
  );
  const bottom = Math.max(top + em, height - labels.height - (xLabel ? 1.7 * em : 0));
  const y = linear([0, topBits], [bottom, top]);
  const tickCount = Math.max(1, Math.min(topBits, (bottom - top) / (2.2 * em)));
  return {
    legend,
    left,
    right,
    top,
    bottom,
    band,
    slot,
    labels,
    shares: {
      shown: has('intercepted'),
      upright: sharesUpright,
      fontSize: Math.min(shareSize, slot),
    },
    y: (bits: number) => Number(y(bits).toFixed(2)),
    ticks: ticks(0, topBits, tickCount).filter(Number.isInteger),
    x: (group: number, index = (perGroup - 1) / 2) =>
      Number((left + (group + 0.5) * band + (index - (perGroup - 1) / 2) * slot).toFixed(2)),
  };
}

export type BoxLayout = ReturnType<typeof layOutBoxes>;

/** Labels wrap to two lines while there is room, then slant, then thin out. */
export function layOutLabels(labels: string[], band: number, em: number) {
  const widest = Math.max(0, ...labels.map((label) => textWidth(label, em)));
  const room = band - 2;
  if (widest <= room || band >= 4 * em) {
    const words = labels.flatMap((label) => label.split(' '));
    const scales = words.map((word) => (room - 1) / textWidth(word, em));
    // Shrinking is no use to a word that would be cut off anyway.
    const fontSize = em * Math.min(1, ...scales.filter((scale) => scale >= SMALLEST_LABEL_SCALE));
    const lines = labels.map((label) => wrapText(label, room, fontSize, 2));
    const rows = Math.max(1, ...lines.map((label) => label.length));
    return { lines, fontSize, slanted: false, height: (0.8 + rows * LINE_HEIGHT) * em };
  }
  const every = Math.ceil((1.5 * em) / band);
  const length = Math.min(widest, SLANTED_LABEL_EM * em);
  const lines = labels.map((label, index) =>
    index % every === 0 ? [clipText(label, SLANTED_LABEL_EM * em, em)] : [],
  );
  return { lines, fontSize: em, slanted: true, height: 1.6 * em + length * Math.SQRT1_2 };
}
