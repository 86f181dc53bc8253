import type { Imported } from '../collector';
import type { JsonObject } from '../json';
import { columnKey, type Table } from '../table';
import { readLnd } from './jsonDumps';

export const isLndTable = (keys: string[]) =>
  keys.includes('node1pub') && keys.includes('node1policyfeebasemsat');

/** describegraph's edges as pandas flattens them: a row per channel, with both policies in it. */
export function readLndTable(table: Table): Imported {
  const header = table.findHeader(isLndTable);
  const paths = (header?.cells ?? []).map(
    (heading) => /^(node[12]_policy)?[._]?(.*)/s.exec(heading) ?? [],
  );
  const list: JsonObject[] = [];
  table.forEachRow(header?.line ?? 0, ({ cells }) => {
    const edge: JsonObject = Object.create(null);
    const policies: Record<string, JsonObject> = {};
    paths.forEach(([, policy, field], column) => {
      const cell = cells[column];
      if (!cell) return;
      if (policy) policies[policy] ??= Object.create(null);
      (policy ? policies[policy] : edge)[field] =
        field === 'disabled' ? /^(true|1)/.test(columnKey(cell)) : cell;
    });
    list.push(Object.assign(edge, policies));
  });
  return readLnd({ name: table.name, list }, { name: table.name, list: [] });
}
