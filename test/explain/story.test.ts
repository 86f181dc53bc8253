import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drawTransaction } from '../../src/engine/explain/drawTransaction';
import { cluesOf, NO_SCORE, scoreGuess, verdictOf } from '../../src/engine/explain/guessing';
import { tellStory } from '../../src/engine/explain/story';
import { subjectOf } from '../../src/engine/explain/subject';
import { createRandom } from '../../src/engine/random';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { story } from '../../src/workers/tasks/explain';
import { topologyOf } from '../support/topologies';
import { runsOf, subjects, teaching, VARIANTS } from './support';

function told(name, adversaries, request, settings = {}) {
  const { topology, setup } = teaching(name, adversaries, settings);
  return story(topology, { ...setup, mustBeSeen: true, draw: 0, ...request });
}

const lines = ({ frames }, viewpoint = 'happened') => frames.map((frame) => frame[viewpoint].text);

test('a stem is told hop by hop, with a coin at each relay', () => {
  const stem = told('circle', ['Ada', 'Eli'], { sought: 'Cleo' });
  expect(lines(stem).slice(1)).toEqual([
    'The sender needs no coin: Cleo passes it to Dev.',
    'Dev flips the coin, and passes it on to Eli, an adversary!',
    'The adversary has 3 suspects: 1.58 bits. It gives the real sender, Cleo, 33.2%.',
  ]);
  expect(stem.frames.map(({ happened }) => happened.coin)).toEqual([
    undefined,
    undefined,
    'forward',
    undefined,
  ]);
  expect(cluesOf(stem).map(({ seen }) => seen.text)).toEqual([
    'Adversary Eli gets a transaction from Dev.',
  ]);
});

test('a payment is told with the timelock that the adversary reads, and its padding', () => {
  const topology = topologyOf(['ab', 'bc', 'cd'].map((ends) => [...ends, 1]));
  topology.fields.timelockBlocks = Float64Array.of(1, 2, 40);
  const settings = { ...DEFAULT_SETTINGS, about: 'recipient', timelock: 'seen', padding: 200 };
  const request = { settings, adversaries: ['b'], sought: 'd', mustBeSeen: true, draw: 0 };
  const payment = story(topology, request);
  const { timelock } = payment.finding.observation;
  expect(lines(payment).join(' ')).toContain(
    `a timelock of ${timelock} blocks: 40 for the hops to come, and ${timelock - 40} of padding.`,
  );
  expect(lines(payment, 'seen')).toContain(
    `b passes it on to c, with a timelock of ${timelock} blocks.`,
  );
});

test('a stem that no adversary sees ends in a broadcast, without a posterior', () => {
  const stem = told('circle', ['Ada'], { sought: 'Ben', mustBeSeen: false }, { pf: 0 });
  expect(stem.frames.at(-2).happened).toMatchObject({
    text: 'Cleo flips the coin, and broadcasts it to everyone.',
    coin: 'stop',
  });
  expect(stem.finding).toBeNull();
});

test('the hop limit is not passed off as a coin', () => {
  const stem = told(
    'circle',
    [],
    { sought: 'Ben', mustBeSeen: false },
    { pf: 0.999, loops: 'cut', maxHops: 3 },
  );
  expect(lines(stem).at(-2)).toMatch(/limit of 3 hops/);
});

test('with pf = 1 no coin ends a stem', () => {
  expect(told('circle', ['Ada'], { sought: 'Ben' }, { pf: 1 }).path.at(-1)).toBe('Ada');
  const unseen = told('circle', [], { sought: 'Ben', mustBeSeen: false }, { pf: 1 });
  expect(lines(unseen).at(-2)).toMatch(/circle unseen for ever/);
});

test('two adversaries link the entry of a payment to its exit', () => {
  const payments = [0, 1, 2, 3, 4, 5, 6, 7].map((draw) =>
    told('pincer', ['Dev', 'Gus'], { sought: 'Ada', draw }),
  );
  const clues = cluesOf(payments.find(({ path }) => path.includes('Hana')));
  expect(clues.map(({ seen }) => seen.text)).toEqual([
    'Adversary Dev gets a payment from Cleo.',
    'Adversary Gus recognises the payment that Dev saw.',
    'Gus passes it on to Hana.',
  ]);
});

