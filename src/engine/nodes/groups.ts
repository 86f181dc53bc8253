import { InputError } from '../errors';
import { folded, type NodeColumn } from './columns';
import { addressesBehind, columnNamed } from './filter';
import { termFor } from './filterSyntax';
import { hostsByNode, subnetOf } from './subnets';

export interface NodeGroup {
  name: string;
  /** The filter that picks it. */
  filter: string;
  /** Nodes of the topology. One with several addresses may be in several groups. */
  members: number[];
}

export interface RankedGroup extends NodeGroup {
  /** The share that its members would intercept as the only adversaries. */
  intercepted: number;
}

/** What the nodes of this network can usefully be grouped by, with a label for each. */
export function groupingsOf(columns: NodeColumn[]): { value: string; label: string }[] {
  return columns.flatMap((column) => {
    if (column.isImported) return { value: column.name, label: column.label };
    if (column.name !== 'address') return [];
    const subnets = [8, 16, 24].map((bits) => ({
      value: `address/${bits}`,
      label: `Subnet /${bits}`,
    }));
    return [...subnets, { value: 'address', label: 'Kind of address' }];
  });
}

/** `by` is a column, or a size of subnet as in address/16. Nodes without a value are in no group. */
export function groupRows(rows: Int32Array, by: string, columns: NodeColumn[]): NodeGroup[] {
  const { column, namesOf } = groupNames(by, columns);
  const groups = new Map<string, NodeGroup>();
  for (const row of rows) {
    for (const name of new Set(namesOf(row))) {
      const group = groups.get(folded(name)) ?? {
        name,
        filter: termFor(column, name),
        members: [],
      };
      groups.set(folded(name), group);
      group.members.push(row);
    }
  }
  return [...groups.values()];
}

function groupNames(by: string, columns: NodeColumn[]) {
  const [, length] = /^(?:address|subnet)?\/(\d+)$/i.exec(by.trim()) ?? [];
  const column = columnNamed(columns, length ? 'address' : by);
  if (column.source !== 'network') {
    throw new InputError(`Group by a subnet such as address/16 or an attribute, not ${by}.`);
  }
  if (Number(length) > 32) throw new InputError(`A subnet has at most 32 bits, not ${length}.`);
  const addresses = addressesBehind(column, columns);
  const hosts = addresses && hostsByNode(addresses);
  const namesOf = (row: number): string[] => {
    if (hosts && length) return hosts[row].flatMap(({ ip }) => (ip ? subnetOf(ip, +length) : []));
    if (hosts) return hosts[row].map((host) => (column.name === 'address' ? host.kind : host.name));
    const value = column.values?.[row] ?? '';
    return Number.isNaN(value) || String(value).trim() === '' ? [] : [String(value).trim()];
  };
  return { column: column.name, namesOf };
}
