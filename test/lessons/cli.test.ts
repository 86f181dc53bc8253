import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packLink } from '../../src/engine/storage/link';
import { anonscope, anonscopeJson, scratchFile } from '../support/cli';

const LESSON = 'test/lessons/samples/lesson-v1.json';
const HAND_IN = 'test/lessons/samples/hand-in-v1.json';

test('check passes a sound lesson, and fails one with a misspelt node', () => {
  expect(anonscopeJson('check', LESSON)).toEqual([{ faults: [] }]);
  const draft = readFileSync(LESSON, 'utf8').replace('["Cleo"]', '["Clio"]');
  const { status, stdout } = anonscope('check', scratchFile('draft.json', draft));
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Step 1: The adversary "Clio" is not in the network.*\n$/);
}, 60_000);

test('grade goes on past a missing file, and fails only when nothing is marked', () => {
  expect(anonscopeJson('grade', 'homework', 'absent.json', HAND_IN)).toMatchObject([
    { file: 'absent.json', total: null, error: expect.stringContaining('does not exist') },
    { student: 's1', total: 9, outOf: 9 },
  ]);
  expect(anonscope('grade', LESSON, HAND_IN).status).toBe(1);
  expect(anonscope('grade', HAND_IN, LESSON).stderr).toContain('is not a lesson');
}, 60_000);

test('analyze opens a link, and the scenario in a hand-in', async () => {
  const json = JSON.parse(readFileSync(HAND_IN, 'utf8')).answers[3].scenario;
  const link = `http://localhost/#/explore?s=${await packLink(json)}`;
  const [linked] = anonscopeJson('analyze', link);
  expect(linked).toMatchObject({
    nodes: 12,
    adversaries: expect.arrayContaining(json.adversaries),
  });
  expect(anonscopeJson('analyze', HAND_IN)).toEqual([linked]);
  expect(anonscope('analyze', link.slice(0, 100)).stderr).toContain('cut short');
}, 60_000);
