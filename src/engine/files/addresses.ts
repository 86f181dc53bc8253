import { isObject } from './json';

/**
 * A node's addresses as `host:port`, divided by spaces. They come as LND's or Core Lightning's
 * records, as a list of texts, or as one text, which may be such a list as Python prints it.
 */
export function addressesOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(addressOf).filter(Boolean).join(' ');
  if (typeof value !== 'string') return addressOf(value);
  const listed = /^\s*\[\s*[{'"\]]/.test(value)
    ? Array.from(value.matchAll(/['"]([^'"\s]*[.:][^'"\s]+)['"]/g), ([, address]) => address)
    : value.split(/[,;\s]+/);
  return addressesOf(listed);
}

function addressOf(value: unknown): string {
  // lnresearch puts the kind first, as in ipv4://1.2.3.4:9735.
  if (typeof value === 'string') return value.replace(/^\w+:\/\//, '');
  if (!isObject(value)) return '';
  const { addr, address, port } = value;
  if (typeof addr === 'string') return addr;
  if (typeof address !== 'string') return '';
  return typeof port === 'number' ? withPort(address, port) : address;
}

export function withPort(host: string, port: number): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}
