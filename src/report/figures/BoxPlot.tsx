import type { KeyboardEvent } from 'react';
import type { BoxStatistics } from '../../engine/analysis/distribution';
import { formatBits, formatShare, suspectsAt } from '../../engine/format';
import {
  type BoxDatum,
  type BoxLayout,
  type BoxPlotData,
  CEILING_DASHES,
  layOutBoxes,
} from './boxLayout';
import { type Canvas, type Captions, Figure, Lines, layOutFigure } from './Figure';
import { diamond, Legend } from './Legend';
import { seriesColour } from './palette';

export const WHISKER_RULE =
  'Box: quartiles and median. Cross: mean. Rings: extremes. Whiskers: the furthest values within 1.5 box lengths.';

export interface BoxPlace {
  group: number;
  series: number;
}

interface BoxPlotProps extends BoxPlotData, Captions, Omit<Canvas, 'fontSize'> {
  fontSize?: number;
  selected?: BoxPlace | null;
  /** Makes each computed box a button. */
  onSelect?(place: BoxPlace): void;
}

/** Entropy in bits and in suspects. It uses no hooks or style sheet, so Node can draw it too. */
export function BoxPlot({ fontSize = 12, ...props }: BoxPlotProps) {
  const { groups, series, palette, title, selected, onSelect } = props;
  const figure = { ...props, fontSize };
  const canvas = { ...layOutFigure(figure).plot, palette, fontSize };
  const layout = layOutBoxes(props, canvas);
  const slots = groups.flatMap(({ label, boxes }, group) =>
    boxes.map((datum, index) => ({
      datum,
      place: { group, series: index },
      name: series ? `${series[index]}, ${label}` : label,
    })),
  );
  return (
    <Figure {...figure} label={title ?? 'Box plot of entropy'} isInteractive={Boolean(onSelect)}>
      <Legend layout={layout.legend} textColour={palette.textMuted} />
      <Axes data={props} layout={layout} canvas={canvas} />
      {slots.map(({ datum, place, name }) => (
        <Slot
          key={`${place.group} ${place.series}`}
          {...{ datum, place, name, layout, canvas }}
          isSelected={selected?.group === place.group && selected.series === place.series}
          onSelect={onSelect && datum.entropy !== undefined ? () => onSelect(place) : undefined}
        />
      ))}
    </Figure>
  );
}

interface Drawn {
  layout: BoxLayout;
  canvas: Canvas;
}

function Axes({ data, layout, canvas }: Drawn & { data: BoxPlotData }) {
  const { left, right, top, bottom, labels, ticks, x, y } = layout;
  const { width, height, palette, fontSize: em } = canvas;
  const middle = (top + bottom) / 2;
  return (
    <g>
      {ticks.map((bits) => (
        <g key={bits} transform={`translate(0 ${y(bits)})`}>
          <line x1={left} x2={right} stroke={bits === 0 ? palette.borderStrong : palette.border} />
          <text x={left - em / 2} dy="0.35em" textAnchor="end">
            {bits}
          </text>
          <text x={right + em / 2} dy="0.35em">
            {suspectsAt(bits)}
          </text>
        </g>
      ))}
      {layout.shares.shown && (
        <text x={0} y={top - 1.1 * em} fontSize={0.92 * em}>
          Seen
        </text>
      )}
      <g textAnchor="middle">
        <text transform={`translate(${0.9 * em} ${middle}) rotate(-90)`}>
          {data.yLabel ?? 'Entropy (bits)'}
        </text>
        <text transform={`translate(${width - 0.9 * em} ${middle}) rotate(90)`}>Suspects</text>
        {data.xLabel && (
          <text x={(left + right) / 2} y={height - 0.4 * em}>
            {data.xLabel}
          </text>
        )}
        <GroupLabels labels={labels} x={x} y={bottom} em={em} />
      </g>
    </g>
  );
}

interface GroupLabelsProps {
  labels: BoxLayout['labels'];
  x(group: number): number;
  /** Where the axis runs. */
  y: number;
  em: number;
}

export function GroupLabels({ labels, x, y, em }: GroupLabelsProps) {
  const placed = labels.lines.map((lines, group) => ({ lines, centre: x(group) }));
  return placed.map(({ lines, centre }) =>
    labels.slanted ? (
      <text
        key={centre}
        textAnchor="end"
        transform={`translate(${centre + em / 3} ${y + 1.1 * em}) rotate(-45)`}
      >
        {lines[0]}
      </text>
    ) : (
      <Lines key={centre} lines={lines} x={centre} y={y + 0.5 * em} fontSize={labels.fontSize} />
    ),
  );
}

/** The attributes that make a mark a button. */
export function asButton(label: string, isPressed: boolean, onPress: () => void) {
  return {
    role: 'button',
    tabIndex: 0,
    cursor: 'pointer',
    'aria-label': label,
    'aria-pressed': isPressed,
    onClick: onPress,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      onPress();
    },
  };
}

interface SlotProps extends Drawn {
  datum: BoxDatum;
  place: BoxPlace;
  name: string;
  isSelected: boolean;
  onSelect?(): void;
}

