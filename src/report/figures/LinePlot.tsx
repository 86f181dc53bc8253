import { formatCount } from '../../engine/format';
import { asButton, type BoxPlace, GroupLabels } from './BoxPlot';
import { type Canvas, type Captions, Figure, layOutFigure } from './Figure';
import { diamond, Legend } from './Legend';
import {
  DASHES,
  DOTS,
  type LineLayout,
  type LinePlotData,
  type LinePoint,
  layOutLines,
} from './lineLayout';
import { seriesColour } from './palette';

interface LinePlotProps extends LinePlotData, Captions, Canvas {
  selected?: BoxPlace | null;
  /** Makes each point a button. */
  onSelect?(place: BoxPlace): void;
}

const MOST_DOTS = 24;
const plain = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 4 });

/** A line for each series. Intervals are bars at named places, and a band along a count. */
export function LinePlot(props: LinePlotProps) {
  const { series, palette, fontSize: em, title, selected, onSelect } = props;
  const { names, label: xLabel } = props.x;
  const { format = plain, label: yLabel } = props.y;
  const { plot } = layOutFigure(props);
  const layout = layOutLines(props, { ...props, ...plot });
  const { left, right, top, bottom, xTicks, yTicks, x, y } = layout;
  const lines = series.map((one, line) => ({ ...one, line, colour: seriesColour(palette, line) }));
  const marks = lines.flatMap((line) => line.points.map((point) => ({ ...line, point })));
  return (
    <Figure {...props} label={title ?? yLabel} isInteractive={Boolean(onSelect)}>
      <Legend layout={layout.legend} textColour={palette.textMuted} />
      {yTicks.map((value) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <line x1={left} x2={right} stroke={value === 0 ? palette.borderStrong : palette.border} />
          <text x={left - em / 2} dy="0.35em" textAnchor="end">
            {format(value)}
          </text>
        </g>
      ))}
      <g textAnchor="middle">
        <text transform={`translate(${0.9 * em} ${(top + bottom) / 2}) rotate(-90)`}>{yLabel}</text>
        <text x={(left + right) / 2} y={plot.height - 0.4 * em}>
          {xLabel}
        </text>
        <GroupLabels labels={layout.labels} x={(tick) => x(xTicks[tick])} y={bottom} em={em} />
      </g>
      {floorsOf(lines, layout).map(({ path, colour }, _, all) => (
        <path
          key={path}
          d={path}
          fill="none"
          stroke={all.length > 1 ? colour : palette.textMuted}
          strokeWidth={em / 8}
          strokeDasharray={DOTS}
        />
      ))}
      {lines.map(({ points, dashed, line, colour }) => (
        <g key={line} fill="none" stroke={colour} strokeLinejoin="round">
          {!names && <path d={bandOf(points, layout)} fill={colour} opacity={0.15} stroke="none" />}
          <path
            d={lineOf(points, 'second', line, layout)}
            strokeWidth={em / 9}
            strokeDasharray={DASHES}
          />
          <path
            d={lineOf(points, 'y', line, layout)}
            strokeWidth={em / 6}
            strokeDasharray={dashed ? DASHES : undefined}
          />
        </g>
      ))}
      {marks.map(({ point, points, name, line, colour }) => {
        const { y: value, band, isEstimate } = point;
        if (typeof value !== 'number') return null;
        // Earlier series are drawn larger, so that they show from under an equal point.
        const radius =
          (0.24 + Math.min(0.06, 0.2 / series.length) * (series.length - 1 - line)) * em;
        const place = names?.[point.x] ?? `${xLabel} ${formatCount(point.x)}`;
        const where = [name, place].filter(Boolean).join(', ');
        const description = `${where}: ${isEstimate ? 'about ' : ''}${format(value)}`;
        const isSelected = selected?.group === point.x && selected.series === line;
        const select = () => onSelect?.({ group: point.x, series: line });
        return (
          <g
            key={`${point.x} ${line}`}
            transform={`translate(${x(point.x, line)} 0)`}
            stroke={colour}
            strokeWidth={em / 9}
            {...(onSelect && asButton(description, isSelected, select))}
          >
            <title>{description}</title>
            {names && band && <path d={`M0 ${y(band[0])}V${y(band[1])}`} strokeOpacity={0.55} />}
            <circle
              cy={y(value)}
              r={radius + 0.3 * em}
              fill={colour}
              fillOpacity={isSelected ? 0.25 : 0}
              stroke="none"
            />
            {(names || points.length <= MOST_DOTS) && (
              <circle cy={y(value)} r={radius} fill={isEstimate ? palette.surface : colour} />
            )}
          </g>
        );
      })}
      {marks.map(
        ({ point, line }) =>
          point.reference !== undefined && (
            <path
              key={`${point.x} ${line}`}
              d={diamond(x(point.x, line), y(point.reference), 0.45 * em)}
              fill={palette.text}
              stroke={palette.surface}
              pointerEvents="none"
            />
          ),
      )}
    </Figure>
  );
}

/** Series that have the same floor, as attacks on one trace do, share its line. */
function floorsOf(lines: { points: LinePoint[]; colour: string }[], layout: LineLayout) {
  const colours = new Map(
    lines.map(({ points, colour }) => [lineOf(points, 'floor', undefined, layout), colour]),
  );
  return [...colours].flatMap(([path, colour]) => (path ? { path, colour } : []));
}

/** It breaks where a value is missing. */
function lineOf(
  points: LinePoint[],
  part: 'y' | 'second' | 'floor',
  line: number | undefined,
  { x, y }: LineLayout,
) {
  const steps = points.map(({ x: along, [part]: value }, at) => {
    const isJoined = typeof points[at - 1]?.[part] === 'number';
    return typeof value === 'number' ? `${isJoined ? 'L' : 'M'}${x(along, line)} ${y(value)}` : '';
  });
  return steps.join('');
}

function bandOf(points: LinePoint[], { x, y }: LineLayout): string {
  const edge = (side: 0 | 1) =>
    points.flatMap((at) => (at.band ? `${x(at.x)} ${y(at.band[side])}` : []));
  const corners = [...edge(0), ...edge(1).reverse()];
  return corners.length > 0 ? `M${corners.join('L')}z` : '';
}
