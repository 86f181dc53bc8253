import type { Analysis } from '../../engine/analysis/result';
import { toCsv } from '../../engine/files/csvWriter';
import { counted, formatCount } from '../../engine/format';
import { nodeNames } from '../../engine/graph/nodeNames';
import { ADDRESSES, type Topology } from '../../engine/graph/topology';
import { formatCell, formatValue, type NodeColumn } from '../../engine/nodes/columns';
import type { RankedGroup } from '../../engine/nodes/groups';
import { present, type Table } from './report';

/** What must be known to read the exposure columns rightly. */
export function exposureRemarks({
  sampled,
  placements,
}: {
  sampled?: boolean | Analysis['sampled'];
  placements: number;
}): string[] {
  return present(
    sampled && 'The exposure is estimated from simulated runs.',
    placements > 1 && `The table is for the first of ${counted(placements, 'placement')} only.`,
  );
}

export interface NodeRecord {
  id: string;
  alias: string;
  adversary: boolean;
  degree: number;
  channels?: number;
  /** In sat. */
  capacity?: number;
  address?: string;
  addresses?: string[];
  relays?: number;
  intercepted?: number;
  named?: number;
  suspicion?: number;
  /** The mean, in bits. */
  entropy?: number;
  gain?: number;
  /** Those that were imported. */
  attributes?: Record<string, string | number>;
}

function cellOf({ name, values }: NodeColumn, row: number): string | number {
  return name === 'adversary' ? Number(values?.[row] === 'yes') : (values?.[row] ?? Number.NaN);
}

/** Figures that a node does not have, as an adversary has no exposure, are left out. */
export function nodeRecords(columns: NodeColumn[], rows: Int32Array): NodeRecord[] {
  return Array.from(rows, (row) => {
    const own: [string, unknown][] = [];
    const imported: [string, unknown][] = [];
    for (const column of columns) {
      const { name, isImported } = column;
      const cell = cellOf(column, row);
      if (Number.isNaN(cell) || (isImported && cell === '')) continue;
      const value = name === ADDRESSES ? (String(cell).match(/\S+/g) ?? []) : cell;
      (isImported ? imported : own).push([name, name === 'adversary' ? cell === 1 : value]);
    }
    if (imported.length > 0) own.push(['attributes', Object.fromEntries(imported)]);
    return Object.fromEntries(own) as unknown as NodeRecord;
  });
}

/** Numbers in full. `about` says what they assume, once, in a last column. */
export function nodesCsv(columns: NodeColumn[], rows: Int32Array, about: string): string {
  const known = columns.filter(({ values }) => values !== null);
  const ordered = known.toSorted((a, b) => Number(b.name === 'id') - Number(a.name === 'id'));
  const cells = Array.from(rows, (row) => ordered.map((column) => cellOf(column, row)));
  return csvAbout([ordered.map(({ name }) => name), ...cells], about);
}

function csvAbout([header, ...rows]: (string | number)[][], about: string): string {
  return toCsv([[...header, 'About'], ...rows.map((row, at) => [...row, at === 0 ? about : ''])]);
}

/** Too long for a terminal, or shown in the first column. */
const NOT_PRINTED = ['id', 'alias', 'adversary', ADDRESSES];

export function nodesTable(topology: Topology, columns: NodeColumn[], rows: Int32Array): Table {
  const shown = columns.filter(({ name, values }) => values && !NOT_PRINTED.includes(name));
  const adversary = columns.find(({ name }) => name === 'adversary');
  const names = nodeNames(topology);
  return {
    columns: ['', 'Node', ...shown.map(({ label }) => label)],
    rows: Array.from(rows, (row) => [
      adversary?.values?.[row] === 'yes' ? '*' : '',
      names[row],
      ...shown.map((column) => formatCell(column, row)),
    ]),
  };
}

export interface GroupRecord {
  name: string;
  filter: string;
  /** How many it has. */
  nodes: number;
  /** The share that it would intercept as the only adversary. */
  intercepted: number;
}

export function groupRecords(groups: RankedGroup[]): GroupRecord[] {
  return groups.map(({ name, filter, members, intercepted }) => ({
    ...{ name, filter, intercepted },
    nodes: members.length,
  }));
}

export function groupsCsv(groups: RankedGroup[], about: string): string {
  const rows = groupRecords(groups).map((one) => [
    one.name,
    one.nodes,
    one.intercepted,
    one.filter,
  ]);
  return csvAbout([['name', 'nodes', 'intercepted', 'filter'], ...rows], about);
}

export function groupsTable(groups: RankedGroup[]): Table {
  return {
    columns: ['Group', 'Nodes', 'Sees alone', 'Filter'],
    rows: groups.map(({ name, members, intercepted, filter }) => [
      name,
      formatCount(members.length),
      formatValue({ format: 'share' }, intercepted),
      filter,
    ]),
  };
}
