import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { handInFromJson, handInToJson, receive } from '../../src/engine/homework/handIn';
import {
  editionOf,
  stepsShowingSolutions,
  studentCopyOf,
} from '../../src/engine/homework/studentCopy';
import { isUnreadable, tasksOf } from '../../src/engine/homework/tasks';
import { parseAnswer } from '../../src/engine/homework/typedAnswer';
import { applyChange } from '../../src/engine/lessons/changes';
import { lessonFromJson, variantOf } from '../../src/engine/lessons/lessonFile';
import { BUILT_IN } from '../../src/engine/lessons/library';
import { packLink } from '../../src/engine/storage/link';
import { marksCsv } from '../../src/report/marks';
import { gradeHandIns } from '../../src/workers/jobs/grade';
import { crowdAnswers, lineAnswers, otherSpies } from './homeworkByHand';
import { faultsOf, instruments } from './support';

const lesson = BUILT_IN.get('homework');
const copy = studentCopyOf(lesson);

/** All right, worked out from what the student's own copy shows. */
function handInOf(student) {
  const [crowd, , line, circle] = variantOf(copy, student).steps.map(({ scenario }) => scenario);
  const answers = [
    { step: 1, numbers: crowdAnswers({ pf: crowd.settings.pf, spies: crowd.adversaries.length }) },
    { step: 2, choice: 3 },
    { step: 3, numbers: lineAnswers({ pf: line.settings.pf, spy: line.adversaries[1] }) },
    {
      step: 4,
      scenario: applyChange(circle, {
        adversaries: [...circle.adversaries, ...otherSpies(circle.adversaries[0])],
      }),
    },
  ];
  return { lesson: copy.title, edition: editionOf(copy), student, answers };
}

const fileOf = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });
const textOf = (handIn) => JSON.stringify(handInToJson(handIn));

async function grade(texts, against = lesson) {
  const pile = await Promise.all(
    texts.map((text, place) => receive(fileOf(`${place}.json`, text))),
  );
  return gradeHandIns(instruments, against, pile.flat());
}

function edited(change) {
  const json = structuredClone(lesson.json);
  change(json.steps);
  return lessonFromJson(json);
}

describe('a variant', () => {
  const drawnFor = (name) => variantOf(lesson, name).steps.at(-1).drawn.join();

  test('follows the name, whatever its case and spaces', () => {
    expect(drawnFor('  JOSE\u0301   ruiz ')).toBe(drawnFor('José Ruiz'));
    const variants = Array.from({ length: 100 }, (_, number) => drawnFor(`s${number}`));
    expect(new Set(variants).size).toBeGreaterThan(95);
  });

  test('may take any seed', () => {
    const seeded = edited((steps) => Object.assign(steps[0].vary, { seed: 'any' }));
    const seeds = Array.from(
      { length: 30 },
      (_, name) => variantOf(seeded, `${name}`).steps[2].scenario.settings.seed,
    );
    expect(new Set(seeds).size).toBe(30);
  });

  test('is checked for every listed value', async () => {
    expect(await faultsOf(lesson)).toEqual([]);
    const faults = await faultsOf(
      edited((steps) => steps[2].vary.adversaries.push(['Lea', 'Guss'])),
    );
    expect(faults).toEqual([
      expect.stringMatching(/^Step 3, with .*The adversary "Guss" is not in/),
    ]);
  });

  test.each([
    [(steps) => steps[0].vary.pf.push(2), 'Step 1: vary, pf 2: scenario: settings: pf must be'],
    [
      (steps) => Object.assign(steps[0].vary, { speed: [1, 2] }),
      'a setting, adversaries or situation',
    ],
    [
      (steps) => Object.assign(steps[0].questions[0], { tolerance: 1 }),
      'in points, such as "0.5%"',
    ],
    [(steps) => delete steps[0].questions[1].tolerance, 'tolerance is missing'],
  ])('a faulty assignment is refused: %#', (change, message) => {
    expect(() => edited(change)).toThrow(message);
  });
});

