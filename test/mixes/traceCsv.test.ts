import { expect, test } from 'vitest';
import { runAttack } from '../../src/engine/mixes/attack';
import { LinkGraph } from '../../src/engine/mixes/links/linkGraph';
import { problemOf } from '../../src/engine/mixes/problem';
import { hasPool } from '../../src/engine/mixes/trace';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceFromCsv } from '../../src/engine/mixes/traces/traceCsv';
import { writeTrace } from '../../src/engine/mixes/traces/traceFiles';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { traceToJson } from '../../src/engine/mixes/traces/traceToJson';
import { createRandom, randomIndex } from '../../src/engine/random';
import { disclosureReport, roundName } from '../../src/report/results/disclosure';
import { settingsWith } from './support';

const HEADER = ['round', 'sender', 'receiver', 'true_sender'];
const ATTACKS = ['black-box', 'red-blue', 'sda', 'nsda', 'pmda', 'lsda'];

const read = (rows, header = HEADER) =>
  traceFromCsv([header, ...rows].map((row) => row.slice(0, header.length)).join('\n'), 'log.csv');
const readBlind = (rows) => read(rows, HEADER.slice(0, 3));
const attack = (trace, settings = {}) =>
  runAttack(problemOf(trace, { settings: settingsWith(settings) }));
const trueSenders = ({ truth, sender, senderIds }) =>
  Array.from(truth, (input) => senderIds[sender[input]]);

function rowsOf(trace) {
  const { rounds } = traceToJson(trace);
  return rounds.flatMap(({ senders, receivers, truth }, t) =>
    Array.from({ length: Math.max(senders.length, receivers.length) }, (_, i) => [
      t,
      senders[i],
      receivers[i],
      truth[i] && rounds[truth[i][0]].senders[truth[i][1]],
    ]),
  );
}

/** Rows with so many senders and receivers in each round. */
const rowsCounting = (counts) =>
  counts.flatMap(([senders, receivers], t) =>
    Array.from({ length: Math.max(1, senders, receivers) }, (_, i) => [
      t,
      i < senders ? `s${(t + i) % 7}` : '',
      i < receivers ? `r${(t + 2 * i) % 5}` : '',
    ]),
  );

const pool = simulateTrace(settingsWith({ mix: 'pool', poolSize: 4, longestStay: 20 }));
const threshold = rowsOf(simulateTrace(settingsWith({ rounds: 8 })));
const without = (rows, row, column) => rows.with(row, rows[row].with(column, ''));

test("a pool's log keeps its truth, which has no bearing on its weights", () => {
  const trace = read(rowsOf(pool));
  expect(trueSenders(trace)).toEqual(trueSenders(pool));
  expect(readBlind(rowsOf(pool))).toEqual({ ...trace, truth: null });
  expect(traceFromJson(traceToJson(trace))).toEqual(trace);
});

test("a pool's log is attacked as the simulation is", () => {
  const traffic = { users: 100, roundSize: 10, rounds: 300, poolSize: 10, longestStay: 20 };
  const simulated = simulateTrace(settingsWith({ mix: 'pool', ...traffic }));
  const [expected, found] = [simulated, read(rowsOf(simulated))].map((trace) => attack(trace));
  expect(Math.abs(found.predicted - expected.predicted)).toBeLessThan(0.02);
  expect(Math.abs(found.actual.share - expected.actual.share)).toBeLessThan(0.02);
});

test('the weights are the chances that a message of each round is the one that leaves', () => {
  const counts = [
    [4, 2],
    [2, 1],
    [0, 3],
  ];
  const { rounds } = traceToJson(readBlind(rowsCounting(counts)));
  expect(rounds.map(({ edges }) => edges.map(([, , , weight]) => weight))).toEqual([
    [1 / 4],
    [1 / 8, 1 / 4],
    [1 / 8, 1 / 4],
  ]);
});

test('a pool of uneven and empty rounds has a matching, and every attack runs on it', () => {
  const random = createRandom(1, 'counts');
  for (let run = 0; run < 30; run++) {
    let held = 2;
    const counts = Array.from({ length: 40 }, () => {
      const senders = randomIndex(random, 2) * randomIndex(random, 12);
      const receivers = randomIndex(random, 2) * randomIndex(random, held + senders - 1);
      held += senders - receivers;
      return [senders, receivers];
    });
    const trace = readBlind(rowsCounting([[2, 0], ...counts, [0, held]]));
    const { predicted } = attack(trace, { attack: ATTACKS[run % 6], target: 'r1' });
    expect(predicted ?? 0).toBeGreaterThanOrEqual(0);
    expect(predicted ?? 0).toBeLessThanOrEqual(1);
  }
});

test('a pool that drains slowly still has a matching', () => {
  const counts = [
    [3000, 0],
    ...Array(12)
      .fill(0)
      .map((_, t) => [0, Math.ceil(1500 / 2 ** t)]),
  ];
  counts[1][1] -= counts.reduce((over, [senders, receivers]) => over + receivers - senders, 0);
  expect(new LinkGraph(readBlind(rowsCounting(counts))).matching).not.toContain(-1);
});

