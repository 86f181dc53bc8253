import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { Ranking } from '../../src/engine/mixes/traces/ranking';
import { simulateTrace } from '../../src/engine/mixes/traces/simulate';
import { traceToJson } from '../../src/engine/mixes/traces/traceToJson';
import { createRandom } from '../../src/engine/random';
import { expectNear, settingsWith } from './support';

const roundsOf = (changes) => traceToJson(simulateTrace(settingsWith(changes))).rounds;
const messagesOf = (changes) =>
  roundsOf(changes).flatMap(({ senders, receivers, truth }) =>
    receivers.map((receiver, output) => ({ sender: senders[truth[output][1]], receiver })),
  );
const shareOf = (items, test) => items.filter(test).length / items.length;

test.each([
  [{}, '11d4c9b3a4955b27'],
  [{ mix: 'pool' }, '61406291adcd6704'],
  [{ users: 50, contacts: 7, contactUse: 'uneven', seed: 3 }, '79d7d588d7ac2f15'],
])('%j simulates the trace that release 0.1 did', (changes, hash) => {
  const digest = createHash('sha256')
    .update(JSON.stringify(roundsOf(changes)))
    .digest('hex');
  expect(digest.slice(0, 16)).toBe(hash);
});

test('busy senders and popular strangers follow Zipf’s law', () => {
  const skewed = { users: 4, senderSkew: 1, receiverSkew: 2, strangers: 1, targetShare: 0 };
  const messages = messagesOf({ ...skewed, rounds: 3000 });
  expectNear(
    shareOf(messages, ({ sender }) => sender === 'S2'),
    6 / 11,
    0.02,
  );
  expectNear(
    shareOf(messages, ({ receiver }) => receiver === 'R1'),
    144 / 205,
    0.02,
  );
});

test('ranked contacts are used by 1/rank, apart from the share that goes to strangers', () => {
  const habits = { users: 1000, contacts: 3, contactUse: 'ranked', strangers: 0.25 };
  const own = messagesOf({ ...habits, targetShare: 1, roundSize: 1, rounds: 8000 });
  const shares = [...new Set(own.map(({ receiver }) => receiver))]
    .map((name) => shareOf(own, ({ receiver }) => receiver === name))
    .sort((a, b) => b - a);
  expectNear(
    shares.slice(0, 4),
    [6, 3, 2, 0].map((part) => (0.75 * part) / 11),
    0.02,
  );
});

test('contacts are drawn by popularity from those who are left', () => {
  const [ranking, random] = [new Ranking(3, 1), createRandom(1)];
  const orders = Array.from({ length: 20_000 }, () => ranking.drawDistinct(random, 3).join(''));
  const exact = { '012': (6 / 11) * (3 / 5), 102: (3 / 11) * (6 / 8), 210: (2 / 11) * (3 / 9) };
  for (const [order, chance] of Object.entries(exact)) {
    expectNear(
      shareOf(orders, (drawn) => drawn === order),
      chance,
      0.012,
    );
  }
});
