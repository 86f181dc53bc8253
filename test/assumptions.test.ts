import { expect, test } from 'vitest';
import { anonscope, scratchFile } from './support/cli';

const table = () => scratchFile('roads.csv', 'Town,Next,km\nAsh,Elm,4\nElm,Oak,5\nOak,Yew,2\n');

test.each([
  'compare --versus amount=5',
  'sweep --vary count=1,2',
  'sweep --vary count=1,2 --csv',
  'sweep --vary count=1,2 --json',
])('%s repeats how the table was read', (line) => {
  const [command, ...flags] = line.split(' ');
  const { stdout } = anonscope(command, table(), ...flags, '--workers', '1');
  expect(stdout).toMatch(/Took \W+km\W+ for the weight\./);
});

test('the rows of a changed preset do not pass for the figure', () => {
  const changed = ['sweep', '--figure', '5a', '--vary', 'pf=0.2', '--placements', '1'];
  expect(anonscope(...changed, '--csv').stdout).toContain('"5a, changed"');
  expect(JSON.parse(anonscope(...changed, '--json').stdout)).toMatchObject({ changed: true });
});
