import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';

test('info prints the report, for people or as JSON', () => {
  const path = scratchFile('edges.csv', 'a,b\nb,b\n');
  expect(anonscope('info', path).stdout).toContain('Edge list: 2 nodes and 2 edges.');
  expect(anonscopeJson('info', path, '--directed')).toMatchObject([
    { format: 'Edge list', nodes: 2, channels: 2, edges: 2, skipped: { 'self-loops': 1 } },
  ]);
});

test('info refuses a missing file and a folder with one line', () => {
  const path = scratchFile('edges.csv');
  expect(anonscope('info', `${path}.gone`)).toMatchObject({
    status: 1,
    stderr: `anonscope: ${path}.gone does not exist. Check the path.\n`,
  });
  expect(anonscope('info', dirname(path)).stderr).toContain('is a folder');
});