test('one missing cell is never taken for a pool', () => {
  threshold.forEach(([t], row) => {
    for (const reader of [read, readBlind]) {
      expect(() => reader(without(threshold, row, 1))).toThrow(
        `Round ${t} has 3 senders and 4 receivers. If a cell is missing, fill it in.`,
      );
      expect(() => reader(without(threshold, row, 2))).toThrow(
        `Round ${t} has 4 senders and 3 receivers. If a cell is missing, fill it in.`,
      );
    }
  });
});

test('missing cells that cancel out are not taken for a pool', () => {
  const farApart = without(without(threshold, 0, 2), 31, 1);
  const slipped = [0, 1, 4, 5].reduce(
    (rows, row) => without(rows, row, row < 4 ? 2 : 1),
    threshold,
  );
  for (const rows of [farApart, slipped]) {
    expect(() => readBlind(rows)).toThrow(/^Round 0 has .*Too few messages stay inside/);
  }
  expect(() => read(slipped)).toThrow('Too few messages stay inside');
});

test('true senders can show a pool that the counts leave in doubt', () => {
  const rows = rowsOf(simulateTrace(settingsWith({ mix: 'pool', poolSize: 1 })));
  expect(hasPool(read(rows))).toBe(true);
  expect(() => readBlind(rows)).toThrow('give every true_sender');
});

test('a part of a pool log is refused with its cause', () => {
  const rows = rowsOf(pool);
  const last = rows.at(-1)[0];
  const unfinished = rows.filter(([t]) => t < last);
  expect(() => read(unfinished)).toThrow('ends with 4 messages inside: add a last round');
  expect(hasPool(readBlind([...unfinished, ...Array(4).fill([last, '', 'unknown'])]))).toBe(true);
  expect(() => read(rows.filter(([t]) => t > 0))).toThrow('start the log when the pool is empty');
  expect(() => read(unfinished.filter(([t]) => t > 0))).toThrow(
    /earlier round, which looks like a pool mix\. If it is one, give its whole log/,
  );
});

test('a true sender in a pool must have written by then', () => {
  const rows = rowsOf(pool);
  expect(() => read(rows.with(9, rows[9].with(3, 'nobody')))).toThrow(
    'line 11: "nobody" is the true sender, but sent nothing up to round 2. Check true_sender.',
  );
});

test.each([
  [
    [
      [20_000, 0],
      [0, 20_000],
    ],
    '200,000,000 possible links',
  ],
  [[...Array(10_000).fill([1, 0]), [0, 10_000]], '30,000,000 edges'],
])('a pool past a limit is refused before its edges are made: %#', (counts, limit) => {
  expect(() => readBlind(rowsCounting(counts))).toThrow(limit);
});

test('the report on an imported trace says how it was read', () => {
  const remarksOn = (trace, name) =>
    disclosureReport(trace, attack(trace), name, {}).remarks.join();
  expect(remarksOn(read(threshold), 'log.csv')).toContain('Read as a threshold mix');
  expect(remarksOn(read(rowsOf(pool)), 'log.csv')).toContain('Read as a pool mix');
  expect(remarksOn(pool, undefined)).not.toContain('Read as');
});

const readLabels = (labels) => readBlind(labels.map((label, k) => [`"${label}"`, 'abcd'[k], 'x']));

test.each([
  [['1/21/2026 1:00 PM', '1/21/2026 11:00 AM', '1/21/2026 12:30 AM', '12/31/2025'], 'dcba'],
  [['09.02.2026 10:00', '21.01.2026 11:00', '21.01.2026 9:00:30'], 'cba'],
  [['2/1/26 9:00', '1/21/26, 12:00 p.m.', '1/21/26 11 am'], 'cba'],
  [['03-01-2026', '01-01-2026', '02-01-2026'], 'bca'],
  [['1/2/2026', '2/1/2026'], 'ab'],
  [['2/1/2026', '1/2/2026'], 'ab'],
  [['26/01/21', '26/02/03'], 'ab'],
  [['2026/1/21', '2026/1/3'], 'ba'],
  [['1.3.10', '1.2.10'], 'ab'],
  [['Round 1', 'Round 10', 'Round 2'], 'acb'],
  [['19-Dec-2025', '2-Jan-26', '14 December 2025'], 'cab'],
  [['Feb 8, 2026 1:00 PM', 'Feb 8, 2026 9:00 AM', 'Sept. 30, 2025'], 'cba'],
  [['19-Dec-2025', '14-Foo-2025'], 'ab'],
  [['Mon 30', 'Tue 1'], 'ab'],
  [['1,000', '999', '1,000,000', '1 001'], 'badc'],
  [['1.000', '999', '1.001'], 'bac'],
  [['2', '1.125', '100'], 'bac'],
  [['1000,250', '999,500', '0,5'], 'cba'],
])('the rounds %j come in the order %s', (labels, order) => {
  expect(readLabels(labels).senderIds.join('')).toBe(order);
});

