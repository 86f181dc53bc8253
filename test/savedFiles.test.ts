import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { anonscope, scratchFile } from './support/cli';

const SQUARE = 'a,b\nb,d\na,c\nc,d\n';
const read = (path) => readFileSync(path, 'utf8');
const draw = (input, counts, ...flags) =>
  anonscope('sweep', input, '--vary', `count=${counts}`, '--svg', ...flags);

test('a figure replaces its input only with --force, and is refused before any work', () => {
  const input = scratchFile('in.csv', SQUARE);
  expect(draw(input, '1,2', input)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/in\.csv already exists.*--force/),
  });
  expect(read(input)).toBe(SQUARE);
  expect(draw(input, '1,2', input, '--force').status).toBe(0);
  expect(read(input)).toMatch(/^<svg/);
});

test('a figure replaces an earlier one, until that has been edited', () => {
  const input = scratchFile('in.csv', SQUARE);
  const figure = `${input}.svg`;
  draw(input, '1,2', figure);
  const first = read(figure);
  expect(draw(input, '1,3', figure).status).toBe(0);
  expect(read(figure)).not.toBe(first);

  const edited = first.replace('<g', '<g id="mine"');
  writeFileSync(figure, edited);
  expect(draw(input, '1,2', figure).status).toBe(1);
  expect(read(figure)).toBe(edited);
});

test('a path that cannot be written is named before any work', () => {
  const input = scratchFile('in.csv', SQUARE);
  mkdirSync(`${input}.d`);
  expect(draw(input, '1', `${input}.d`)).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('is a folder'),
  });
  expect(draw(input, '1', `${input}.d/no/figure.svg`)).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('Check the path'),
  });
});

test('a trace may be saved again, but another replaces it only with --force', () => {
  const trace = scratchFile('trace.csv');
  const save = (...flags) =>
    anonscope('disclose', '--attack', 'sda', '--save-trace', trace, ...flags).status;
  expect([save(), save()]).toEqual([0, 0]);
  const first = read(trace);
  expect(save('--seed', '2')).toBe(1);
  expect(read(trace)).toBe(first);
  expect(save('--seed', '2', '--force')).toBe(0);
  expect(read(trace)).not.toBe(first);
});