test.each([...BUILT_IN])('the students’ copy of %s holds no solution', (_, whole) => {
  const stripped = studentCopyOf(whole);
  const text = JSON.stringify(stripped.json);
  expect(text).not.toMatch(/"(right|feedback|answer|solution|explanation)":/);
  const choices = stripped.json.steps.flatMap((step) => step.prediction?.choices ?? []);
  expect(new Set(choices.flatMap(Object.keys))).toEqual(new Set(['text']));
  expect(editionOf(lessonFromJson(JSON.parse(text)))).toBe(editionOf(whole));
});

test('no built-in copy has a step that starts from a solution', () => {
  for (const whole of BUILT_IN.values()) {
    const kept = studentCopyOf(whole).steps.length;
    expect([whole.title, stepsShowingSolutions(whole).filter((index) => index < kept)]).toEqual([
      whole.title,
      [],
    ]);
  }
  expect(JSON.stringify(studentCopyOf(BUILT_IN.get('design')).json)).not.toContain('anyone');
  expect(studentCopyOf(BUILT_IN.get('timelock')).steps).toHaveLength(4);
});

test('a task that starts from a solution is kept, and is found', () => {
  const json = structuredClone(BUILT_IN.get('timelock').json);
  json.steps[4].questions = [{ text: 'How many?', answer: 'nodes', tolerance: 0 }];
  const telling = lessonFromJson(json);
  expect(stepsShowingSolutions(telling)).toEqual([4]);
  expect(studentCopyOf(telling).steps).toHaveLength(5);
});

test('the check finds an answer on show, and a variation that nothing reads', async () => {
  const careless = edited((steps) => {
    steps[0].figures = ['bits'];
    steps[2].text = 'There are {?|suspects} suspects.';
    steps[2].vary.padding = [0, 40];
  });
  expect(await faultsOf(careless)).toEqual([
    expect.stringContaining('Step 1: Question 2 asks for bits'),
    expect.stringContaining('Step 3: Question 1 asks for suspects'),
    expect.stringContaining('Step 3: Varying "padding" changes nothing'),
  ]);
});

test('an answer that is no number is found before it is handed in', () => {
  const answers = [
    { step: 1, numbers: ['a half', '2'] },
    { step: 2, choice: 1 },
    { step: 3, numbers: [' '] },
  ];
  const unreadable = tasksOf(copy).filter((task) => isUnreadable(copy, answers, task));
  expect(unreadable.map(({ name }) => name)).toEqual(['1a']);
});

test('a case that only a solution speaks of is left out of the copy', () => {
  expect([...lesson.steps[1].cases.keys()]).toEqual(['longer']);
  expect(copy.steps[1].cases.size).toBe(0);
});

test.each([
  ['40', '%', 0.4],
  ['40 %', '%', 0.4],
  ['0.4', '%', 0.4],
  ['0,456', '%', 0.456],
  ['1', '%', 1],
  ['0.4%', '%', 0.004],
  ['45,556', '%', 0.45556],
  ['1,585 bits', 'bits', 1.585],
  ['2/5', '%', 0.4],
  ['2,5', 'bits', 2.5],
  [' 2.5 bits', 'bits', 2.5],
])('%j in %s is %d', (typed, unit, value) => {
  expect(parseAnswer(typed, unit)).toBe(value);
});

test.each(['1,585', 'two', '1/0', 'bits'])('%j is no answer', (typed) => {
  expect(() => parseAnswer(typed, '')).toThrow(/two readings|not a number/);
});

