import { toHex } from '@exodus/bytes/hex.js';
import { MAX_EDGES, refuseOverLimit } from '../../graph/topology';
import { joinBytes, viewOf } from '../bytes';
import type { Imported } from '../collector';
import { textOf } from '../decode';
import { unrelated } from '../mismatch';
import { secondsOf } from '../numbers';
import type { InputFile } from '../unpack';
import { Channels, type Policy } from './channels';
import { announcedAddresses, type NodeDetails } from './nodeDetails';

export const OLDEST_STORE_VERSION = 7;
const HEADER_BYTES = 12;
const KEY_BYTES = 33;

const ANNOUNCEMENT = 256;
const NODE = 257;
const UPDATE = 258;
const CAPACITY = 4101;
const DELETION = 4103;
const PRIVATE_CHANNEL = 4104;
const CLOSING = 4106;

const DELETED = 0x8000;
/** From version 15. Before that, the same bit marked a rate-limited update. */
const COMPLETED = 0x2000;
const ZOMBIE = 0x1000;
const DYING = 0x0800;

/** A store has no magic: only a version byte, and then a record of a known type. */
export function gossipStoreVersion(bytes: Uint8Array): number | null {
  const version = bytes[0];
  if (bytes.length < 3 + HEADER_BYTES || version < 3 || version > 31) return null;
  const type = viewOf(bytes).getUint16(version === 3 ? 9 : 1 + HEADER_BYTES);
  return isKnownType(type) ? version : null;
}

function isKnownType(type: number): boolean {
  return (type >= ANNOUNCEMENT && type <= UPDATE) || (type >= 4096 && type < 4128) || type === 3503;
}

interface Announced {
  /** Where its two keys are. */
  keysAt: number;
  capacitySat: number;
  /** Where each direction's newest update is. */
  updatesAt: (number | undefined)[];
  closed: boolean;
}

/** Core Lightning's gossip_store, whole or cut into parts. Offsets are those of BOLT 7. */
export function readGossipStore(parts: InputFile[]): Imported {
  const bytes = joinBytes(parts.map((part) => part.bytes));
  const view = viewOf(bytes);
  const version = bytes[0];
  const channels = new Channels();
  const announced = new Map<bigint, Announced>();
  const details = new Map<string, NodeDetails>();
  const keyAt = (offset: number) => toHex(bytes.subarray(offset, offset + KEY_BYTES));
  const lengthOf = (message: number) => view.getUint16(message - HEADER_BYTES + 2);
  const need = (message: number, byteCount: number) => {
    if (lengthOf(message) >= byteCount) return;
    throw channels.error('this record is too short, so the store is damaged or a part is missing.');
  };

  function announce(message: number, closed: boolean): Announced {
    need(message, 260);
    const featureBytes = view.getUint16(message + 258);
    need(message, 366 + featureBytes);
    const keysAt = message + 300 + featureBytes;
    const channel = { keysAt, capacitySat: Number.NaN, updatesAt: [], closed };
    announced.set(view.getBigUint64(keysAt - 8), channel);
    refuseOverLimit(announced.size, MAX_EDGES / 2, 'channels');
    return channel;
  }

  function update(message: number): void {
    need(message, 130);
    const channel = announced.get(view.getBigUint64(message + 98));
    if (!channel) {
      channels.skip('updates of unknown channels');
      return;
    }
    const direction = bytes[message + 111] & 1;
    const earlier = channel.updatesAt[direction];
    if (earlier === undefined || view.getUint32(earlier + 106) <= view.getUint32(message + 106)) {
      channel.updatesAt[direction] = message;
    }
  }

  function describeNode(message: number): void {
    need(message, 68);
    const featureBytes = view.getUint16(message + 66);
    need(message, 140 + featureBytes);
    const aliasAt = message + 108 + featureBytes;
    const alias = textOf(bytes.subarray(aliasAt, aliasAt + 32)).split('\0')[0];
    const addressesAt = aliasAt + 34;
    const addressBytes =
      addressesAt <= message + lengthOf(message) ? view.getUint16(addressesAt - 2) : 0;
    details.set(keyAt(message + 72 + featureBytes), {
      alias,
      addresses: announcedAddresses(bytes.subarray(addressesAt, addressesAt + addressBytes)),
      color: toHex(bytes.subarray(aliasAt - 3, aliasAt)),
      features: toHex(bytes.subarray(message + 68, message + 68 + featureBytes)),
    });
  }

  function policyOf(channel: Announced, direction: number): Policy | undefined {
    const { capacitySat, updatesAt } = channel;
    const message = updatesAt[direction];
    if (message === undefined) return undefined;
    const hasMaximum = lengthOf(message) >= 138 && (bytes[message + 110] & 1) === 1;
    return {
      baseFeeMsat: view.getUint32(message + 122),
      feePpm: view.getUint32(message + 126),
      timelockBlocks: view.getUint16(message + 112),
      capacitySat,
      minHtlcMsat: Number(view.getBigUint64(message + 114)),
      maxHtlcMsat: hasMaximum ? Number(view.getBigUint64(message + 130)) : Number.NaN,
      updatedAtSeconds: secondsOf(view.getUint32(message + 106)),
      disabled: (bytes[message + 111] & 2) !== 0,
    };
  }

  channels.reading(parts.map((part) => part.name).join(' + '), 'byte');
  let offset = 1;
  let lastKnownAt = 0;
  // A capacity record names no channel: it belongs to the announcement just before it.
  let previous: Announced | undefined;
  while (offset + HEADER_BYTES <= bytes.length) {
    const flags = view.getUint16(offset);
    const message = offset + HEADER_BYTES;
    const end = message + lengthOf(message);
    if (end > bytes.length || (version >= 15 && !(flags & COMPLETED))) break;
    channels.at = offset;
    offset = end;
    need(message, 2);
    const type = view.getUint16(message);
    if (isKnownType(type)) lastKnownAt = message;
    const owner = previous;
    previous = undefined;
    if (flags & (DELETED | ZOMBIE)) channels.skip('deleted or replaced records');
    else if (type === ANNOUNCEMENT) previous = announce(message, (flags & DYING) !== 0);
    else if (type === UPDATE) update(message);
    else if (type === NODE) describeNode(message);
    else if (type === PRIVATE_CHANNEL) channels.skip('private channels');
    else if (type === CAPACITY && owner) {
      need(message, 10);
      owner.capacitySat = Number(view.getBigUint64(message + 2));
    } else if (type === DELETION || type === CLOSING) {
      need(message, 10);
      const channel = announced.get(view.getBigUint64(message + 2));
      if (channel) channel.closed = true;
    }
  }
  // Only its records tell a later part from any other binary file.
  const last = parts[parts.length - 1];
  if (parts.length > 1 && offset < bytes.length && lastKnownAt < bytes.length - last.bytes.length) {
    throw unrelated(
      last.name,
      parts[0].name,
      'If it is a later part of the store, add the parts between.',
    );
  }
  if (offset < bytes.length) {
    channels.assumptions.push(
      'The store ends in the middle of a record, and was read up to there.',
    );
  }

  for (const channel of announced.values()) {
    const { keysAt, capacitySat } = channel;
    const [a, b] = [keysAt, keysAt + KEY_BYTES].map((at) => channels.builder.node(keyAt(at)));
    if (channel.closed) channels.closedChannel();
    else channels.channel(a, b, capacitySat, policyOf(channel, 0), policyOf(channel, 1));
  }
  for (const [key, node] of details) channels.describe(key, node);
  return channels.finish(`Core Lightning gossip_store, version ${version}`);
}
