import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { networks } from '../../public/snapshots/catalogue.json';
import { MAX_UNPACKED_BYTES } from '../../src/engine/files/limits';
import { fetchBytes } from '../../src/workers/jobs/fetchBytes';
import { loadNetwork } from '../../src/workers/jobs/loadNetwork';
import { lacksSnapshots, snapshotPath } from '../support/snapshots';
import { createHost } from './host';

afterEach(() => vi.unstubAllGlobals());

function answerWith(respond) {
  const fetch = vi.fn(async (url) => respond(url));
  vi.stubGlobal('fetch', fetch);
  return fetch;
}

function fromCopies(url) {
  const file = networks.flatMap(({ files }) => files).find((known) => known.url === url.href);
  return new Response(readFileSync(snapshotPath(file.name)));
}

const load = (host, name, control) => loadNetwork(host, { kind: 'catalogue', name }, 1, control);

test('nothing is fetched unless the user asked', async () => {
  const fetch = answerWith(() => new Response());
  await expect(load(createHost({ mayDownload: false }), 'ln-2021')).rejects.toThrow(
    'not on this device yet',
  );
  expect(fetch).not.toHaveBeenCalled();
});

test.each([
  ['offline', () => Promise.reject(new TypeError('fetch failed')), 'You may be offline'],
  ['gone', () => new Response('', { status: 404 }), 'status 404'],
  ['altered', () => new Response('a,b'), 'does not match its SHA-256'],
])('a download that is %s says so, names a stand-in and is not cached', async (_, respond, why) => {
  answerWith(respond);
  const host = createHost();
  await expect(load(host, 'ln-2021')).rejects.toThrow(
    new RegExp(`${why}.*Get https://.*topo-20210416.json.gz.*synthetic-6000`),
  );
  expect(host.cache.size).toBe(0);
});

test('a download that announces more than the limit is refused unread', async () => {
  const headers = { 'content-length': String(MAX_UNPACKED_BYTES + 1) };
  answerWith(() => new Response(new ReadableStream(), { headers }));
  await expect(fetchBytes(new URL('https://files.test/big'), undefined, vi.fn())).rejects.toThrow(
    'which is the limit',
  );
});

describe.skipIf(lacksSnapshots)('answered from local copies', () => {
  test.each(networks)('$name loads with the stated size', async ({ name, nodes, channels }) => {
    answerWith(fromCopies);
    const { topology, report } = await load(createHost(), name);
    expect(report.channels).toBe(channels);
    expect(topology.ids.length).toBeGreaterThanOrEqual(nodes);
  });

  test('a download reports progress, is cached, and is repeated if the cache is spoilt', async () => {
    const fetch = answerWith(fromCopies);
    const host = createHost();
    const onProgress = vi.fn();
    await load(host, 'ln-2018', { onProgress });
    expect(onProgress).toHaveBeenCalledWith({ doing: 'Downloading Lightning in 2018', done: 1 });
    await load({ ...host, mayDownload: false }, 'ln-2018');
    expect(fetch).toHaveBeenCalledTimes(1);

    for (const bytes of host.cache.values()) bytes[100] ^= 1;
    await load(host, 'ln-2018');
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  test('a failing cache does not fail the load', async () => {
    answerWith(fromCopies);
    const fail = () => Promise.reject(new Error('quota'));
    const { report } = await load(createHost({ downloads: { get: fail, set: fail } }), 'ln-2018');
    expect(report.channels).toBe(6121);
  });
});
