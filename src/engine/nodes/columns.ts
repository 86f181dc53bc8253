import type { Exposure } from '../analysis/exposure';
import { formatBits, formatCount, formatShare } from '../format';
import { ADDRESSES, type Topology } from '../graph/topology';
import { visibleText } from '../isolates';
import { latestPer } from '../memo';
import { describeKinds } from './addresses';
import type { NodeFacts } from './facts';

interface Described {
  /** As filters, CSV and JSON spell it. */
  name: string;
  label: string;
  help: string;
  /** What it is worked out from. Those that are not of the network arrive later. */
  source: 'network' | 'routes' | 'adversaries';
  isImported?: boolean;
  /** Its values are those of the result before, while new ones are on their way. */
  isStale?: boolean;
}

export interface TextColumn extends Described {
  format: 'text';
  /** By node of the topology. '' is absent. */
  values: string[];
}

export interface NumberColumn extends Described {
  format: 'count' | 'sat' | 'share' | 'bits' | 'number';
  /** By node of the topology. NaN is absent. Null until they are known. */
  values: Float64Array | null;
}

/** One thing that is known of every node: a figure, or an imported attribute. */
export type NodeColumn = TextColumn | NumberColumn;

/** The figures that take an analysis, by column. */
export const FIGURES = {
  relays: {
    label: 'Relays',
    help: "The share of the others' transactions that pass through it, and that it would see alone.",
    format: 'share',
    source: 'routes',
  },
  intercepted: {
    label: 'Seen',
    help: 'The share of its own transactions that the adversaries intercept.',
    format: 'share',
    source: 'adversaries',
  },
  named: {
    label: 'Named',
    help: 'The share of its own transactions for which it is the only suspect.',
    format: 'share',
    source: 'adversaries',
  },
  suspicion: {
    label: 'Suspicion',
    help: 'The mean probability that the adversaries put on it, over all its transactions.',
    format: 'share',
    source: 'adversaries',
  },
  entropy: {
    label: 'Entropy',
    help: 'The mean entropy of those of its transactions that are intercepted.',
    format: 'bits',
    source: 'adversaries',
  },
  gain: {
    label: 'Would add',
    help: 'How much the intercepted share would rise if it joined the adversaries.',
    format: 'share',
    source: 'adversaries',
  },
} as const;
export type FigureName = keyof typeof FIGURES;
export type Figures = Partial<Record<FigureName, Float64Array>>;

export function exposureFigures({ intercepted, named, suspicion, meanBits }: Exposure): Figures {
  return { intercepted, named, suspicion, entropy: meanBits };
}

export interface ColumnInput {
  topology: Topology;
  facts: NodeFacts;
  figures?: Figures;
  /** Without them there is no column that tells who is one. */
  adversaries?: readonly string[];
}

/** Every column of a network, in the table's order. */
export function nodeColumns({ topology, facts, figures, adversaries }: ColumnInput): NodeColumn[] {
  const own: NodeColumn[] = [
    text('alias', 'Alias', 'The name that it gives itself.', topology.labels),
    text('id', facts.channels ? 'Key' : 'Id', 'What identifies it.', topology.ids),
    ...(adversaries ? [adversaryColumn(topology, adversaries)] : []),
    ...factColumns(facts),
    ...addressColumns(topology),
    ...(Object.keys(FIGURES) as FigureName[]).map((name) => ({
      name,
      ...FIGURES[name],
      values: figures?.[name] ?? null,
    })),
  ];
  return [...own, ...importedColumns(topology, own)];
}

function text(name: string, label: string, help: string, values: string[]): TextColumn {
  return { name, label, help, values, format: 'text', source: 'network' };
}

function adversaryColumn({ ids }: Topology, adversaries: readonly string[]): TextColumn {
  const chosen = new Set(adversaries);
  const values = ids.map((id) => (chosen.has(id) ? 'yes' : 'no'));
  return { ...text('adversary', 'Adversary', 'Whether it is one.', values), source: 'adversaries' };
}

function factColumns({ degree, channels, capacitySat }: NodeFacts): NumberColumn[] {
  const all = [
    ['degree', 'Peers', 'Its distinct neighbours, over usable edges.', 'count', degree],
    ['channels', 'Channels', 'Its channels that are usable in some direction.', 'count', channels],
    ['capacity', 'Capacity', 'The total capacity of its usable channels.', 'sat', capacitySat],
  ] as const;
  return all.flatMap(([name, label, help, format, values]) =>
    values ? { name, label, help, format, values, source: 'network' } : [],
  );
}

const latestKinds = latestPer<string[], string[]>();

function addressColumns({ texts }: Topology): TextColumn[] {
  const addresses = texts?.get(ADDRESSES);
  if (!addresses) return [];
  const kinds = latestKinds(addresses, null, () => addresses.map(describeKinds));
  return [
    text('address', 'Address', 'The kinds of address that it announces.', kinds),
    text(ADDRESSES, 'Addresses', 'The addresses that it announces.', addresses),
  ];
}

/** An attribute whose name is taken, as in a graph exported from here, becomes `imported.NAME`. */
function importedColumns({ attributes, texts }: Topology, own: NodeColumn[]): NodeColumn[] {
  const taken = new Set(['adversary', ...own.map(({ name }) => name)]);
  const describe = (given: string) => {
    let name = given;
    while (taken.has(name) || taken.has(name.toLowerCase())) name = `imported.${name}`;
    taken.add(name);
    return { name, label: name, help: 'Imported.', source: 'network', isImported: true } as const;
  };
  return [
    ...[...(texts ?? [])].flatMap(([name, values]): TextColumn[] =>
      name === ADDRESSES ? [] : [{ ...describe(name), format: 'text', values }],
    ),
    ...[...attributes].map(
      ([name, values]): NumberColumn => ({ ...describe(name), format: 'number', values }),
    ),
  ];
}

/** Texts that fold alike are one value, to a filter, a group and a colour. */
export function folded(text: string): string {
  return visibleText(text).trim().toLowerCase().normalize();
}

const SAT_PER_BTC = 1e8;

const FORMATS: Record<NumberColumn['format'], (value: number) => string> = {
  count: formatCount,
  sat: (sat) =>
    sat < SAT_PER_BTC / 100
      ? `${formatCount(sat)} sat`
      : `${(sat / SAT_PER_BTC).toLocaleString('en', sat < SAT_PER_BTC ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 })} BTC`,
  share: (share) =>
    (share < 0 ? '−' : '') + formatShare(Math.abs(share), Math.abs(share) < 0.1 ? 2 : 1),
  bits: formatBits,
  number: (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(6))),
};

export function formatValue({ format }: Pick<NumberColumn, 'format'>, value: number): string {
  return Number.isNaN(value) ? '' : FORMATS[format](value);
}

/** One node's value for people; '' where it is absent or not yet known. */
export function formatCell(column: NodeColumn, node: number): string {
  if (column.format === 'text') return column.values[node];
  return formatValue(column, column.values?.[node] ?? Number.NaN);
}
