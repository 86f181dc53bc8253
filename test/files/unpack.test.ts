import { randomBytes } from 'node:crypto';
import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { unpack } from '../../src/engine/files/unpack';
import { edgesOf, file, fixture, readText } from './samples';

const xz = fixture('edges.csv.xz').bytes;
const gzip = gzipSync(fixture('edges.csv').bytes);

test('wrappings nest, and are recognised whatever the name', async () => {
  expect(edgesOf(await readText(gzipSync(zipSync({ inner: xz }))))).toEqual(['a-b', 'b-c']);
});

test('a zip may hold companions, folders and junk', async () => {
  const zip = zipSync({
    dump: {
      'channels.json': fixture('listchannels.json').bytes,
      'nodes.json.gz': gzipSync(fixture('listnodes.json').bytes),
      '.DS_Store': Uint8Array.of(0),
      'README.txt': file('', 'Our dump').bytes,
    },
    '__MACOSX/dump/._channels.json': Uint8Array.of(0),
  });
  expect((await readText(zip)).topology.labels).toContain('=1+1');
});

test.each([
  ['gzip', gzip],
  ['xz', xz],
  ['zip', zipSync({ a: xz })],
])('a %s file cut off anywhere is refused', async (_, bytes) => {
  for (let length = 6; length < bytes.length; length += 5) {
    await expect(unpack([file('cut', bytes.subarray(0, length))])).rejects.toThrow(
      /cut is a damaged/,
    );
  }
  expect(await unpack([file('whole', bytes)])).toHaveLength(1);
});

test('a small gzip file that unpacks hugely is refused', async () => {
  const member = gzipSync(new Uint8Array(2 ** 22));
  const bomb = Buffer.concat(Array(1000).fill(member));
  await expect(readText(bomb)).rejects.toThrow(/past 500 MB/);
});

test('a zip entry that declares a huge size is refused unread', async () => {
  const zip = Buffer.from(zipSync({ a: randomBytes(600_000) }));
  zip.writeUInt32LE(510_000_000, zip.lastIndexOf('PK\x01\x02') + 24);
  await expect(readText(zip)).rejects.toThrow(/past 500 MB/);
});

test('endless nesting is refused', async () => {
  const nested = [1, 2, 3, 4].reduce((bytes) => gzipSync(bytes), gzip);
  await expect(readNetwork([file('deep', nested)])).rejects.toThrow(/packed more than 4 times/);
});
