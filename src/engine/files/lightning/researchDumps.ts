import type { Imported } from '../collector';
import { isObject, type JsonObject } from '../json';
import { secondsOf } from '../numbers';
import { Channels, type Policy } from './channels';
import { expectCompanion, type Records } from './jsonDumps';

/** The data released with the peer-to-peer paper: every channel ever opened, and their policies. */
export function readChannelHistory(list: Records, policies: Records): Imported {
  const channels = new Channels();
  const updates = new Map<string, (Policy | undefined)[]>();
  channels.reading(policies.name, 'policy');
  channels.forEachRecord(policies.list, (row) => {
    const id = channels.id(row.short_channel_id, 'short_channel_id');
    const pair = updates.get(id) ?? [];
    updates.set(id, pair);
    const direction = channels.amount(row.direction, 'direction') & 1;
    const updatedAtSeconds = secondsOf(row.update_time ?? row.last_update);
    if (updatedAtSeconds < (pair[direction]?.updatedAtSeconds ?? 0)) return;
    pair[direction] = {
      baseFeeMsat: channels.amount(row.base_fee_millisatoshi, 'base_fee_millisatoshi'),
      feePpm: channels.amount(row.fee_per_millionth, 'fee_per_millionth'),
      timelockBlocks: channels.amount(row.delay, 'delay'),
      capacitySat: Number.NaN,
      minHtlcMsat: channels.amount(row.htlc_minimum_msat, 'htlc_minimum_msat'),
      maxHtlcMsat: channels.amount(row.htlc_maximum_msat, 'htlc_maximum_msat'),
      updatedAtSeconds,
      disabled: row.active === false || row.disabled === true,
    };
  });
  expectCompanion(list, 'short_channel_id', policies, (id) => updates.has(id));
  channels.reading(list.name, 'channel');
  channels.forEachRecord(list.list, (row) => {
    if (isObject(row.close) ? row.close.type : row.close_type) {
      channels.skip('closed channels');
      return;
    }
    const [a, b] = Array.isArray(row.nodes) ? row.nodes : [row.node0, row.node1];
    const capacitySat = channels.amount(row.satoshis, 'satoshis');
    const pair = updates.get(channels.id(row.short_channel_id, 'short_channel_id')) ?? [];
    const [forth, back] = pair.map((policy) => policy && { ...policy, capacitySat });
    const ends = [channels.node(a, 'the first node'), channels.node(b, 'the second node')];
    channels.channel(ends[0], ends[1], capacitySat, forth, back);
  });
  return channels.finish('Channels and policies');
}

/** sim-ln's `sim_network`, in which each end of a channel holds its own policy. */
export function readSimLn({ name, list }: Records): Imported {
  const channels = new Channels();
  const endOf = (channel: JsonObject, field: string, capacitySat: number) => {
    const end = channel[field];
    if (!isObject(end)) throw channels.error(`${field} is missing.`);
    const amount = (key: string) => channels.amount(end[key], key);
    const alias = typeof end.alias === 'string' ? end.alias : '';
    const policy = {
      baseFeeMsat: amount('base_fee'),
      feePpm: amount('fee_rate_prop'),
      timelockBlocks: amount('cltv_expiry_delta'),
      capacitySat,
      minHtlcMsat: amount('min_htlc_size_msat'),
      maxHtlcMsat: amount('max_htlc_size_msat'),
      updatedAtSeconds: Number.NaN,
      disabled: false,
    };
    return { node: channels.builder.node(channels.id(end.pubkey, 'pubkey'), alias), policy };
  };
  channels.reading(name, 'channel');
  channels.forEachRecord(list, (channel) => {
    const capacitySat = channels.amount(channel.capacity_msat, 'capacity_msat') / 1000;
    const [a, b] = ['node_1', 'node_2'].map((field) => endOf(channel, field, capacitySat));
    channels.channel(a.node, b.node, capacitySat, a.policy, b.policy);
  });
  return channels.finish('sim-ln');
}
