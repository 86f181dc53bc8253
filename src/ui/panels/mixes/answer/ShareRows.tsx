import { formatShare } from '../../../../engine/format';
import type { Trace } from '../../../../engine/mixes/trace';
import type { Canvas } from '../../../../report/figures/Figure';
import { diamond } from '../../../../report/figures/Legend';
import { SenderRows } from './SenderRows';

export interface ShareRow {
  name: string;
  mean: number;
  low: number;
  high: number;
  truth: number | null;
}

interface ShareRowsProps extends Canvas {
  trace: Trace;
  label: string;
  rows: ShareRow[];
  room: number;
  isRed: boolean;
}

/** A dot for each mean, on a band for its credible interval. Both glide to a new result. */
export function ShareRows({ isRed, ...props }: ShareRowsProps) {
  const { palette, fontSize: em } = props;
  const colour = isRed ? palette.danger : palette.accent;
  const radius = 0.36 * em;
  return (
    <SenderRows {...props} hasAxis textOf={({ mean }) => formatShare(mean, 0)}>
      {({ mean, low, high, truth }, x) => (
        <>
          <rect
            x={x(low) - radius}
            y={-radius}
            width={x(high) - x(low) + 2 * radius}
            height={2 * radius}
            rx={radius}
            fill={colour}
            fillOpacity={0.28}
          />
          <circle cx={x(mean)} r={radius} fill={colour} />
          {truth !== null && (
            <path d={diamond(x(truth), 0, 0.55 * em)} fill="none" stroke={palette.text} />
          )}
        </>
      )}
    </SenderRows>
  );
}
