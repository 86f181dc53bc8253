import { describe, expect, test } from 'vitest';
import { lessonFromJson } from '../../src/engine/lessons/lessonFile';
import { RULE_EXAMPLES } from '../../src/engine/rules/examples';
import { describeMistake, mistakesIn } from '../../src/engine/rules/mistakes';
import { rulesInWords } from '../../src/engine/rules/sentences';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { chancesOf, withScheme } from '../../src/engine/schemes/registry';
import { readRuleFile, ruleFileFromJson, ruleFileText } from '../../src/engine/storage/ruleFile';
import { scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { DEFAULT_MEASUREMENT } from '../../src/engine/sweeps/measurement';
import { cellsOf, checkSweep } from '../../src/engine/sweeps/sweep';
import { faultsOf } from '../lessons/support';
import { fileOf, settingsFor } from './support';

const { clover } = RULE_EXAMPLES;
const moving = (...moves) => fileOf([{ moves }]);
const readText = (text, encoding: BufferEncoding = 'utf8') =>
  readRuleFile({ name: 'mine.json', bytes: Buffer.from(text, encoding) });

test.each(Object.entries(RULE_EXAMPLES))(
  'the example %s is sound, and survives saving',
  (_, file) => {
    expect(mistakesIn(file)).toEqual([]);
    const text = ruleFileText(file);
    expect(readText(text)).toEqual(file);
    expect(readText(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')).toEqual(file);
  },
);

test('rules read as sentences', () => {
  expect(rulesInWords(clover)).toEqual([
    'Rule 1. Its own transaction: pass to an outbound peer.',
    'Rule 2. From an outbound peer: pass to another outbound peer.',
    'Rule 3. From an inbound peer: broadcast with chance p, otherwise pass to another inbound peer.',
  ]);
});

describe('a malformed file', () => {
  test.each([
    [[], 'The scheme must be an object'],
    [{ ...clover, version: 2 }, 'made by a newer anonscope'],
    [{ ...clover, anonscope: 'scenario' }, '"anonscope" must be "scheme"'],
    [{ ...clover, rules: undefined }, 'rules is missing'],
    [{ ...clover, visable: true }, 'no part called "visable"'],
    [moving({ to: 'neighbour' }), 'rules[0].moves[0].to must be one of outbound, inbound'],
    [moving({ to: 'peer', back: 'no' }), 'rules[0].moves[0].back must be true or false'],
    [moving({ to: 'peer', chance: [1] }), 'rules[0].moves[0].chance must be a number from 0 to 1'],
    [moving({ to: 'peer', phase: 'x'.repeat(61) }), 'at most 60 characters'],
    [fileOf(Array(65).fill({ moves: [] })), 'rules must have at most 64 entries, not 65'],
    [fileOf([{ moves: Array(1e6).fill({}) }]), 'rules[0].moves must have at most 64 entries'],
    [
      fileOf([], { parameters: { p: { default: 2 } } }),
      'p.default must be a number from 0 to 1, not 2',
    ],
    [
      fileOf([], { parameters: { 'a=b': { default: 1 } } }),
      'one short word that starts with a letter',
    ],
  ])('is refused: case %#', (value, message) => {
    expect(() => ruleFileFromJson(value)).toThrow(message);
  });

  test('is named, with the line of broken JSON', () => {
    expect(() => readText('{\n"rules": [,]}')).toThrow(/^mine.json.*not valid JSON/);
    expect(() => readText(' '.repeat(2 ** 20 + 1))).toThrow('mine.json is over 1 MB');
  });
});

test('a phase may be typed as a number, and a name stays one line of text', () => {
  const file = ruleFileFromJson({
    ...moving({ to: 'peer', phase: 1 }),
    name: ' <b>a\n\u001b[2Jb ',
  });
  expect(file).toMatchObject({ name: '<b>a [2Jb', rules: [{ moves: [{ phase: '1' }] }] });
});

describe('mistakes', () => {
  const pass = [{ to: 'outbound' }];
  const phases = (count) =>
    moving(
      ...Array.from({ length: count - 1 }, (_, at) => ({
        chance: 0.01,
        to: 'peer',
        phase: `p${at}`,
      })),
    );

  test.each([
    [
      moving({ chance: 0.7, to: 'peer' }, { chance: 0.6, to: 'anyone' }),
      true,
      'Rule 1: The chances add up to 1.3,',
    ],
    [moving({ chance: 1.5, to: 'peer' }), true, 'Rule 1, move 1: A chance must be from 0 to 1'],
    [
      moving({ to: 'peer' }, { chance: -0.1, to: 'peer' }),
      true,
      'Rule 1, move 2: A chance must be',
    ],
    [
      moving({ to: 'peer' }, { to: 'anyone' }),
      true,
      'Rule 1, move 2: Move 1 already takes the rest',
    ],
    [moving({ chance: 'toString', to: 'peer' }), true, 'no parameter called "toString"'],
    [phases(33), true, 'There are 33 phases'],
    [
      fileOf([{ moves: pass }, { from: 'inbound', moves: pass }]),
      false,
      'Rule 2: Rule 1 comes first',
    ],
    [fileOf([{ phase: 'fluff', moves: pass }]), false, 'Rule 1: Nothing sets the phase "fluff"'],
    [
      fileOf([{ from: 'outbound', moves: pass }, { moves: pass }]),
      false,
      'Rule 1: No transaction arrives in this way',
    ],
  ])('are placed: case %#', (file, isFatal, text) => {
    const found = mistakesIn(file).map((mistake) => [mistake.isFatal, describeMistake(mistake)]);
    expect(found).toEqual([[isFatal, expect.stringContaining(text)]]);
  });

  test('are not found at the limits, or in rounding', () => {
    expect(mistakesIn(phases(32))).toEqual([]);
    expect(
      mistakesIn(moving(...[0.33, 0.56, 0.11].map((chance) => ({ chance, to: 'peer' })))),
    ).toEqual([]);
  });

  test('depend on the values that are set', () => {
    const file = {
      ...moving({ chance: 'p', to: 'peer' }, { chance: 0.5, to: 'anyone' }),
      parameters: clover.parameters,
    };
    expect(mistakesIn(file)).toEqual([]);
    expect(mistakesIn(file, { 'set.p': 0.6 })[0].text).toContain('1.1 with p = 0.6');
  });
});

test('a scenario keeps its rules and their values, even a draft with a mistake', () => {
  for (const file of [clover, moving({ chance: 3, to: 'peer' })]) {
    const scenario = { ...FIRST_SCENARIO, settings: settingsFor(file, { 'set.p': 0.4 }) };
    expect(scenarioFromJson(JSON.parse(JSON.stringify(scenarioToJson(scenario))))).toEqual(
      scenario,
    );
  }
});

test('a value set for one’s own rules stays with them when Clover is tried', () => {
  const valueIn = (settings) => chancesOf(settings)[0].value;
  const underClover = withScheme(settingsFor(clover, { 'set.p': 0.7 }), 'clover');
  expect(valueIn(underClover)).toBe(0.2);
  expect(valueIn(withScheme({ ...underClover, 'set.p': 0.4 }, 'rules'))).toBe(0.7);
});

test('the cells of a sweep share a key only where rules and values are the same', () => {
  const keysFor = (file) =>
    cellsOf(
      checkSweep({
        ...DEFAULT_MEASUREMENT,
        scenario: { ...FIRST_SCENARIO, settings: settingsFor(file) },
        axis: { name: 'set.p', values: [0.1, 0.2] },
        series: { name: 'scheme', values: ['rules', 'dandelion++'] },
      }),
    ).map(({ key }) => key);
  const variants = [
    clover,
    { ...clover, visible: true },
    { ...clover, rules: clover.rules.toReversed().slice(0, 2) },
  ];
  expect(new Set(variants.flatMap(keysFor)).size).toBe(3 * 2 + 1);
});

test('a lesson can bring rules, offer their parameters, and point at a phase', async () => {
  const sketch = { name: 'Line', places: 'A 0 0, B 1 0, C 2 0', walks: 'A>B>C' };
  const schemeFile = fileOf(
    [
      { from: 'self', moves: [{ to: 'outbound', phase: 'one' }] },
      { moves: [{ chance: 'p', to: 'outbound', phase: 'two' }] },
    ],
    { visible: true, parameters: { p: { default: 0.5 } } },
  );
  const choice = (claim, right) => ({ text: 'This', claim, right, feedback: 'So.' });
  const step = {
    title: 'Rules',
    text: 'Look.',
    scenario: { sketch, adversaries: ['C'], settings: { schemeFile } },
    observation: ['B', 'C', 'phase=two'],
    controls: ['set.p'],
    ranges: { 'set.p': [0.2, 0.8] },
    figures: ['set.p'],
    prediction: {
      question: 'Who?',
      choices: [choice('posterior:A = 1', true), choice('intercepted < 0.7', false)],
    },
  };
  const lesson = lessonFromJson({ anonscope: 'lesson', version: 2, title: 'Rules', steps: [step] });
  expect(lesson.steps[0].controls).toEqual(['set.p']);
  expect(await faultsOf(lesson)).toEqual([]);
});
