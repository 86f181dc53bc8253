import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documentFromJson, documentToJson } from '../../src/engine/documents';
import { InputError } from '../../src/engine/errors';
import { lessonFromJson } from '../../src/engine/lessons/lessonFile';
import { LIBRARY } from '../../src/engine/lessons/library';
import { parseLine } from '../../src/engine/lessons/markup';
import { FIRST_SCENARIO } from '../../src/engine/scenario/scenario';
import { packLink, unpackLink } from '../../src/engine/storage/link';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { faultsOf } from './support';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const SAMPLE = read('samples/lesson-v1.json');

/** The frozen sample, with the value at a path such as steps.0.title replaced. */
function sampleWith(path, value) {
  const json = JSON.parse(SAMPLE);
  const keys = path.split('.');
  keys.slice(0, -1).reduce((part, key) => part[key], json)[keys.at(-1)] = value;
  return json;
}

describe('a lesson file', () => {
  test.each([
    ['the frozen sample', SAMPLE],
    ['the example in the manual', /```json\n(.*?)```/s.exec(read('../../docs/lessons.md'))[1]],
  ])('%s opens and agrees with the engine', async (_, text) => {
    const lesson = lessonFromJson(JSON.parse(text));
    expect(lesson.steps.map(({ title }) => title)).toEqual(['A spy on the bridge', 'Go round her']);
    expect(await faultsOf(lesson)).toEqual([]);
  });

  test('the example assignment in the manual agrees with the engine', async () => {
    const [, text] = /```json\n(.*?)```/s.exec(read('../../docs/homework.md'));
    expect(await faultsOf(lessonFromJson(JSON.parse(text)))).toEqual([]);
  }, 30_000);

  test.each([...LIBRARY])('%s travels whole in a link', async (_, content) => {
    const link = await packLink(documentToJson({ kind: 'lesson', content }));
    expect(documentFromJson(await unpackLink(link))).toEqual({ kind: 'lesson', content });
  });

  test('a step keeps what it does not change', () => {
    const json = sampleWith('steps.1.scenario', { settings: { routes: 2 } });
    json.steps[0].scenario.settings = { seed: 7 };
    const [first, second] = lessonFromJson(json).steps.map(({ scenario }) => scenario);
    expect(second.network).toBe(first.network);
    expect(second).toMatchObject({ adversaries: ['Cleo'], settings: { seed: 7, routes: 2 } });
  });

  test('a saved scenario can be pasted in as a change', () => {
    const json = sampleWith('steps', [
      { title: 'A', text: 'B', scenario: scenarioToJson(FIRST_SCENARIO) },
    ]);
    expect(lessonFromJson({ ...json, version: 2 }).steps[0].scenario).toEqual(FIRST_SCENARIO);
  });

  test.each([
    ['version', 3, 'made by a newer anonscope'],
    ['steps', [], 'steps must have from 1 to 60 items, not 0'],
    ['steps.1.titel', 'x', 'Step 2: A step has no part called "titel"'],
    [
      'steps.0.text',
      ['Fine', 'A [tunnel]'],
      'Step 1: text[1]: The term "tunnel" has no explanation',
    ],
    ['steps.0.text', '[__proto__]', 'has no explanation'],
    ['steps.0.text', '{many|suspects}', '"many" must hold a number'],
    ['steps.0.figures', ['constructor'], 'no measure called "constructor"'],
    ['steps.0.figures', ['posterior'], 'as in posterior:Ada'],
    ['steps.0.figures', ['bits@before'], 'needs a case called "before"'],
    ['steps.0.panels', ['posterior', 'mix.round'], 'all of the mix or all of the network'],
    ['steps.0.controls', ['speed'], 'controls[0] must be one of adversaries, edit'],
    ['steps.0.ranges', { pf: [0.9, 0.5] }, 'the lower first'],
    ['steps.0.observation', ['Ben'], 'two to four ids'],
    ['steps.0.scenario.settings', { pf: 2 }, 'Step 1: scenario: settings: pf must be a number'],
    ['steps.0.scenario.sketch.walks', 'Ada-Bob', 'one of sketch.places, not "Bob"'],
    ['steps.0.scenario.sketch.walks', 'Ada-Ben>Cleo', 'all two-way'],
    ['steps.0.scenario.sketch.places', 'Ada 0', 'a name, x and y'],
    ['steps.0.prediction.choices.0.right', true, 'Exactly one'],
    [
      'steps.1.challenge.goals.0.claim',
      'intercepted',
      'goals[0].claim: "intercepted" must be one comparison',
    ],
    ['steps.1.challenge.solution', { connect: 'Ben-Bob' }, 'not "Ben-Bob"'],
  ])('refuses %s = %j', (path, value, message) => {
    expect(() => lessonFromJson(sampleWith(path, value))).toThrow(message);
  });

  test('any value in any place is read, or refused in words', () => {
    const pathsIn = (value, path) =>
      typeof value === 'object'
        ? Object.keys(value).flatMap((key) => [
            [...path, key].join('.'),
            ...pathsIn(value[key], [...path, key]),
          ])
        : [];
    const paths = fc.constantFrom(...pathsIn(JSON.parse(SAMPLE), []));
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.string({ unit: fc.constantFrom(...'[]{}|*@:<=1a -') }),
    );
    const property = fc.property(paths, values, (path, value) => {
      try {
        lessonFromJson(sampleWith(path, value));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test('text is split at its marks, and anything else stays text', () => {
  const vocabulary = { terms: new Map([['hub', 'A busy node.']]), caseNames: [] };
  expect(
    parseLine('<b>*A*</b> [Hubs|hub] see {12.5%|intercepted} {x} 2 * 3', vocabulary),
  ).toMatchObject([
    { kind: 'plain', text: '<b>' },
    { kind: 'strong', text: 'A' },
    { kind: 'plain', text: '</b> ' },
    { kind: 'term', text: 'Hubs', meaning: 'A busy node.' },
    { kind: 'plain', text: ' see ' },
    { kind: 'quote', text: '12.5%', value: 0.125, margin: 0.0005 },
    { kind: 'plain', text: ' {x} 2 * 3' },
  ]);
});

describe('the check', () => {
  const ABSENT = 'is not in the network. Its nodes are Ada, Ben, Cleo, Dev, Eli.';
  const broken = (mark, form) => `Step 2: The mark "${mark}" is broken. Write it as in ${form}.`;

  test.each([
    ['steps.1.text', '{66%|intercepted}', 'Step 2: The text says "66%", but intercepted is 66.7%.'],
    ['steps.0.text', '{three|suspects}', 'Step 1: The text says "three", but suspects is 2.'],
    ['steps.0.text', '{0%|posterior:Bob}', `Step 1: The measured node "Bob" ${ABSENT}`],
    ['steps.0.figures', ['posterior:Adda'], `Step 1: The measured node "Adda" ${ABSENT}`],
    ['steps.0.scenario.adversaries', ['Cleo', 'Guss'], `Step 1: The adversary "Guss" ${ABSENT}`],
    ['steps.0.scenario.adversaries', ['Clio'], `Step 1: The adversary "Clio" ${ABSENT}`],
    ['steps.0.observation', ['Ben', 'Cleo', 'Dave'], `Step 1: The observed node "Dave" ${ABSENT}`],
    [
      'steps.1.text',
      'See {50%|intercepted of {five|nodes}',
      broken('{50%|intercepted', '{40%|intercepted}'),
    ],
    ['steps.1.text', 'See {50% intercepted}', broken('{50% intercepted}', '{40%|intercepted}')],
    [
      'steps.1.text',
      'In {Ada, Ben}, 2 * 3 is a [bridge',
      broken('[bridge', '[term] or [words|term]'),
    ],
    ['steps.1.challenge.hint', 'Join *them', broken('*them', '*these words*')],
    [
      'steps.0.observation',
      ['Ada', 'Cleo', 'Dev'],
      'Step 1: Its observation cannot happen, or is not among the likeliest.',
    ],
    [
      'steps.0.prediction.choices.0.claim',
      'bits = 1',
      'Step 1: Choice 1 is marked wrong, but its claim is true.',
    ],
    [
      'steps.0.prediction.choices.1.claim',
      'bits > 1',
      'Step 1: Choice 2 is marked right, but its claim is false.',
    ],
    [
      'steps.1.observation',
      ['Ada', 'Cleo', 'Dev'],
      'Step 2: Its observation cannot happen, or is not among the likeliest.',
    ],
    [
      'steps.1.challenge.goals.0.claim',
      'intercepted < 1',
      'Step 2: The challenge is solved at the start.',
    ],
    [
      'steps.1.challenge.solution',
      { connect: 'Ben-Dev Ada-Eli' },
      'Step 2: The solution misses goal 2.',
    ],
    [
      'steps.1.challenge.solution',
      { adversaries: [] },
      'Step 2: The solution changes "adversaries", for which the step has no control.',
    ],
  ])('finds %s = %j', async (path, value, fault) => {
    expect(await faultsOf(lessonFromJson(sampleWith(path, value)))).toEqual([fault]);
  });

  test('measures single nodes as worked out by hand', async () => {
    const text =
      'Ada pays Ben unseen, and two others past Cleo: {66.7%|seen:Ada}, {0%|named:Ada}, {50%|posterior:Ada}, {0%|posterior:Eli}.';
    expect(await faultsOf(lessonFromJson(sampleWith('steps.0.text', text)))).toEqual([]);
  });
});
