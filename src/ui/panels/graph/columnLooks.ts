import { formatCount } from '../../../engine/format';
import {
  folded,
  formatValue,
  type NodeColumn,
  type NumberColumn,
} from '../../../engine/nodes/columns';
import type { Outline } from '../../kit/canvas/outline';
import type { LegendEntry, Shading } from '../../kit/canvas/scene';

const MOST_CLASSES = 6;
const LONGEST_CLASS_NAME = 24;
const SHARES_OF_OWN = ['intercepted', 'named', 'suspicion'];

export interface Look {
  shading: Shading;
  legend: LegendEntry[];
}

/** Null while the column's values are on their way. */
export function shadeColumn(column: NodeColumn, label: string): Look | null {
  if (column.format === 'text') return shadeClasses(column.values);
  const { values, format } = column;
  if (!values) return null;
  const [faintest, strongest] = endsOf(column, values);
  // A few hubs have most of the channels, and would leave all others one shade.
  const isLogarithmic = format === 'count' || format === 'sat';
  const scaled = isLogarithmic ? Math.log1p : (value: number) => value;
  return {
    shading: {
      values: values.map(scaled),
      faintest: scaled(faintest),
      strongest: scaled(strongest),
    },
    legend: [
      {
        kind: 'ramp',
        label: isLogarithmic ? `${label} (log)` : label,
        ends: [faintest, strongest].map((end) => formatValue(column, end)),
      },
    ],
  };
}

/** The strong end of a measure of exposure means more exposed, which for entropy is fewer bits. */
function endsOf({ name }: NumberColumn, values: Float64Array): [number, number] {
  if (SHARES_OF_OWN.includes(name)) return [0, 1];
  const known = values.filter(Number.isFinite).sort();
  const [least = 0, most = 0] = [known.at(0), known.at(-1)];
  return name === 'entropy' ? [Math.max(1, Math.ceil(most)), 0] : [least, most];
}

/** The commonest texts get a colour each, and the rest stay plain. */
function shadeClasses(given: string[]): Look {
  const texts = given.map(folded);
  const counts = new Map<string, number>();
  for (const text of texts) if (text) counts.set(text, (counts.get(text) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_CLASSES);
  const classes = new Map(commonest.map(([text], index) => [text, index]));
  const values = Float64Array.from(texts, (text) => classes.get(text) ?? Number.NaN);
  return {
    shading: { values, faintest: 0, strongest: MOST_CLASSES, isClasses: true },
    legend: commonest.map(([key, count], index) => {
      const text = given[texts.indexOf(key)];
      const name =
        text.length > LONGEST_CLASS_NAME ? `${text.slice(0, LONGEST_CLASS_NAME)}…` : text;
      return { kind: 'class', index, label: `${name} (${formatCount(count)})` };
    }),
  };
}

/** A disc's radius grows with the root of its value. */
export function sizedBy(outline: Outline, values: Float64Array): Outline {
  const most = values.reduce((high, value) => Math.max(high, value || 0), 0) || 1;
  const [least, range] = outline.isSmall ? [4, 10] : [1, 8];
  const radii = outline.radii.map(
    (radius, node) => radius && least + range * Math.sqrt(Math.max(0, values[node] || 0) / most),
  );
  const busiestFirst = outline.busiestFirst.toSorted((a, b) => radii[b] - radii[a]);
  return { ...outline, radii, busiestFirst };
}
