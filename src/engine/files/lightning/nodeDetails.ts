import { toBase32 } from '@exodus/bytes/base32.js';
import { withPort } from '../addresses';
import { viewOf } from '../bytes';
import { textOf } from '../decode';
import { isObject } from '../json';

/** What a node says of itself, in any of the shapes that dumps give it. */
export interface NodeDetails {
  alias?: unknown;
  addresses?: unknown;
  color?: unknown;
  features?: unknown;
}

export function colorOf(color: unknown): string {
  if (typeof color !== 'string' || color === '') return '';
  return color[0] === '#' ? color : `#${color}`;
}

/** The numbers of the bits that are set, divided by spaces. Eclair gives names in their place. */
export function featuresOf(features: unknown): string {
  if (isObject(features)) {
    return Object.keys(isObject(features.activated) ? features.activated : features).join(' ');
  }
  if (typeof features !== 'string') return '';
  const bits: number[] = [];
  for (let place = 0; place < features.length; place++) {
    const digit = Number.parseInt(features[features.length - 1 - place], 16);
    for (let bit = 0; digit >> bit > 0; bit++) if ((digit >> bit) & 1) bits.push(4 * place + bit);
  }
  return bits.join(' ');
}

const IPV4 = 1;
const IPV6 = 2;
const DNS = 5;
/** By type: IPv4, IPv6, Tor v2 and Tor v3. */
const HOST_BYTES = [undefined, 4, 16, 10, 35];

/** The addresses of a node_announcement (BOLT 7). An unknown type has no length, and ends the list. */
export function announcedAddresses(bytes: Uint8Array): string[] {
  const addresses: string[] = [];
  for (let at = 0; at < bytes.length; ) {
    const type = bytes[at++];
    const length = type === DNS ? bytes[at++] : HOST_BYTES[type];
    if (length === undefined || at + length + 2 > bytes.length) break;
    const host = hostOf(type, bytes.subarray(at, at + length));
    addresses.push(withPort(host, viewOf(bytes).getUint16(at + length)));
    at += length + 2;
  }
  return addresses;
}

function hostOf(type: number, bytes: Uint8Array): string {
  if (type === IPV4) return bytes.join('.');
  if (type === DNS) return textOf(bytes).replace(/\s/g, '');
  if (type !== IPV6) return `${toBase32(bytes).toLowerCase()}.onion`;
  const groups = Array.from({ length: 8 }, (_, i) =>
    viewOf(bytes)
      .getUint16(2 * i)
      .toString(16),
  );
  // A URL writes the address in its usual short form.
  return new URL(`http://[${groups.join(':')}]`).hostname.slice(1, -1);
}
