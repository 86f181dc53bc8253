export const ADDRESS_KINDS = { ipv4: 'IPv4', ipv6: 'IPv6', dns: 'DNS', tor: 'Tor' } as const;
export type AddressKind = keyof typeof ADDRESS_KINDS;

/** The hosts in one node's list of addresses, in lower case and without their ports. */
export function hostsOf(addresses: string): string[] {
  return (addresses.toLowerCase().match(/\S+/g) ?? []).map((address) => {
    const [, bracketed, plain] = /^\[(.*)\]|^([^:]*):\d*$/.exec(address) ?? [];
    return bracketed ?? plain ?? address;
  });
}

export function kindOf(host: string): AddressKind {
  if (host.endsWith('.onion')) return 'tor';
  if (host.includes(':')) return 'ipv6';
  return /^\d+\.\d+\.\d+\.\d+$/.test(host) ? 'ipv4' : 'dns';
}

/** "IPv4 + Tor", or '' without an address. */
export function describeKinds(addresses: string): string {
  const kinds: string[] = hostsOf(addresses).map(kindOf);
  return Object.entries(ADDRESS_KINDS)
    .flatMap(([kind, label]) => (kinds.includes(kind) ? label : []))
    .join(' + ');
}
