import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../src/engine/errors';
import { runAttack } from '../../src/engine/mixes/attack';
import { LinkGraph } from '../../src/engine/mixes/links/linkGraph';
import { problemOf } from '../../src/engine/mixes/problem';
import { roundOf } from '../../src/engine/mixes/trace';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { readTrace, writeTrace } from '../../src/engine/mixes/traces/traceFiles';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { createRandom, randomIndex } from '../../src/engine/random';
import { writeGuesses } from '../../src/report/results/disclosureFiles';
import cases from '../known-answers/vida.json';
import { settingsWith } from './support';

const read = (text) => readTrace({ name: 'trace', bytes: Buffer.from(text) });

test.each([0, 2, 9, 40])('a pool of %i bounds each stay and allows the truth', (poolSize) => {
  const trace = simulateTrace(settingsWith({ mix: 'pool', poolSize, longestStay: 2 }));
  const graph = new LinkGraph(trace);
  expect(new Set(trace.truth).size).toBe(240);
  const stays = Array.from(trace.truth, (input, output) => {
    const row = graph.candidates(output);
    expect(row.input.subarray(0, row.count)).toContain(input);
    return roundOf(trace.outputStart, output) - roundOf(trace.inputStart, input);
  });
  expect(Math.max(...stays)).toBe(poolSize === 0 ? 0 : 2);
});

test('JSON keeps everything, compressed or not', async () => {
  const simulated = ['threshold', 'pool'].map((mix) => simulateTrace(settingsWith({ mix })));
  for (const trace of [...simulated, ...cases.map(traceFromJson)]) {
    expect(await read(gzipSync(writeTrace(trace, 'json')))).toEqual(trace);
  }
});

test('CSV keeps awkward names, and refuses what it cannot hold', async () => {
  const names = ['007', '__proto__', '=1+1', 'a,"b"', 'é'];
  const trace = traceFromJson({ rounds: [{ senders: names, receivers: names.toReversed() }] });
  expect(await read(writeTrace(trace, 'csv'))).toEqual({ ...trace, roundLabels: ['0'] });
  expect(() => writeTrace(simulateTrace(settingsWith({ mix: 'pool' })), 'csv')).toThrow('as JSON');
});

test.each([
  [{ receivers: ['x'] }, 'Round 0 has 2 senders and 1 receiver'],
  [{ weights: [[1, 1]] }, 'Round 0: "weights" needs 2 rows'],
  [
    {
      weights: [
        [1, -1],
        [1, 1],
      ],
    },
    'Round 0: item 0 of "weights"',
  ],
  [{ known: [[2, 0]] }, 'Round 0: "known" names input 2'],
  [
    {
      known: [
        [0, 0],
        [1, 0],
      ],
    },
    'Round 0 has no possible matching',
  ],
  [{ edges: [[1, null, null, 1]] }, 'Round 0: "edges" names round 1'],
  [
    {
      edges: [
        [0, null, null, 1],
        [0, 1, 1, 1],
      ],
    },
    'Round 0 joins output 1 to one input twice',
  ],
])('%j is refused', (change, message) => {
  const round = { senders: ['a', 'b'], receivers: ['x', 'y'], ...change };
  expect(() => traceFromJson({ rounds: [round] })).toThrow(message);
});

test('each attack refuses a trace past its limit', () => {
  const trace = simulateTrace(settingsWith({ users: 20_000, roundSize: 100 }));
  expect(() => problemOf(trace, { settings: settingsWith({}) })).toThrow('up to 4,000 senders');
  const sda = runAttack(problemOf(trace, { settings: settingsWith({ attack: 'sda' }) }));
  expect(sda.guesses).toHaveLength(6000);
  expect(() => simulateTrace(settingsWith({ rounds: 1e5, roundSize: 100 }))).toThrow('2,000,000');
});

