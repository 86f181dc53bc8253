import { scaleLinear } from 'd3-scale';
import { formatShare } from '../../engine/format';
import { asButton, type BoxPlace, GroupLabels } from './BoxPlot';
import { layOutLabels } from './boxLayout';
import { type Canvas, type Captions, Figure, layOutFigure } from './Figure';
import { diamond, Legend, type LegendEntry, layOutLegend } from './Legend';
import { seriesColour } from './palette';

export interface CurvePoint {
  /** Null or left out where there is nothing to draw. */
  share?: number | null;
  margin?: number | null;
  /** A companion, such as the predicted share, joined by a dashed line. */
  second?: number | null;
  reference?: number;
  isEstimate?: boolean;
}

export interface CurvePlotData {
  /** Evenly spaced along the x axis. */
  labels: string[];
  curves: { name: string; points: CurvePoint[] }[];
  xLabel: string;
  yLabel: string;
  secondLabel?: string;
  referenceLabel?: string;
  /** Ends the axis above the highest point rather than at 100%. */
  fitted?: boolean;
}

interface CurvePlotProps extends CurvePlotData, Captions, Canvas {
  selected?: BoxPlace | null;
  onSelect?(place: BoxPlace): void;
}

const SECOND_DASHES = '5 4';

/** Shares along an axis, a line for each series. Like BoxPlot, Node can draw it. */
export function CurvePlot(props: CurvePlotProps) {
  const { curves, labels, palette, fontSize: em, title, yLabel, selected, onSelect } = props;
  const { width, height } = layOutFigure(props).plot;
  const layout = layOutCurves(props, width, height);
  const { left, right, top, bottom, ticks, x, y } = layout;
  const lineOf = (series: number, part: 'share' | 'second') =>
    curves[series].points
      .map(({ [part]: value }, group, points) => {
        const isJoined = typeof points[group - 1]?.[part] === 'number';
        return typeof value === 'number'
          ? `${isJoined ? 'L' : 'M'}${x(group, series)} ${y(value)}`
          : '';
      })
      .join('');
  const lines = curves.map((curve, series) => ({ ...curve, series }));
  const marks = lines.flatMap(({ name, points, series }) =>
    points.map((point, group) => ({ point, name, place: { group, series } })),
  );
  return (
    <Figure {...props} label={title ?? yLabel} isInteractive={Boolean(onSelect)}>
      <Legend layout={layout.legend} textColour={palette.textMuted} />
      {ticks.map((share) => (
        <g key={share} transform={`translate(0 ${y(share)})`}>
          <line x1={left} x2={right} stroke={share === 0 ? palette.borderStrong : palette.border} />
          <text x={left - em / 2} dy="0.35em" textAnchor="end">
            {formatShare(share)}
          </text>
        </g>
      ))}
      <g textAnchor="middle">
        <text transform={`translate(${0.9 * em} ${(top + bottom) / 2}) rotate(-90)`}>{yLabel}</text>
        <text x={(left + right) / 2} y={height - 0.4 * em}>
          {props.xLabel}
        </text>
        <GroupLabels labels={layout.labels} x={x} y={bottom} em={em} />
      </g>
      {lines.map(({ series }) => (
        <g key={series} fill="none" stroke={seriesColour(palette, series)} strokeLinejoin="round">
          <path d={lineOf(series, 'second')} strokeWidth={em / 9} strokeDasharray={SECOND_DASHES} />
          <path d={lineOf(series, 'share')} strokeWidth={em / 6} />
        </g>
      ))}
      {marks.map(({ point, name, place }) => {
        const { share, margin, isEstimate } = point;
        if (typeof share !== 'number') return null;
        const colour = seriesColour(palette, place.series);
        // Earlier series are drawn larger, so that they show from under an equal point.
        const radius =
          (0.24 + Math.min(0.06, 0.2 / curves.length) * (curves.length - 1 - place.series)) * em;
        const where = [name, labels[place.group]].filter(Boolean).join(', ');
        const description = `${where}: ${isEstimate ? 'about ' : ''}${formatShare(share)}`;
        const isSelected = selected?.group === place.group && selected.series === place.series;
        return (
          <g
            key={`${place.group} ${place.series}`}
            transform={`translate(${x(place.group, place.series)} 0)`}
            stroke={colour}
            strokeWidth={em / 9}
            {...(onSelect && asButton(description, isSelected, () => onSelect(place)))}
          >
            <title>{description}</title>
            {margin && (
              <path d={`M0 ${y(share - margin)}V${y(share + margin)}`} strokeOpacity={0.55} />
            )}
            <circle
              cy={y(share)}
              r={radius + 0.3 * em}
              fill={colour}
              fillOpacity={isSelected ? 0.25 : 0}
              stroke="none"
            />
            <circle cy={y(share)} r={radius} fill={isEstimate ? palette.surface : colour} />
          </g>
        );
      })}
      {marks.map(
        ({ point: { reference }, place }) =>
          reference !== undefined && (
            <path
              key={`${place.group} ${place.series}`}
              d={diamond(x(place.group, place.series), y(reference), 0.45 * em)}
              fill={palette.text}
              stroke={palette.surface}
              pointerEvents="none"
            />
          ),
      )}
    </Figure>
  );
}

function layOutCurves(props: CurvePlotProps, width: number, height: number) {
  const { curves, palette, fontSize: em, secondLabel, referenceLabel, fitted } = props;
  const entries = curves.flatMap(({ name }, series): LegendEntry[] =>
    name ? [{ label: name, colour: seriesColour(palette, series), mark: 'line' }] : [],
  );
  const points = curves.flatMap((curve) => curve.points);
  if (secondLabel) {
    const colour = palette.textMuted;
    entries.push({ label: secondLabel, colour, mark: 'line', dashes: SECOND_DASHES });
  }
  if (referenceLabel && points.some(({ reference }) => reference !== undefined)) {
    entries.push({ label: referenceLabel, colour: palette.text, mark: 'diamond' });
  }
  const legend = layOutLegend(entries, width, em);
  const [left, right, top] = [4.9 * em, width - em, legend.height + em];
  const band = (right - left) / Math.max(1, props.labels.length);
  const labels = layOutLabels(props.labels, band, em);
  const bottom = Math.max(top + em, height - labels.height - 1.7 * em);
  const highest = Math.max(
    0.01,
    ...points.flatMap(({ share, second }) => [share ?? 0, second ?? 0]),
  );
  const tickCount = Math.max(2, Math.min(6, (bottom - top) / (3 * em)));
  const y = scaleLinear([0, fitted ? highest : 1], [bottom, top])
    .nice(tickCount)
    .clamp(true);
  // Series stand a little apart where their intervals would otherwise cover each other.
  const stagger = points.some(({ margin }) => margin)
    ? Math.min(0.5 * em, band / (2 * curves.length))
    : 0;
  const middle = (curves.length - 1) / 2;
  return {
    ...{ legend, left, right, top, bottom, labels },
    ticks: y.ticks(tickCount),
    x: (group: number, series = middle) =>
      Number((left + (group + 0.5) * band + (series - middle) * stagger).toFixed(2)),
    y: (share: number) => Number(y(share).toFixed(2)),
  };
}
