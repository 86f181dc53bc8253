import { memo } from 'react';
import { Bar, BarChart, XAxis, YAxis } from 'recharts';
import { formatShare } from '../../../engine/format';
import { clipText, textWidth } from '../../../report/figures/text';
import { Drawn, type PlotCanvas } from './Drawn';
import { plotStyle } from './plotStyle';

export interface BarDatum {
  label: string;
  value: number;
  colour?: string;
}

export interface BarsPlotProps extends PlotCanvas {
  bars: BarDatum[];
  /** Keeps room for this many bars, so that they stay put when there are fewer. */
  rows?: number;
  /** The value of a full bar, drawn as a track. By default the largest bar is full. */
  max?: number;
  /** By default values are shares. */
  format?(value: number): string;
}

/** Horizontal bars, each with its name on the left and its value on the right. */
function BarsPlot({ bars, rows = 1, max, format = formatShare, ...canvas }: BarsPlotProps) {
  const { palette, fontSize: em, width, height } = canvas;
  const style = plotStyle(canvas);
  const data = bars.map(({ value, colour = palette.accent }, row) => ({
    row,
    value,
    fill: colour,
  }));
  const full = max ?? Math.max(0, ...bars.map((bar) => bar.value));
  const longest = Math.max(3 * em, ...bars.map((bar) => textWidth(bar.label, em)));
  const nameWidth = Math.min(0.38 * width, longest);
  const names = { ...style.axis, type: 'category', dataKey: 'row', interval: 0 } as const;
  const unused = height * Math.max(0, 1 - bars.length / rows);
  // Recharts would wrap a long name over its neighbours.
  const tick =
    (textOf: (bar: BarDatum) => string, textAnchor: 'start' | 'end', x: number) =>
    ({ y, index }: { y: number | string; index: number }) => (
      <text {...style.text} fill={palette.text} x={x} y={y} dy="0.35em" textAnchor={textAnchor}>
        {bars[index] && textOf(bars[index])}
      </text>
    );
  return (
    <BarChart
      {...style.chart}
      layout="vertical"
      data={data}
      barCategoryGap="22%"
      margin={{ bottom: unused }}
    >
      <XAxis type="number" domain={[0, full || 1]} hide />
      <YAxis
        {...names}
        width={nameWidth + 1.25 * em}
        tick={tick((bar) => clipText(bar.label, nameWidth + 1, em), 'start', 0)}
      />
      <YAxis
        {...names}
        yAxisId="values"
        orientation="right"
        width={4 * em}
        tick={tick((bar) => format(bar.value), 'end', width)}
      />
      <Bar
        dataKey="value"
        radius={3}
        // Recharts would drop a bar of no length, and its track with it.
        minPointSize={1}
        maxBarSize={1.6 * em}
        background={max !== undefined && { fill: palette.sunken, radius: 3 }}
        isAnimationActive={false}
      />
      <Drawn onDrawn={canvas.onDrawn} />
    </BarChart>
  );
}

export default memo(BarsPlot);
