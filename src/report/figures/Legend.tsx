import { clipText, textWidth } from './text';

export interface LegendEntry {
  label: string;
  colour: string;
  mark: 'box' | 'line' | 'diamond';
  /** For a line: its stroke-dasharray. */
  dashes?: string;
}

const MARK_EM = 1.75;
const GAP_EM = 1.1;
const ROW_EM = 1.55;

/** Flows the entries into as many rows as the width needs. */
export function layOutLegend(entries: LegendEntry[], width: number, fontSize: number) {
  let x = 0;
  let row = 0;
  const placed = entries.map((entry) => {
    const label = clipText(entry.label, width - MARK_EM * fontSize, fontSize);
    const length = MARK_EM * fontSize + textWidth(label, fontSize);
    if (x > 0 && x + length > width) {
      x = 0;
      row++;
    }
    const left = x;
    x += length + GAP_EM * fontSize;
    return { ...entry, label, x: left, y: (row + 0.5) * ROW_EM * fontSize };
  });
  return { placed, fontSize, height: entries.length > 0 ? (row + 1.25) * ROW_EM * fontSize : 0 };
}

export function Legend({
  layout,
  textColour,
}: {
  layout: ReturnType<typeof layOutLegend>;
  textColour: string;
}) {
  const em = layout.fontSize;
  return layout.placed.map(({ label, colour, mark, dashes, x, y }) => (
    <g key={`${x} ${y}`} transform={`translate(${x} ${y})`}>
      {mark === 'box' && (
        <rect
          x={0.35 * em}
          y={-0.42 * em}
          width={0.84 * em}
          height={0.84 * em}
          rx={2}
          fill={colour}
        />
      )}
      {mark === 'line' && (
        <line x2={1.4 * em} stroke={colour} strokeWidth={em / 7} strokeDasharray={dashes} />
      )}
      {mark === 'diamond' && <path d={diamond(0.75 * em, 0, 0.42 * em)} fill={colour} />}
      <text x={MARK_EM * em} dy="0.35em" fontSize={em} fill={textColour}>
        {label}
      </text>
    </g>
  ));
}

export function diamond(x: number, y: number, radius: number): string {
  return `M${x} ${y - radius}l${radius} ${radius}l${-radius} ${radius}l${-radius} ${-radius}z`;
}
