import { type Imported, reusableEdgeValues } from '../collector';
import { isObject, type JsonObject } from '../json';
import { unrelated } from '../mismatch';
import { secondsOf } from '../numbers';
import { Channels, type Policy } from './channels';

/** A file's list of records. */
export interface Records {
  name: string;
  list: unknown[];
}

const DIRECTION_BIT = 1;
const DISABLED_BIT = 2;

export function readLnd(edges: Records, nodes: Records): Imported {
  const channels = new Channels();
  // Old REST answers leave out fields that are 0.
  const policyOf = (policy: unknown, capacitySat: number, edge: JsonObject): Policy | undefined => {
    if (!isObject(policy)) return undefined;
    return {
      baseFeeMsat: channels.amount(policy.fee_base_msat, 'fee_base_msat', 0),
      feePpm: channels.amount(policy.fee_rate_milli_msat, 'fee_rate_milli_msat', 0),
      timelockBlocks: channels.amount(policy.time_lock_delta, 'time_lock_delta', 0),
      capacitySat,
      minHtlcMsat: channels.amount(policy.min_htlc, 'min_htlc', 0),
      maxHtlcMsat: channels.amount(policy.max_htlc_msat, 'max_htlc_msat') || Number.NaN,
      // Before version 0.8, only the channel had a time.
      updatedAtSeconds: secondsOf(policy.last_update || edge.last_update),
      disabled: policy.disabled === true,
    };
  };
  channels.reading(edges.name, 'edge');
  channels.forEachRecord(edges.list, (edge) => {
    // A light client does not look up capacities, and writes 0.
    const capacitySat = channels.amount(edge.capacity, 'capacity') || Number.NaN;
    channels.channel(
      channels.node(edge.node1_pub, 'node1_pub'),
      channels.node(edge.node2_pub, 'node2_pub'),
      capacitySat,
      policyOf(edge.node1_policy, capacitySat, edge),
      policyOf(edge.node2_policy, capacitySat, edge),
    );
  });
  addNodes(channels, nodes, 'pub_key');
  return channels.finish('LND describegraph');
}

export function readListchannels(directions: Records, nodes?: Records): Imported {
  const channels = new Channels();
  const seen = new Set<string>();
  const policy = reusableEdgeValues();
  let last: JsonObject = {};
  let [from, to] = [0, 0];
  channels.reading(directions.name, 'entry');
  channels.forEachRecord(directions.list, (row) => {
    const id = channels.id(row.short_channel_id, 'short_channel_id');
    // A channel's two directions are usually neighbours, which saves hashing the long keys again.
    if (
      id === last.short_channel_id &&
      row.source === last.destination &&
      row.destination === last.source
    ) {
      [from, to] = [to, from];
    } else {
      seen.add(id);
      from = channels.node(row.source, 'source');
      to = channels.node(row.destination, 'destination');
    }
    last = row;
    const flags = channels.amount(row.channel_flags ?? row.flags, 'channel_flags', 0);
    policy.baseFeeMsat = channels.amount(row.base_fee_millisatoshi, 'base_fee_millisatoshi');
    policy.feePpm = channels.amount(row.fee_per_millionth, 'fee_per_millionth');
    policy.timelockBlocks = channels.amount(row.delay, 'delay');
    policy.capacitySat =
      row.satoshis === undefined
        ? channels.amount(row.amount_msat, 'amount_msat') / 1000
        : channels.amount(row.satoshis, 'satoshis');
    policy.minHtlcMsat = channels.amount(row.htlc_minimum_msat, 'htlc_minimum_msat');
    policy.maxHtlcMsat = channels.amount(row.htlc_maximum_msat, 'htlc_maximum_msat');
    policy.updatedAtSeconds = secondsOf(row.last_update);
    policy.disabled = row.active === false || (flags & DISABLED_BIT) !== 0;
    channels.direction(from, to, policy);
  });
  channels.addCount(seen.size);
  if (nodes) addNodeFile(channels, nodes, 'nodeid', directions);
  else channels.notes.push('Add the output of listnodes to see aliases in place of keys.');
  return channels.finish('Core Lightning listchannels');
}

export function readEclair(list: Records, updates: Records, nodes?: Records): Imported {
  const channels = new Channels();
  const policies = new Map<string, (Policy | undefined)[]>();
  channels.reading(updates.name, 'update');
  channels.forEachRecord(updates.list, (update) => {
    const id = channels.id(update.shortChannelId, 'shortChannelId');
    const flags = eclairFlags(channels, update);
    const pair = policies.get(id) ?? [];
    policies.set(id, pair);
    pair[flags & DIRECTION_BIT] = {
      baseFeeMsat: channels.amount(update.feeBaseMsat, 'feeBaseMsat'),
      feePpm: channels.amount(update.feeProportionalMillionths, 'feeProportionalMillionths'),
      timelockBlocks: channels.amount(update.cltvExpiryDelta, 'cltvExpiryDelta'),
      capacitySat: Number.NaN,
      minHtlcMsat: channels.amount(update.htlcMinimumMsat, 'htlcMinimumMsat'),
      maxHtlcMsat: channels.amount(update.htlcMaximumMsat, 'htlcMaximumMsat'),
      updatedAtSeconds: secondsOf(
        isObject(update.timestamp) ? update.timestamp.unix : update.timestamp,
      ),
      disabled: (flags & DISABLED_BIT) !== 0,
    };
  });
  expectCompanion(list, 'shortChannelId', updates, (id) => policies.has(id));
  channels.reading(list.name, 'channel');
  channels.forEachRecord(list.list, (channel) => {
    const id = channels.id(channel.shortChannelId, 'shortChannelId');
    const [forth, back] = policies.get(id) ?? [];
    policies.delete(id);
    const [a, b] = [channels.node(channel.a, 'a'), channels.node(channel.b, 'b')];
    channels.channel(a, b, Number.NaN, forth, back);
  });
  channels.skip('updates of unknown channels', [...policies.values()].flat().length);
  if (nodes) addNodeFile(channels, nodes, 'nodeId', list);
  channels.assumptions.push('Eclair lists no capacities, so only HTLC limits restrict the amount.');
  return channels.finish('Eclair allchannels');
}

/** Eclair wrote the flags as a byte up to 0.6.1, and as an object since. */
function eclairFlags(channels: Channels, { channelFlags: flags }: JsonObject): number {
  if (typeof flags === 'number') return flags;
  if (!isObject(flags)) throw channels.error('channelFlags is missing.');
  return (flags.isNode1 ? 0 : DIRECTION_BIT) | (flags.isEnabled ? 0 : DISABLED_BIT);
}

function addNodes(channels: Channels, nodes: Records, idField: string): void {
  channels.reading(nodes.name, 'node');
  channels.forEachRecord(nodes.list, (node) => {
    channels.describe(channels.id(node[idField], idField), {
      alias: node.alias,
      addresses: node.addresses,
      color: node.color ?? node.rgbColor,
      features: node.features ?? node.globalfeatures ?? node.global_features,
    });
  });
}

/** Keys and channel ids are unique in the world, so a companion needs to share only one. */
export function expectCompanion(
  companion: Records,
  field: string,
  main: Records,
  isKnown: (id: string) => boolean,
): void {
  const shares = (record: unknown) =>
    isObject(record) && typeof record[field] === 'string' && isKnown(record[field]);
  if (!companion.list.some(shares)) throw unrelated(companion.name, main.name);
}

function addNodeFile(channels: Channels, nodes: Records, idField: string, main: Records): void {
  expectCompanion(nodes, idField, main, (id) => channels.builder.find(id) !== undefined);
  addNodes(channels, nodes, idField);
}