test.each([
  [['3/3/2026', '1/2/2026', '2/1/2026'], '"2/1/2026" could come before or after "1/2/2026"'],
  [['1/21/2026', '22/1/2026'], '"1/21/2026" is no date with the day first, and "22/1/2026"'],
  [['1/2/2026', '21/21/2026'], '"21/21/2026" is not a date'],
])('the rounds %j have no certain order', (labels, message) => {
  expect(() => readLabels(labels)).toThrow(message);
});

test('1,000 and 1000 are one round', () => {
  expect([...readLabels(['1,000', '999', '1000']).inputStart]).toEqual([0, 1, 3]);
});

test.each(['actual_sender', 'Real sender'])('a column %s is the truth', (heading) => {
  const header = HEADER.with(3, heading);
  expect(read(threshold, header)).toEqual(read(threshold));
  expect(() => read(without(threshold, 0, 3), header)).toThrow(`line 2: ${heading} is empty`);
});

const marked = (rows, mark) =>
  rows.map((row) => row.map((cell) => (cell === 0 ? 0 : cell || mark)));
const renamed = (rows, name) =>
  rows.map(([t, ...names]) => [t, ...names.map((one) => (one === rows[5][1] ? name : one))]);

test.each(['NA', '-', '"-"', 'NULL', 'NaN', 'nan', 'N/A'])("%s pads a pool's log", (mark) => {
  const rows = rowsOf(pool);
  for (const reader of [read, readBlind]) expect(reader(marked(rows, mark))).toEqual(reader(rows));
  expect(() => readBlind(marked(rows.slice(0, 40), mark))).toThrow(/inside: add.*taken as blank/);
});

test('NA pads a log with one event in each row', () => {
  const events = threshold.flatMap(([t, sender, receiver]) => [
    [t, sender, ''],
    [t, '', receiver],
  ]);
  expect(readBlind(marked(events, 'NA'))).toEqual(readBlind(threshold));
});

test('a user whose name could be a missing value is kept', () => {
  for (const name of ['Na', 'nan', 'NA', '"NA"', '-']) {
    expect(readBlind(renamed(threshold, name)).senderIds).toContain(name.replaceAll('"', ''));
  }
  expect(read(renamed(threshold, 'NA')).senderIds).toContain('NA');
});

const readCells = (cells) => readBlind(cells.map((cell, t) => [t, `"${cell}"`, `"${cell}"`]));

test.each([
  [['a,b,c', 'a,b,c']],
  [['a;b', 'c;d']],
  [["['a', 'b']", "['c', 'd']"]],
  [['a, b', 'b, c', 'c, a']],
  [['a b c', 'b c d', 'c a d']],
])('the lists %j are refused', (cells) => {
  expect(() => readCells(cells)).toThrow('looks like a list of names');
});

test('names with commas and spaces are no lists', () => {
  const names = ['Doe, Jane', 'Doe, John', 'Mary Jane Roe', 'King, Martin, Jr.'];
  expect(readCells(names).senderIds).toEqual(names);
  expect(readBlind(renamed(threshold, '"a,b,c"')).senderIds).toContain('a,b,c');
});

test.each(['truth', 'ground_truth', 'true_sender_id'])('%s is the truth if it fits', (heading) => {
  const header = HEADER.with(3, heading);
  for (const rows of [threshold, rowsOf(pool)]) {
    expect(read(rows, header)).toEqual(read(rows));
    for (const cell of ['TRUE', rows[0][1]]) {
      const unrelated = rows.map((row) => row.with(3, cell));
      expect(read(unrelated, header)).toEqual(readBlind(rows));
    }
  }
  expect(() => read(without(threshold, 0, 3), header)).toThrow(`line 2: ${heading} is empty`);
});

test('a label that says "Round" is not given the word again', () => {
  const rows = threshold.map((row) => row.with(0, `Round ${row[0]}`));
  expect(roundName(read(rows), 7)).toBe('Round 7');
  expect(roundName(read(threshold), 7)).toBe('round 7');
  expect(roundName(readLabels(['Roundup']), 0)).toBe('round Roundup');
  expect(() => read(without(rows, 0, 1))).toThrow(/^Round 0 has/);
  expect(() => read(rows.with(0, rows[0].with(3, 'x')))).toThrow('nothing in Round 0.');
  expect(() => readLabels(['1', 'Round 2'])).toThrow(': "Round 2" is unlike');
});

test("an unfinished pool's log is refused as one, and a pool is saved as JSON", () => {
  expect(() => read(rowsOf(pool).slice(0, 40))).toThrow(/^This looks like the log of a pool mix/);
  expect(() => writeTrace(read(rowsOf(pool)), 'csv')).toThrow('A pool mix is saved as JSON');
});
