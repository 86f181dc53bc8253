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

test('an ambiguous table is refused with the flags that settle it, and they do', () => {
  const path = scratchFile('edges.csv', 'Mentor,Pupil\nAnna,Ben\nBen,Cy\n');
  const refused = anonscope('analyze', path);
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain('--header-row 1 or --header-row none');
  expect(anonscopeJson('analyze', path, '--header-row', '1')).toMatchObject([{ nodes: 3 }]);
  expect(anonscopeJson('info', path, '--header-row', 'none')).toMatchObject([{ nodes: 5 }]);
  expect(anonscope('info', path, '--directed', '--undirected').stderr).toContain('not both');
});

test('analyze repeats what info assumes', () => {
  const path = scratchFile('edges.csv', 'Hüben,Drüben,km\nA,B,1\nB,C,2\n');
  const [{ assumptions }] = anonscopeJson('info', path);
  expect(assumptions).toContain('Took "km" for the weight.');
  const { stdout } = anonscope('analyze', path);
  for (const assumption of assumptions) expect(stdout).toContain(assumption);
  expect(anonscopeJson('analyze', path)).toMatchObject([{ assumptions }]);
});

test('analyze takes the adversaries that a file marks, unless others are named', () => {
  const files = [
    scratchFile('e.csv', 'a,b\nb,c\nc,d\n'),
    scratchFile('n.csv', 'id,adversary\nc,1\nb,0\n'),
  ];
  expect(anonscopeJson('analyze', ...files)).toMatchObject([{ adversaries: ['c'] }]);
  expect(anonscopeJson('analyze', ...files, '--adversaries', 'b')).toMatchObject([
    { adversaries: ['b'] },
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
