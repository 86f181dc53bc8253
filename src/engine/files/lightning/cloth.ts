import type { Imported } from '../collector';
import { columnKey, type Table } from '../table';
import { quoted } from '../text';
import { Channels } from './channels';

export const isClothEdges = (keys: string[]) =>
  keys.includes('counteredgeid') && keys.includes('fromnodeid');
export const isClothChannels = (keys: string[]) =>
  keys.includes('edge1id') && keys.includes('node1id');

/** The simulator's two tables: a row per direction, and the capacities in msat. */
export function readCloth(edges: Table, channelTable: Table): Imported {
  const channels = new Channels();
  const forEachRow = (table: Table, visit: (cell: (column: string) => unknown) => void) => {
    const header = table.findHeader(table === edges ? isClothEdges : isClothChannels);
    const keys = header?.cells.map(columnKey) ?? [];
    const columns = new Map<string, number>();
    channels.reading(table.name, 'line');
    const indexOf = (column: string) => {
      // Some versions of the simulator add the unit to a heading.
      const index = keys.indexOf(columnKey(column));
      const found = index < 0 ? keys.indexOf(columnKey(`${column}(millisat)`)) : index;
      columns.set(column, found);
      return found;
    };
    table.forEachRow(header?.line ?? 0, ({ cells, line }) => {
      channels.at = line;
      visit((column) => cells[columns.get(column) ?? indexOf(column)]);
    });
  };

  const capacitiesSat = new Map<string, number>();
  forEachRow(channelTable, (cell) => {
    channels.addCount(1);
    const capacityMsat = channels.amount(cell('capacity'), 'capacity');
    capacitiesSat.set(channels.id(cell('id'), 'id'), capacityMsat / 1000);
  });
  forEachRow(edges, (cell) => {
    const channel = channels.id(cell('channel_id'), 'channel_id');
    const capacitySat = capacitiesSat.get(channel);
    if (capacitySat === undefined) {
      throw channels.error(`channel ${quoted(channel)} is not in ${channelTable.name}.`);
    }
    const amount = (column: string) => channels.amount(cell(column), column);
    const node = (column: string) => channels.node(cell(column), column);
    channels.direction(node('from_node_id'), node('to_node_id'), {
      baseFeeMsat: amount('fee_base'),
      feePpm: amount('fee_proportional'),
      timelockBlocks: amount('timelock'),
      capacitySat,
      minHtlcMsat: amount('min_htlc'),
      maxHtlcMsat: Number.NaN,
      updatedAtSeconds: Number.NaN,
      disabled: false,
    });
  });
  return channels.finish('CLoTH');
}