test('a mutated file is attacked soundly or refused clearly', async () => {
  const random = createRandom(1, 'mutations');
  const pick = (list) => list[randomIndex(random, list.length)];
  const texts = [
    writeTrace(simulateTrace(settingsWith({ rounds: 3 })), 'csv'),
    writeTrace(simulateTrace(settingsWith({ rounds: 3, mix: 'pool' })), 'json'),
    'round,sender,receiver,true_sender\n7,a,x,b\n7,b,y,a\n9,a,y,a\n',
    JSON.stringify({ rounds: cases[4].rounds }),
    JSON.stringify({ rounds: cases[9].rounds }),
  ];
  const scraps = ['', '0', '1', '9', '-', 'e308', 'e-320', 'null', '"', ',', '[]', '{}', '\n'];
  let accepted = 0;
  for (let run = 0; run < 3000; run++) {
    const text = pick(texts);
    const at = randomIndex(random, text.length);
    const mutated = text.slice(0, at) + pick(scraps) + text.slice(at + randomIndex(random, 3));
    const attack = pick(['black-box', 'black-box', 'sda', 'nsda', 'pmda', 'lsda']);
    const settings = settingsWith({ attack });
    const result = await read(mutated)
      .then((trace) => runAttack(problemOf(trace, { settings })))
      .catch((error) => {
        expect(error, mutated).toBeInstanceOf(InputError);
      });
    if (!result) continue;
    accepted++;
    expect(result.predicted ?? 0, mutated).toBeGreaterThanOrEqual(0);
  }
  expect(accepted).toBeGreaterThan(300);
});

test('a stray round label is refused by line', async () => {
  await expect(read('round,sender,receiver\n0,a,x\nn/a,b,y\n')).rejects.toThrow('line 3: round');
});

test('a CSV row that starts with # is not lost as a comment', async () => {
  await expect(read('round,sender,receiver\n1,a,x\n#2,b,y\n')).rejects.toThrow('line 3: "#2,b,y"');
  await expect(read('sender,receiver,round\n#a,x,1\nb,y,1\n')).rejects.toThrow('line 2');
  const kept = await read('round,sender,receiver\n"#1",a,x\n# one, two, three\n"#2",b,y\n');
  expect(kept.senderIds).toEqual(['a', 'b']);
  expect((await read('#round,sender,receiver\n1,a,x\n')).senderIds).toEqual(['a']);
});

test.each([
  [['2026-03-01T10:00:00Z', '2026-02-28T23:00:00Z', '2026-03-01T10:30:00+02:00'], 'bca'],
  [['2026-03-01 14:05', '2026-03-01 9:30', '2025-12-31 23:59'], 'cba'],
  [['2026/03/02', '2026/03/01', '2026/03/03'], 'bac'],
  [['03/02/2026', '02/03/2026', '01/04/2026'], 'abc'],
  [['2026-03-02', 'Monday', '2026-03-01'], 'abc'],
])('the rounds %j of a CSV come in the order %s', async (labels, order) => {
  const rows = labels.map((label, k) => `${label},${'abc'[k]},x`);
  const { senderIds, sender } = await read(['round,sender,receiver', ...rows].join('\n'));
  expect(Array.from(sender, (person) => senderIds[person]).join('')).toBe(order);
});

test('each time label is parsed once', async () => {
  const parse = vi.spyOn(Date, 'parse');
  onTestFinished(() => parse.mockRestore());
  const labels = [5, 2, 8, 1, 9, 3, 7, 4, 6].map((day) => `2026-03-0${day}`);
  const rows = labels.flatMap((label) => [`${label},a,x`, `${label},b,y`]);
  const { roundLabels } = await read(['round,sender,receiver', ...rows].join('\n'));
  expect(roundLabels).toEqual(labels.toSorted());
  expect(parse.mock.calls.flat()).toEqual(labels);
});

