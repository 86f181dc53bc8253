import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';
import { lacksSnapshots, snapshotPath } from '../support/snapshots';

afterEach(() => vi.unstubAllEnvs());

const analyzing = (name) => ['analyze', '--network', name, '--adversaries', 'degree:2'];

function answerFetchWith(expression) {
  const script = `import { readFileSync } from 'node:fs'; globalThis.fetch = async () => ${expression};`;
  vi.stubEnv('NODE_OPTIONS', `--import ${pathToFileURL(scratchFile('fetch.mjs', script))}`);
}

test('bundled networks are known by name', () => {
  expect(anonscopeJson(...analyzing('towns'))[0].adversaries).toEqual(['Mia', 'Omar']);
  expect(
    anonscopeJson(...analyzing('synthetic-1200'), '--cost', 'paper', '--amount', '1')[0].nodes,
  ).toBe(1200);
  expect(anonscope(...analyzing('nowhere')).stderr).toMatch(/"nowhere".*towns.*ln-2021/);
});

test.skipIf(lacksSnapshots)('a catalogue network works offline once it is cached', () => {
  vi.stubEnv('XDG_CACHE_HOME', dirname(scratchFile('cache')));
  const offline = "Promise.reject(new TypeError('fetch failed'))";
  answerFetchWith(offline);
  expect(anonscope(...analyzing('ln-2018')).stderr).toMatch(/offline.*synthetic-1200/);

  const copy = JSON.stringify(snapshotPath('lnd_describegraph_2018-05-10.json'));
  answerFetchWith(`new Response(readFileSync(${copy}))`);
  const downloaded = anonscopeJson(...analyzing('ln-2018'));
  answerFetchWith(offline);
  expect(anonscopeJson(...analyzing('ln-2018'))).toEqual(downloaded);
});
