import { expect, test } from 'vitest';
import { formatShare } from '../../src/engine/format';
import { runAttack } from '../../src/engine/mixes/attack';
import { problemOf } from '../../src/engine/mixes/problem';
import { contactGraphOf } from '../../src/engine/mixes/results/contactGraph';
import { trueSharesOf, wholeProfileOf } from '../../src/engine/mixes/results/profiles';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceFromJson } from '../../src/engine/mixes/traces/traceJson';
import { writeGuesses } from '../../src/report/results/disclosureFiles';
import { settingsWith } from './support';

function attacked(changes, trace = simulateTrace(settingsWith(changes))) {
  return { trace, result: runAttack(problemOf(trace, { settings: settingsWith(changes) })) };
}

const delivered = (trace, rounds) =>
  [...trace.truth.subarray(0, trace.outputStart[rounds])].map((input, output) => [
    trace.sender[input],
    trace.receiver[output],
  ]);

test('the contact graph is marked against the pairs used in the rounds observed', () => {
  const { trace, result } = attacked({ observedRounds: 12 });
  expect(result.observedRounds).toBe(12);
  const question = { contacts: result.posterior.contacts, rounds: 12, red: -1, isRedOnly: false };
  const { topology, ties, inferred, right, missed } = contactGraphOf(trace, question);
  const used = new Set(
    delivered(trace, 12).map(([s, r]) => `${trace.senderIds[s]} ${trace.receiverIds[r]}`),
  );
  for (const { from, to, isTrue } of ties)
    expect(isTrue).toBe(used.has(`${topology.labels[from]} ${topology.labels[to]}`));
  expect(missed).toBeGreaterThan(0);
  expect(right + missed).toBe(used.size);
  expect(topology.source).toHaveLength(inferred);
});

test('a whole profile lists every sender, and true shares are counted from the truth', () => {
  const { trace, result } = attacked({ observedRounds: 30 });
  const profile = wholeProfileOf(result.posterior, 0);
  expect(profile.map(({ sender }) => sender)).toEqual([...trace.senderIds.keys()]);
  for (const { low, high } of profile) expect(0 <= low && low < high && high <= 1).toBe(true);
  const shares = trace.senderIds.map((_, sender) => {
    const own = delivered(trace, 30).filter(([s]) => s === sender);
    return own.filter(([, receiver]) => receiver === 0).length / own.length;
  });
  expect([...trueSharesOf(trace, 0, 30)]).toEqual(shares);
});

test('names stay text in the guesses, and one name can both send and receive', () => {
  const trace = traceFromJson({ rounds: [{ senders: ['=1'], receivers: ['=1'] }] });
  const { result } = attacked({}, trace);
  expect(writeGuesses(trace, result, 'csv', '=2').split('\n')[1]).toBe(
    `0,0,"'=1","'=1",1,0,"'=1","'=2"`,
  );
  const question = { contacts: result.posterior.contacts, rounds: 1, red: 0, isRedOnly: false };
  expect([...contactGraphOf(trace, question).isSender]).toEqual([1, 0]);
});

test('only a message with one possible sender reads 100%', () => {
  const { trace, result } = attacked({ roundSize: 2, rounds: 400 });
  const { probability, suspects, contacts } = result.posterior;
  const isCertain = (share) => formatShare(share) === '100%';
  const alone = [...result.outputs].map((k) => trace.sender[k] === trace.sender[k ^ 1]);
  expect(alone).toContain(true);
  expect([...probability].map(isCertain)).toEqual(alone);
  expect(alone.map((_, k) => isCertain(suspects.probability[k * suspects.width]))).toEqual(alone);
  expect(formatShare(Math.max(...contacts.probability))).toBe('>99.9%');
});