test('round labels survive into every export', async () => {
  const text = readFileSync('test/fixtures/rounds-from-1001.csv', 'utf8');
  const trace = await read(text);
  expect(trace.roundLabels).toEqual(['1001', '1002', '1003']);
  expect(writeTrace(trace, 'csv')).toBe(text);
  expect(await read(writeTrace(trace, 'json'))).toEqual(trace);
  const result = runAttack(problemOf(trace, { settings: settingsWith({}) }));
  const { guesses, about } = JSON.parse(writeGuesses(trace, result, 'json', 'Mine'));
  expect([about, guesses.at(-1)]).toMatchObject(['Mine', { round: 2, roundLabel: '1003' }]);
  const rows = writeGuesses(trace, result, 'csv', 'Mine').trim().split('\n');
  const roundsIn = (lines) => lines.map((line) => line.split(',')[0]);
  expect(roundsIn(rows)).toEqual(roundsIn(text.trim().split('\n')));
  expect(rows[1]).toMatch(/,Mine$/);
});

test('a round is one round, however its number is written', async () => {
  const trace = await read('round,sender,receiver\n07,a,x\n7.0,b,y\n8,a,x\n');
  expect([trace.roundLabels, [...trace.inputStart]]).toEqual([
    ['07', '8'],
    [0, 2, 3],
  ]);
});

test('a true_sender column is the truth, and is written back', async () => {
  const text = 'round,sender,receiver,true_sender\nmon,a,x,b\nmon,b,y,a\nmon,a,z,a\ntue,c,x,c\n';
  const trace = await read(text);
  expect([...trace.truth]).toEqual([1, 0, 2, 3]);
  expect(writeTrace(trace, 'csv')).toBe(text);
  expect((await read('Round,Sender,Receiver,True sender\n1,a,x,\n')).truth).toBeNull();
});

test('CSV keeps the truth of a trace without labels, unless it is simulated', async () => {
  const trace = simulateTrace(settingsWith({ rounds: 3 }));
  const trueSenders = ({ truth, sender }) => Array.from(truth, (input) => sender[input]);
  const imported = await read(writeTrace(trace, 'json'));
  expect(trueSenders(await read(writeTrace(imported, 'csv')))).toEqual(trueSenders(imported));
  expect((await read(writeTrace(trace, 'csv', true))).truth).toBeNull();
  const rounds = ['a', 'b'].map((name) => ({ senders: [name], receivers: ['x'], truth: [[0, 0]] }));
  expect(() => writeTrace(traceFromJson({ rounds }), 'csv')).toThrow('crosses rounds');
});

test.each([
  ['1,a,x,b\n1,b,y,\n', 'line 3: true_sender is empty'],
  ['1,a,x,c\n2,c,y,c\n', 'line 2: "c" is the true sender, but sent nothing in round 1'],
  ['1,a,x,a\n1,b,y,a\n', 'line 3: "a" is the true sender of more messages than they sent'],
])('the truth %j is refused', async (rows, message) => {
  await expect(read(`round,sender,receiver,true_sender\n${rows}`)).rejects.toThrow(message);
});

test('names that differ only in Unicode composition are one name', async () => {
  const [whole, apart] = ['Zo\u00eb', 'Zoe\u0308'];
  const trace = await read(
    `round,sender,receiver,true_sender\n1,${apart},${whole},${whole}\n2,${whole},${apart},${apart}\n`,
  );
  expect([trace.senderIds, trace.receiverIds]).toEqual([[whole], [whole]]);
  expect(problemOf(trace, { settings: settingsWith({ target: apart }) }).target).toBe(0);
  const rounds = [{ senders: [whole, apart], receivers: [apart, whole] }];
  expect(traceFromJson({ rounds, target: apart })).toMatchObject({
    senderIds: [whole],
    suggestedTarget: whole,
  });
});

test.each(['Runde,Absender,Empfänger', 'batch,from,to', 'Round ID,src,dst'])(
  'a trace may be headed %s',
  async (header) => {
    const rows = '\n1,a,x\n1,b,y\n2,a,x\n';
    expect(await read(header + rows)).toEqual(await read(`round,sender,receiver${rows}`));
  },
);

test.each([
  'round,sender,receiver\n0,,\n1,a,x\n2,,\n3,b,y\n4,,\n',
  'round,sender,receiver,true_sender\nmon,a,x,a\ntue,,,\nwed,b,y,b\n',
])('a CSV keeps its empty rounds: %j', async (text) => {
  expect(writeTrace(await read(text), 'csv')).toBe(text);
});
