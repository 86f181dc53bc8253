import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { sampleJson, samplePath } from '../storage/frozen';
import { anonscope, anonscopeCutShort, anonscopeJson, scratchFile } from '../support/cli';

const words = (text) => text.split(' ');
const STEMS = words(
  '--generate k-out:50:4 --scheme dandelion++ --adversaries random:10% --placements 30',
);

test('a cell has the figures of analyze', () => {
  const cells = anonscopeJson(
    'sweep',
    ...STEMS,
    ...words('--vary pf=0.5,0.8 --series successors=1..2 --lead intercepted'),
  );
  const [alone] = anonscopeJson('analyze', ...STEMS, '--pf', '0.8');
  expect(cells).toHaveLength(4);
  expect(cells[3]).toMatchObject({
    at: { pf: 0.8, successors: 2 },
    entropy: alone.entropy,
    intercepted: alone.intercepted,
    settings: { seed: 1, placements: 30 },
  });
});

test('a figure is listed, tabled beside the paper, and drawn with its settings', () => {
  expect(anonscope('sweep', '--list').stdout).toMatch(/^7 \(7a, 7b\) +Figure 7 /m);
  const svg = scratchFile('figure.svg');
  const { stdout } = anonscope('sweep', ...words('--figure 7 --placements 2 --seed 5 --svg'), svg);
  expect(stdout).toMatch(/Intercepted +Share of adversaries 20% +71\.5% +7\d/);
  expect(stdout).toContain('Cut at 11 edges');
  const drawn = readFileSync(svg, 'utf8');
  expect(drawn.match(/<title>[^<]*median/g)).toHaveLength(30);
  expect(drawn.replace(/<[^>]*>/g, ' ').replace(/ +/g, ' ')).toContain('Seed: 5.');
});

test('a figure is drawn even if the table is not read', async () => {
  const svg = scratchFile('figure.svg');
  await anonscopeCutShort(1, 'sweep', ...words('--figure 7 --placements 1 --svg'), svg);
  expect(readFileSync(svg, 'utf8')).toContain('</svg>');
});

test('own files are swept, a bad one loses no other, and names stay text', () => {
  const files = [scratchFile('=line.csv', 'a,b\nb,c\nc,d\n'), scratchFile('empty.csv'), 'star:5'];
  const svg = scratchFile('figure.svg');
  const { stdout, stderr, status } = anonscope(
    ...['sweep', '--vary', `network=${files}`, '--adversaries', 'degree:1', '--csv', '--svg', svg],
  );
  const { data } = Papa.parse(stdout.trim(), { header: true });
  expect(data.map((row) => row.network)).toEqual(["'=line.csv", 'empty.csv', 'star:5']);
  expect(data.map((row) => row.Intercepted)).toEqual([String(2 / 3), '', '1']);
  expect(data[0].seed).toBe('1');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^anonscope: 1 of 3 cells failed/)]);
  expect(readFileSync(svg, 'utf8')).toContain('no result');
});

test('a trace is swept as it is, and so is the trace of a saved scenario', () => {
  const trace = scratchFile('mine.csv', 'round,sender,receiver\n1,a,x\n1,b,y\n2,a,x\n2,c,z\n');
  const flags = words('--measure disclosure --attack sda --vary observed-rounds=1,2');
  expect(anonscopeJson('sweep', trace, ...flags)).toMatchObject([
    { messages: 2, actual: null, settings: { trace: 'mine.csv' } },
    { messages: 4 },
  ]);
  const [saved] = anonscopeJson('sweep', samplePath('scenario-v1.json'), ...flags);
  expect(saved.settings.trace).toBe(sampleJson('scenario-v1.json').mix.trace.name);
});

test('the flags of release 0.1 give its figures', () => {
  for (const { flags, figures } of sampleJson('sweep-links-v1.json').slice(2)) {
    const cells = anonscopeJson('sweep', ...words(flags));
    const figuresOf = (cell) => ({ ...cell, meanBits: cell.entropy?.mean });
    const near = (one) =>
      Object.fromEntries(
        Object.entries(one).map(([name, value]) => [name, expect.closeTo(value, 6)]),
      );
    expect(cells.map(figuresOf)).toMatchObject(figures.map(near));
  }
});

test.each([
  ['--generate ring:9 --vary amount=2,500', /Write 2500 for one, or "2, 500" for 2/],
  ['--generate ring:9 --vary share=1', /1% or 100%/],
  ['--generate ring:9 --figure vida-2', /A mix has no network/],
  ['--figure 99', /no figure "99"/],
  ['--generate ring:9', /Say what to sweep/],
  ['--vary share=1%', /Name one network/],
  ['--figure 12 --svg --csv', /--svg needs a value/],
  ['--figure 12 --svg figure.png', /would be misnamed/],
  ['--generate ring:9 --vary pf', /name=values/],
  ['--generate ring:9 --vary pf=0.5', /pf has no effect/],
  ['--figure 5a --pf 0.5', /pf is varied/],
  ['--figure 5a --rounds 9', /--rounds does not apply/],
  ['--vary network=nowhere.json', /nowhere\.json does not exist/],
  ['--vary network=nowhere', /no network called "nowhere"/],
])('%s is refused', (flags, message) => {
  const { status, stderr } = anonscope('sweep', ...words(flags));
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test('a short simulation that has no Red receiver scores no messages, as in 0.1', () => {
  const cells = anonscopeJson(
    'sweep',
    ...words('--measure disclosure --attack sda --vary contacts=2,5 --traces 2 --rounds 32'),
  );
  expect(cells.map(({ messages }) => messages)).toEqual([4, 6]);
});
