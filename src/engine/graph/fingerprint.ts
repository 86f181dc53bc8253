import type { Topology } from './topology';

const known = new WeakMap<Topology, string>();

/** A short text that differs between two networks that differ in a node, an edge or a value. */
export function fingerprintOf(topology: Topology): string {
  const { ids, source, target, twoWay, disabled, fields, attributes } = topology;
  let fingerprint = known.get(topology);
  if (fingerprint) return fingerprint;
  // FNV-1a, over the bytes of the ids and of each column in turn.
  let hash = 0x811c9dc5;
  const add = (value: number) => {
    hash = Math.imul(hash ^ value, 0x01000193);
  };
  const named = [...Object.entries(fields), ...attributes].sort(([a], [b]) => (a < b ? -1 : 1));
  const names = new TextEncoder().encode(JSON.stringify([ids, named.map(([name]) => name)]));
  // A NaN has many bit patterns, and which one is kept depends on where it has been.
  const values = named.map(([, column]) => column.map((one) => (Number.isNaN(one) ? -1 : one)));
  for (const column of [names, source, target, twoWay, disabled, ...values]) {
    new Uint8Array(column.buffer, column.byteOffset, column.byteLength).forEach(add);
  }
  fingerprint = (hash >>> 0).toString(16).padStart(8, '0');
  known.set(topology, fingerprint);
  return fingerprint;
}
