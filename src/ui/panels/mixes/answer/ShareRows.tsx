import { formatShare } from '../../../../engine/format';
import { type Canvas, Figure } from '../../../../report/figures/Figure';
import { diamond } from '../../../../report/figures/Legend';
import { clipText, textWidth } from '../../../../report/figures/text';
import styles from './answer.module.css';

export interface ShareRow {
  name: string;
  mean: number;
  low: number;
  high: number;
  truth: number | null;
}

interface ShareRowsProps extends Canvas {
  label: string;
  rows: ShareRow[];
  /** Keeps room for this many, so that rows stay put when there are fewer. */
  room: number;
  isRed: boolean;
}

/** A dot for each mean, on a band for its credible interval. Both glide to a new result. */
export function ShareRows({ label, rows, room, isRed, ...canvas }: ShareRowsProps) {
  const { width, height, palette, fontSize: em } = canvas;
  const colour = isRed ? palette.danger : palette.accent;
  const longest = Math.max(2 * em, ...rows.map(({ name }) => textWidth(name, em)));
  const nameWidth = Math.min(0.5 * width, longest);
  const [left, right, bottom] = [nameWidth + 1.25 * em, width - 3.75 * em, height - 1.6 * em];
  const x = (share: number) => left + share * (right - left);
  const ticks = right - left > 14 * em ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1];
  const radius = 0.36 * em;
  return (
    <Figure {...canvas} label={label}>
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(${x(tick)} 0)`}>
          <line y2={bottom} stroke={tick === 0 ? palette.borderStrong : palette.border} />
          <text y={bottom + 1.25 * em} textAnchor="middle">
            {formatShare(tick)}
          </text>
        </g>
      ))}
      {rows.map(({ name, mean, low, high, truth }, row) => (
        <g
          key={name}
          className={styles.gliding}
          transform={`translate(0 ${((row + 0.5) * bottom) / room})`}
          fill={palette.text}
        >
          <title>{name}</title>
          <text dy="0.35em">{clipText(name, nameWidth + 1, em)}</text>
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
          <text x={width} dy="0.35em" textAnchor="end">
            {formatShare(mean, 0)}
          </text>
        </g>
      ))}
    </Figure>
  );
}
