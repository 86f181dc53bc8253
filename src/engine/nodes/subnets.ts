import ipaddr from 'ipaddr.js';
import { latestPer } from '../memo';
import { type AddressKind, hostsOf, kindOf } from './addresses';

type Ip = ipaddr.IPv4 | ipaddr.IPv6;

export interface Host {
  name: string;
  kind: AddressKind;
  ip?: Ip;
}

const latestHosts = latestPer<string[], Host[][]>();

/** Each node's hosts. An IPv4 address that is written as IPv6 counts as IPv4 in a subnet. */
export function hostsByNode(addresses: string[]): Host[][] {
  return latestHosts(addresses, null, () =>
    addresses.map((listed) =>
      hostsOf(listed).map((name) => {
        const kind = kindOf(name);
        const isIp = (kind === 'ipv4' || kind === 'ipv6') && ipaddr.isValid(name);
        return { name, kind, ip: isIp ? ipaddr.process(name) : undefined };
      }),
    ),
  );
}

/** A test for a subnet such as 35.0.0.0/8, or for one address. Null if the text is neither. */
export function subnetTest(text: string): ((host: Host) => boolean) | null {
  const [, address = '', length] = /^\[?([^/\]]+)\]?(?:\/(\d+))?$/.exec(text) ?? [];
  // The library would also take 35.1 or octal parts, which nobody means.
  if (!ipaddr.IPv4.isValidFourPartDecimal(address) && !ipaddr.IPv6.isValid(address)) return null;
  const base = ipaddr.parse(address);
  const most = 8 * base.toByteArray().length;
  const bits = length === undefined ? most : Number(length);
  if (bits > most) return null;
  return ({ ip }) => ip?.kind() === base.kind() && ip.match(base, bits);
}

/** The subnet that holds an address. IPv6 gets twice the bits, so that /24 goes with /48. */
export function subnetOf(ip: Ip, ipv4Bits: number): string {
  const bits = ip.kind() === 'ipv4' ? ipv4Bits : 2 * ipv4Bits;
  const bytes = ip.toByteArray().map((byte, at) => {
    const kept = Math.min(8, Math.max(0, bits - 8 * at));
    return byte & (0xff00 >> kept);
  });
  return `${ipaddr.fromByteArray(bytes)}/${bits}`;
}
