import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/engine/errors';
import { unpackLink } from '../../src/engine/storage/link';
import { readScenarioFile, scenarioFromJson } from '../../src/engine/storage/scenarioFile';
import { scenarioToJson } from '../../src/engine/storage/toJson';
import { sampleJson, sampleText } from './frozen';

const ODD = [
  null,
  undefined,
  -1,
  0.5,
  4,
  1e308,
  '',
  'constructor',
  true,
  [],
  {},
  [[]],
  { length: 1e9 },
];

/** Either a message for the user, or a scenario that can be stored and read again. */
async function expectRefusedOrSound(open) {
  let scenario = null;
  try {
    scenario = await open();
  } catch (error) {
    if (error instanceof InputError) return;
    throw error;
  }
  if (!scenario) return;
  const json = JSON.stringify(scenarioToJson(scenario));
  expect(JSON.stringify(scenarioToJson(scenarioFromJson(JSON.parse(json))))).toBe(json);
}

function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

test('any one value of a scenario replaced by an odd one', async () => {
  const json = sampleJson('scenario-v1.json');
  for (const [parent, key] of placesIn(json)) {
    const sound = parent[key];
    for (const odd of ODD) {
      parent[key] = odd;
      await expectRefusedOrSound(() => scenarioFromJson(JSON.parse(JSON.stringify(json))));
    }
    parent[key] = sound;
  }
});

const edits = fc.array(
  fc.tuple(fc.noBias(fc.nat()), fc.nat(3), fc.constantFrom('', ...'09-_Ae.,"[]{}:\0é')),
  { minLength: 1, maxLength: 3 },
);

function edited(text, changes) {
  return changes.reduce((result, [place, cut, added]) => {
    const at = place % result.length;
    return result.slice(0, at) + added + result.slice(at + cut);
  }, text);
}

test('a file with characters changed', async () => {
  const text = JSON.stringify(sampleJson('scenario-v1.json'));
  const property = fc.asyncProperty(edits, (changes) => {
    const bytes = Buffer.from(edited(text, changes));
    return expectRefusedOrSound(() => readScenarioFile({ name: 'a.json', bytes }));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a link with characters changed is refused or unharmed, never another scenario', async () => {
  const link = sampleText('link-v1.txt');
  const sound = await unpackLink(link);
  const property = fc.asyncProperty(edits, async (changes) => {
    const outcome = await unpackLink(edited(link, changes)).catch((error) => error);
    if (!(outcome instanceof InputError)) expect(outcome).toEqual(sound);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