test('a long walk and a large flood take few frames', () => {
  const size = 3000;
  const topology = topologyOf(
    Array.from({ length: size }, (_, i) => [`${i}`, `${(i + 1) % size}`, 1]),
  );
  for (const scheme of ['dandelion', 'diffusion']) {
    const settings = { ...DEFAULT_SETTINGS, scheme, pf: 0.999 };
    const long = story(topology, {
      settings,
      adversaries: ['200'],
      sought: '0',
      mustBeSeen: true,
      draw: 0,
    });
    expect(long.path).toHaveLength(201);
    expect(long.frames.length).toBeLessThan(20);
  }
});

test('what cannot be drawn is refused with the reason', () => {
  expect(() => told('circle', ['Ada'], { sought: 'Ada' })).toThrow(
    'Ada is an adversary. Choose another sender.',
  );
  expect(() => told('circle', [], {})).toThrow(/With no adversaries/);
  expect(() => told('circle', ['Ada'], { sought: 'Ben' }, { pf: 0 })).toThrow(
    /None of .* from Ben was intercepted/,
  );
});

test('draws repeat with the seed, and intercepted senders follow the posterior', () => {
  expect(told('mesh', ['Ada'], { draw: 3 })).toEqual(told('mesh', ['Ada'], { draw: 3 }));
  expect(told('mesh', ['Ada'], { draw: 3 })).not.toEqual(told('mesh', ['Ada'], { draw: 4 }));
  const { topology, setup } = teaching('circle', ['Ada'], { pf: 0.5 });
  const [subject, random] = [subjectOf(topology, setup), createRandom(1)];
  const senders = Array.from({ length: 4000 }, () =>
    subject.nameOf(drawTransaction(subject, random, null, true).sought),
  );
  expect(senders.filter((name) => name === 'Lea').length / 4000).toBeCloseTo(0.5, 1);
  expect(senders.filter((name) => name === 'Kai').length / 4000).toBeCloseTo(0.25, 1);
});

test('a guess is scored beside the best possible one', () => {
  const stem = told('circle', ['Ada', 'Eli'], { sought: 'Cleo' });
  expect(scoreGuess(NO_SCORE, stem, 'Cleo')).toEqual({ rounds: 1, right: 1, bestRight: 0 });
  expect(verdictOf(stem, 'Jon', String)).toBe(
    'No, it was Cleo. The posterior gave Jon 0%. The best guess was Dev, at 36.9%.',
  );
  expect(verdictOf(stem, 'Dev', String)).toMatch(/gave Dev 36.9%. No guess had a better chance/);
});

describe.each(VARIANTS)('%j', (variant) => {
  test('the story follows the path, and the adversary’s view holds only the observation', () => {
    let seen = 0;
    const property = fc.property(subjects(variant), fc.nat(), (subject, draw) => {
      fc.pre(subject.view.sent.some((weight) => weight > 0));
      const random = createRandom(draw);
      for (let i = 0; i < 5; i++) {
        const transaction = drawTransaction(subject, random, null, false);
        const tale = tellStory(subject, transaction, random);
        const { frames, finding, path, sought } = tale;
        const travelled = frames.at(-1).happened.trails.filter(({ kind }) => kind === 'travelled');
        expect([path[0], ...travelled.flatMap(({ nodes }) => nodes.slice(1))]).toEqual(path);
        expect(JSON.stringify(frames)).not.toMatch(/undefined|NaN/);
        expect(finding === null).toBe(transaction.observation === null);

        const { predecessor, first, last, successor } = finding?.observation ?? {};
        const shown = frames.flatMap(({ seen: { trails, tags, move = [] } }) => [
          ...trails.flatMap(({ nodes }) => nodes),
          ...tags.map(({ node }) => node),
          ...move,
        ]);
        expect(new Set(shown)).toEqual(
          new Set([predecessor, first, last, successor].filter(Boolean)),
        );
        if (!finding) continue;
        seen++;
        expect(finding.suspects.map(({ node }) => node)).toContain(sought);
        expect(cluesOf(tale)).toHaveLength(last === undefined ? 1 : last === first ? 2 : 3);
      }
    });
    fc.assert(property, runsOf(variant));
    expect(seen).toBeGreaterThan(4);
  });
});
