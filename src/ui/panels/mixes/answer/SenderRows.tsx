import type { ReactNode } from 'react';
import { formatShare } from '../../../../engine/format';
import { latestPer } from '../../../../engine/memo';
import type { Trace } from '../../../../engine/mixes/trace';
import { type Canvas, Figure } from '../../../../report/figures/Figure';
import { textWidth } from '../../../../report/figures/text';
import { shortenApart } from '../names';
import styles from './answer.module.css';

/** A longer name would leave too little of the side panel for its mark. */
const LONGEST_BESIDE_EM = 11;
/** What a row gains in height when its name has a line of its own. */
const NAME_LINE_REM = 0.9;

const keptHasLongNames = latestPer<Trace, boolean>();

/** It goes by the whole trace, so that a chart keeps its shape as the rounds play. */
export function hasLongNames(trace: Trace): boolean {
  return keptHasLongNames(trace, null, () =>
    trace.senderIds.some((name) => textWidth(name, 1) > LONGEST_BESIDE_EM),
  );
}

/** The height to add to a chart of so many rows. */
export function namesRem(trace: Trace, rows: number): number {
  return hasLongNames(trace) ? NAME_LINE_REM * rows : 0;
}

interface SenderRowsProps<Row> extends Canvas {
  trace: Trace;
  label: string;
  rows: Row[];
  /** Keeps room for this many, so that rows stay put when there are fewer. */
  room: number;
  hasAxis?: boolean;
  textOf(row: Row): string;
  /** Draws a row's mark around y = 0. `x` places a share. */
  children(row: Row, x: (share: number) => number): ReactNode;
}

/** A row for each sender: a name, a mark on a scale of shares, and a value. Long names go above. */
export function SenderRows<Row extends { name: string }>(props: SenderRowsProps<Row>) {
  const { trace, label, rows, room, hasAxis, textOf, children, ...canvas } = props;
  const { width, height, palette, fontSize: em } = canvas;
  const isStacked = hasLongNames(trace);
  const names = shortenApart(
    rows.map(({ name }) => name),
    width / em,
  );
  const longest = Math.max(2 * em, ...names.map((name) => textWidth(name, em)));
  const [left, right] = [isStacked ? 0.75 * em : longest + 1.25 * em, width - 4 * em];
  const bottom = hasAxis ? height - 1.6 * em : height;
  const x = (share: number) => left + share * (right - left);
  const ticks = right - left > 14 * em ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1];
  const shift = isStacked ? 0.6 * em : 0;
  return (
    <Figure {...canvas} label={label}>
      {hasAxis &&
        ticks.map((tick) => (
          <g key={tick} transform={`translate(${x(tick)} 0)`}>
            {!isStacked && (
              <line y2={bottom} stroke={tick === 0 ? palette.borderStrong : palette.border} />
            )}
            <text y={bottom + 1.25 * em} textAnchor="middle">
              {formatShare(tick)}
            </text>
          </g>
        ))}
      {rows.map((row, at) => (
        <g
          key={row.name}
          className={styles.gliding}
          transform={`translate(0 ${((at + 0.5) * bottom) / room + shift})`}
          fill={palette.text}
        >
          <title>{row.name}</title>
          <text y={-2 * shift} dy="0.35em">
            {names[at]}
          </text>
          {isStacked && hasAxis && <line x1={left} x2={right} stroke={palette.border} />}
          {children(row, x)}
          <text x={width} dy="0.35em" textAnchor="end">
            {textOf(row)}
          </text>
        </g>
      ))}
    </Figure>
  );
}