function Slot({ datum, place, name, layout, canvas, isSelected, onSelect }: SlotProps) {
  const { entropy, intercepted, ceilingBits, referenceBits, meanInterval, look } = datum;
  const { top, bottom, slot, shares, y } = layout;
  const { palette, fontSize: em } = canvas;
  const colour = look === 'earlier' ? palette.honest : seriesColour(palette, place.series);
  const description = `${name}: ${describe(datum)}`;
  const button = onSelect && asButton(description, isSelected, onSelect);
  return (
    <g transform={`translate(${layout.x(place.group, place.series)} 0)`} {...button}>
      <title>{description}</title>
      <rect
        x={-slot / 2}
        y={top}
        width={slot}
        height={bottom - top}
        rx={3}
        fill={colour}
        fillOpacity={isSelected ? 0.1 : 0}
      />
      {ceilingBits !== undefined && (
        <path
          d={`M${-slot / 2} ${y(ceilingBits)}h${slot}`}
          stroke={palette.textMuted}
          strokeDasharray={CEILING_DASHES}
        />
      )}
      {intercepted !== undefined && (
        <text
          transform={
            shares.upright
              ? `translate(${shares.fontSize / 3} ${top - 0.6 * em}) rotate(-90)`
              : `translate(0 ${top - 1.1 * em})`
          }
          textAnchor={shares.upright ? 'start' : 'middle'}
          fontSize={shares.fontSize}
          fontWeight={look ? 400 : 600}
          fill={look ? palette.textMuted : palette.text}
        >
          {`${look === 'estimate' ? '≈' : ''}${formatShare(intercepted)}`}
        </text>
      )}
      {entropy && (
        <Glyph
          box={entropy}
          colour={colour}
          isDashed={look === 'estimate'}
          layout={layout}
          canvas={canvas}
        />
      )}
      {meanInterval && (
        <path
          d={
            meanInterval.map((bits) => `M${-em / 3} ${y(bits)}h${(2 * em) / 3}`).join('') +
            `M0 ${y(meanInterval[0])}V${y(meanInterval[1])}`
          }
          stroke={palette.text}
        />
      )}
      {!entropy && (
        <text y={(top + bottom) / 2} dy="0.35em" textAnchor="middle" fontSize={0.92 * em}>
          {placeholder(datum, slot > 5.5 * em)}
        </text>
      )}
      {referenceBits !== undefined && (
        <path
          d={diamond(0, y(referenceBits), 0.45 * em)}
          fill={palette.text}
          stroke={palette.surface}
        />
      )}
    </g>
  );
}

function placeholder({ entropy, look }: BoxDatum, hasRoom: boolean): string {
  if (look === 'failed') return hasRoom ? 'no result' : '×';
  if (entropy === undefined) return '…';
  return hasRoom ? 'none seen' : '–';
}

function describe({ entropy, intercepted, look }: BoxDatum): string {
  if (look === 'failed') return 'no result';
  if (entropy === undefined) return 'not computed yet';
  if (entropy === null) return 'nothing intercepted';
  const facts = [
    `median ${formatBits(entropy.median)}`,
    `quartiles ${formatBits(entropy.q1)} and ${formatBits(entropy.q3)}`,
  ];
  if (intercepted !== undefined) facts.push(`${formatShare(intercepted)} intercepted`);
  if (look === 'estimate') facts.push('an estimate');
  return facts.join(', ');
}

function Glyph({
  box,
  colour,
  isDashed,
  layout,
  canvas,
}: Drawn & { box: BoxStatistics; colour: string; isDashed: boolean }) {
  const { y, slot } = layout;
  const { palette, fontSize: em } = canvas;
  const half = Math.min(0.34 * slot, 1.9 * em);
  const mark = Math.min(0.24 * em, half / 2);
  const whisker = (from: number, to: number) =>
    `M0 ${y(from)}V${y(to)}m${-half / 2.5} 0h${half / 1.25}`;
  const body = {
    x: -half,
    y: y(box.q3),
    width: 2 * half,
    height: y(box.q1) - y(box.q3),
    rx: Math.min(2.5, half / 3),
  };
  return (
    <g stroke={colour} strokeWidth={Math.min(em / 9, half / 3)} strokeLinecap="round" fill="none">
      <g strokeDasharray={isDashed ? '3 3' : undefined}>
        <path d={whisker(box.q3, box.whiskerHigh) + whisker(box.q1, box.whiskerLow)} />
        <rect {...body} fill={palette.surface} stroke="none" />
        <rect {...body} fill={colour} fillOpacity={isDashed ? 0.06 : 0.2} />
      </g>
      <path d={`M${-half} ${y(box.median)}h${2 * half}`} strokeWidth={Math.min(em / 3.6, half)} />
      <path
        d={`M${-mark} ${y(box.mean) - mark}l${2 * mark} ${2 * mark}m0 ${-2 * mark}l${-2 * mark} ${2 * mark}`}
      />
      {y(box.max) < y(box.whiskerHigh) - 1 && <circle cy={y(box.max)} r={mark} />}
      {y(box.min) > y(box.whiskerLow) + 1 && <circle cy={y(box.min)} r={mark} />}
    </g>
  );
}
