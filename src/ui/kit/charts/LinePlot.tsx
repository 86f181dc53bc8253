import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { Canvas } from '../../../report/figures/Figure';
import { Legend, type LegendEntry, layOutLegend } from '../../../report/figures/Legend';
import { seriesColour } from '../../../report/figures/palette';
import { plotStyle } from './plotStyle';

export interface LineSeries {
  name: string;
  /** In order of x. */
  points: { x: number; y: number; band?: [low: number, high: number] }[];
  dashed?: boolean;
}

interface LineAxis {
  label: string;
  log?: boolean;
  /** By default: the data's range, and from 0 on a linear y axis. */
  domain?: [number, number];
  format?(value: number): string;
}

interface LinePlotProps extends Canvas {
  series: LineSeries[];
  x: LineAxis;
  y: LineAxis;
}

const DASHES = '5 3';
const MOST_DOTS = 24;
const plain = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 4 });

export default function LinePlot({ series, x, y, ...canvas }: LinePlotProps) {
  const { palette, fontSize: em, width } = canvas;
  const style = plotStyle(canvas);
  const lines = series.map((line, index) => ({
    ...line,
    colour: seriesColour(palette, index),
    dashes: line.dashed ? DASHES : undefined,
  }));
  const entries = lines.map(
    ({ name, colour, dashes }): LegendEntry => ({ label: name, colour, dashes, mark: 'line' }),
  );
  const legend = layOutLegend(lines.length > 1 ? entries : [], width, em);
  const { format: formatX = plain } = x;
  const { format: formatY = plain } = y;
  const isWhole = series.every(({ points }) => points.every((point) => Number.isInteger(point.x)));
  return (
    <ComposedChart {...style.chart} margin={{ top: legend.height + em, right: 1.5 * em }}>
      <Legend layout={legend} textColour={palette.textMuted} />
      <CartesianGrid {...style.grid} />
      <XAxis
        {...style.axis}
        type="number"
        dataKey="x"
        scale={x.log ? 'log' : 'auto'}
        domain={x.domain ?? ['dataMin', 'dataMax']}
        allowDecimals={!isWhole}
        allowDuplicatedCategory={false}
        axisLine={style.baseline}
        height={3.2 * em}
        tickFormatter={(value) => formatX(value)}
        label={style.xLabel(x.label)}
      />
      <YAxis
        {...style.axis}
        scale={y.log ? 'log' : 'auto'}
        domain={y.domain ?? [y.log ? 'auto' : 0, 'auto']}
        niceTicks={y.log || y.domain ? 'auto' : 'snap125'}
        width={4.8 * em}
        tickFormatter={(value) => formatY(value)}
        label={style.yLabel(y.label)}
      />
      <Tooltip
        {...style.tooltip}
        cursor={style.baseline}
        labelFormatter={(value) => `${x.label}: ${formatX(Number(value))}`}
        formatter={(value) => formatY(Number(value))}
      />
      {lines
        .filter(({ points }) => points.some((point) => point.band))
        .map(({ name, points, colour }) => (
          <Area
            key={name}
            data={points}
            dataKey="band"
            stroke="none"
            fill={colour}
            fillOpacity={0.15}
            activeDot={false}
            tooltipType="none"
            isAnimationActive={false}
          />
        ))}
      {lines.map(({ name, points, colour, dashes }) => (
        <Line
          key={name}
          name={name}
          data={points}
          dataKey="y"
          stroke={colour}
          strokeWidth={em / 6}
          strokeDasharray={dashes}
          dot={points.length <= MOST_DOTS && { r: em / 4, fill: colour, stroke: 'none' }}
          isAnimationActive={false}
        />
      ))}
    </ComposedChart>
  );
}
