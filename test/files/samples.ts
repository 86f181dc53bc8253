import { readFileSync } from 'node:fs';
import { readNetwork } from '../../src/engine/files/readNetwork';

export const file = (name, content) => ({ name, bytes: new Uint8Array(Buffer.from(content)) });
export const fixture = (name) =>
  file(name, readFileSync(new URL(`../fixtures/${name}`, import.meta.url)));
export const fixtureText = (name) => Buffer.from(fixture(name).bytes).toString();
export const readText = (text, options = {}) => readNetwork([file('input', text)], options);

/** Each edge as text, such as `a>b weight=2`; a two-way edge has a dash. Times are left out. */
export function edgesOf({ topology: { ids, source, target, twoWay, disabled, fields } }) {
  return Array.from(source, (from, edge) =>
    [
      `${ids[from]}${twoWay[edge] ? '-' : '>'}${ids[target[edge]]}`,
      ...Object.keys(fields)
        .filter((field) => field !== 'updatedAtSeconds' && !Number.isNaN(fields[field][edge]))
        .map((field) => `${field}=${fields[field][edge]}`),
      ...(disabled[edge] ? ['disabled'] : []),
    ].join(' '),
  );
}

// The binary samples hold the same network as describegraph.json.
export const [A, B, C] = [`02${'aa'.repeat(32)}`, `02${'bb'.repeat(32)}`, `03${'cc'.repeat(32)}`];

const hex = (text) => Buffer.from(text, 'hex');
const uint = (byteCount, value) => hex(value.toString(16).padStart(2 * byteCount, '0'));
const zeros = (count) => Buffer.alloc(count);
const join = (...parts) => Buffer.concat(parts);

export const announcement = (channel, a, b) =>
  join(
    uint(2, 256),
    zeros(256),
    uint(2, 1),
    zeros(33),
    uint(8, channel),
    hex(a),
    hex(b),
    zeros(66),
  );
export const capacity = (sat) => join(uint(2, 4101), uint(8, sat));
export const closing = (channel) => join(uint(2, 4106), uint(8, channel), zeros(4));
export const update = (channel, time, flags, [base, ppm, timelock, min, max]) =>
  join(
    ...[uint(2, 258), zeros(96), uint(8, channel), uint(4, time), uint(1, 1), uint(1, flags)],
    ...[uint(2, timelock), uint(8, min), uint(4, base), uint(4, ppm), uint(8, max)],
  );
const node = (key, alias) =>
  join(uint(2, 257), zeros(70), hex(key), zeros(3), Buffer.concat([Buffer.from(alias)], 34));

export const record = (message, flags = 0x2000) =>
  join(uint(2, flags), uint(2, message.length), zeros(8), message);

export const gossipStore = (version, ...more) =>
  join(
    uint(1, version),
    ...[
      announcement(1, A, B),
      capacity(100_000),
      update(1, 9, 0, [1000, 1, 40, 1000, 90_000_000]),
      update(1, 8, 0, [7, 7, 7, 7, 7]),
      update(1, 9, 3, [0, 250, 144, 1, 50_000_000]),
      announcement(2, B, C),
      capacity(20_000),
      update(2, 9, 1, [5, 10, 80, 1, 7_000_000]),
      node(A, 'Zoë ⚡'),
      node(B, '=1+1'),
    ].map((message) => record(message)),
    ...more,
  );

const bigSize = (value) => (value < 0xfd ? uint(1, value) : join(uint(1, 0xfe), uint(4, value)));
const lookUp = (...values) => [values.length, ...values, ...values.keys()];

/** The first channel is listed from B to A, but its first slot is still A's. */
export const gossmap = join(
  Buffer.from('GOSSMAP_COMPRESSv1\0'),
  ...[
    [2, 1, 1, 0, 2],
    [1, 2, 4],
    lookUp(100_000, 20_000),
    lookUp(1000, 1, 0, 1),
    lookUp(90_000_000, 0, 0, 1),
    lookUp(1000, 0, 0, 5),
    lookUp(1, 250, 0, 10),
    lookUp(40, 144, 0, 80),
  ]
    .flat()
    .map(bigSize),
);
export const nodeMap = `0:${A}:Zoë ⚡\n1:${B}:a:b\n2:${C}:\n`;
