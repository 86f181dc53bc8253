import type { Canvas } from '../../../report/figures/Figure';

/** Props that make recharts look like the box plot. */
export function plotStyle({ width, height, palette, fontSize }: Canvas) {
  const text = { fill: palette.textMuted, fontSize };
  return {
    text,
    // The table view serves the keyboard and screen readers.
    chart: { width, height, accessibilityLayer: false },
    axis: { tick: text, tickLine: false, axisLine: false, tickSize: fontSize / 3 },
    baseline: { stroke: palette.borderStrong },
    grid: { vertical: false, stroke: palette.border },
    xLabel: (value: string) => ({
      ...text,
      value,
      position: 'insideBottom' as const,
      offset: fontSize / 2,
    }),
    yLabel: (value: string) => ({
      ...text,
      value,
      angle: -90,
      position: 'insideLeft' as const,
      offset: fontSize / 2,
      textAnchor: 'middle' as const,
    }),
    tooltip: {
      isAnimationActive: false,
      separator: ': ',
      contentStyle: {
        padding: '0.25rem 0.5rem',
        border: `1px solid ${palette.border}`,
        borderRadius: 'var(--radius)',
        background: palette.surface,
      },
      itemStyle: { padding: 0, color: palette.text },
    },
  };
}
