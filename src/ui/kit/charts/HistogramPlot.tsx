import { nice, ticks } from 'd3-array';
import { memo } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Histogram } from '../../../engine/analysis/distribution';
import { formatShare } from '../../../engine/format';
import { Drawn, type PlotCanvas } from './Drawn';
import { plotStyle } from './plotStyle';

export interface HistogramPlotProps extends PlotCanvas {
  histogram: Histogram;
  /** The axis reaches at least this far. */
  maxBits: number;
}

const SHARE_TICKS = 5;

/** The bar at exactly 0 bits, where the adversary is certain, has the adversary's colour. */
function HistogramPlot({ histogram, maxBits, ...canvas }: HistogramPlotProps) {
  const { barBits, shares } = histogram;
  const { palette, fontSize: em, width } = canvas;
  const style = plotStyle(canvas);
  const topBits = Math.ceil(Math.max(1, maxBits, (shares.length - 1) * barBits));
  const bars = Array.from({ length: topBits / barBits + 1 }, (_, bar) => ({
    bits: bar * barBits,
    share: shares[bar] ?? 0,
    fill: bar === 0 ? palette.adversary : palette.accent,
  }));
  const isTall = canvas.height > 20 * em;
  const domain = nice(0, Math.max(0.01, ...shares), SHARE_TICKS);
  const [, top] = domain;
  const tickBits = Math.ceil((topBits * 2.6 * em) / width);
  return (
    <BarChart
      {...style.chart}
      data={bars}
      barCategoryGap="10%"
      margin={{ top: 0.8 * em, right: em / 2 }}
    >
      <CartesianGrid {...style.grid} />
      <XAxis
        {...style.axis}
        dataKey="bits"
        axisLine={style.baseline}
        height={3.2 * em}
        interval={tickBits / barBits - 1}
        label={style.xLabel('Entropy (bits)')}
      />
      <YAxis
        {...style.axis}
        width={(isTall ? 4.8 : 3.6) * em}
        label={isTall ? style.yLabel('Share of those intercepted') : undefined}
        domain={[0, top]}
        ticks={isTall ? ticks(...domain, SHARE_TICKS) : [0, top / 2, top]}
        tickFormatter={(share) => formatShare(share)}
      />
      <Tooltip
        {...style.tooltip}
        cursor={{ fill: palette.sunken }}
        labelFormatter={(bits) =>
          bits === 0 ? 'Exactly 0 bits' : `Over ${Number(bits) - barBits}, up to ${bits} bits`
        }
        formatter={(share) => formatShare(Number(share))}
      />
      <Bar dataKey="share" name="Share" radius={[2, 2, 0, 0]} isAnimationActive={false} />
      <Drawn onDrawn={canvas.onDrawn} />
    </BarChart>
  );
}

export default memo(HistogramPlot);