describe('marking', () => {
  test('gives full marks to answers worked out by hand, in many variants', async () => {
    const rows = await grade(
      Array.from({ length: 25 }, (_, number) => textOf(handInOf(`s${number}`))),
    );
    expect(rows.map(({ total, outOf, remarks }) => [total, outOf, remarks])).toEqual(
      Array(25).fill([9, 9, []]),
    );
  });

  test('gives the marks that it gave for the frozen hand-in', async () => {
    const [row] = await grade([
      readFileSync(new URL('samples/hand-in-v1.json', import.meta.url), 'utf8'),
    ]);
    expect(row).toMatchObject({ student: 's1', total: 9 });
  });

  test('leaves copied answers only the prediction', async () => {
    const [row] = await grade([textOf({ ...handInOf('s1'), student: 's2' })]);
    expect(row.tasks.map(({ marks }) => marks)).toEqual([0, 0, 1, 0, 0, 0]);
  });

  test.each([
    [{ settings: { entropy: 'min' } }, 'entropy'],
    [{ network: { kind: 'teaching', name: 'mesh' } }, 'network'],
    [{ additions: [{ kind: 'channel', between: ['Ada', 'Gus'] }] }, 'additions'],
  ])('gives nothing for a scenario that changes %j', async (change, part) => {
    const handIn = handInOf('s1');
    handIn.answers[3].scenario = applyChange(handIn.answers[3].scenario, change);
    const [row] = await grade([textOf(handIn)]);
    expect(row).toMatchObject({
      total: 7,
      remarks: [expect.stringContaining(`variant in ${part},`)],
    });
  });

  test('takes a drawn network by its value, and a setting only within its range', async () => {
    const marksFor = async (name, step, change) => {
      const whole = BUILT_IN.get(name);
      const scenario = applyChange(whole.steps[step - 1].scenario, change);
      const handIn = {
        lesson: whole.title,
        edition: 0,
        student: 's1',
        answers: [{ step, scenario }],
      };
      return (await grade([textOf(handIn)], whole))[0];
    };
    expect((await marksFor('hubs', 4, { connect: 'Ben-Lea Dev-Fay Hana-Jon' })).total).toBe(1);
    expect((await marksFor('lightning', 5, { adversaries: ['Hana', 'Cleo'] })).total).toBe(1);
    const { remarks } = await marksFor('dandelion-plus-plus', 4, { settings: { successors: 9 } });
    expect(remarks).toEqual([
      expect.stringContaining('another version'),
      expect.stringContaining('successors'),
    ]);
  });

  test('goes on past what is damaged, and reads links in a text', async () => {
    const good = handInOf('s1');
    const link = await packLink(handInToJson(handInOf('s2')));
    const rows = await grade([
      textOf(good).slice(0, 200),
      textOf({ ...good, total: 9 }),
      textOf({ ...good, lesson: 'Other' }),
      textOf(good).replace('"version":1', '"version":2'),
      '',
      `Here: http://localhost/#/learn/marks?s=${link}.\r\nhttp://localhost/#/learn/marks?s=${link.slice(0, 90)}`,
      textOf(good),
      textOf({ ...good, student: 'S1', answers: [] }),
    ]);
    expect(rows.map(({ total, error }) => total ?? error)).toEqual([
      expect.stringContaining('0.json'),
      expect.stringContaining('no part called "total"'),
      expect.stringContaining('another assignment'),
      expect.stringContaining('newer anonscope'),
      expect.stringContaining('neither a hand-in'),
      9,
      expect.stringContaining('cut short'),
      9,
      0,
    ]);
    expect(rows.at(-1).remarks).toEqual(['This name was handed in more than once.']);
  });

  test('keeps a name as text in the CSV, and leaves the cells of a damaged file empty', async () => {
    const rows = await grade([textOf(handInOf('=1+1, "x"')), 'nothing']);
    expect(marksCsv(lesson, rows).split('\n')).toEqual([
      'Student,Total,Out of,Step 1a,Step 1b,Step 2,Step 3a,Step 3b,Step 4,File,Remarks',
      `"'=1+1, ""x""",9,9,2,1,1,1,2,2,0.json,`,
      expect.stringMatching(/^,,9,,,,,,,1.json,Not marked/),
      '',
    ]);
  });

  test('takes a share as a probability', async () => {
    const handIn = handInOf('s1');
    const { numbers } = handIn.answers[0];
    numbers[0] = (numbers[0] / 100).toFixed(3);
    expect((await grade([textOf(handIn)]))[0].total).toBe(9);
  });

  test('says so when the assignment itself is handed in', async () => {
    const [row] = await grade([JSON.stringify(copy.json)]);
    expect(row.error).toContain('the assignment itself');
  });

  test('refuses the students’ copy', async () => {
    await expect(grade([], copy)).rejects.toThrow('students’ copy');
  });
});

test('a hand-in survives its file', () => {
  expect(handInFromJson(JSON.parse(textOf(handInOf('s1'))))).toEqual(handInOf('s1'));
});
