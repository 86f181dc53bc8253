import { expect, test } from 'vitest';
import { refuseStaleBuild } from '../../scripts/staleBuild.js';
import { RULE_EXAMPLES } from '../../src/engine/rules/examples';
import { fileOf } from './support';

refuseStaleBuild();
const { analyze, compare, generate, linked, sweep } = await import(
  new URL('../../dist/library/node.js', import.meta.url).href
);

const network = await generate('k-out:30:3', { seed: 2 });
const OPTIONS = { adversaries: 'random:3', broadcast: 'unseen', workers: 1 };

const COIN_AS_RULES = fileOf([
  { from: 'self', moves: [{ to: 'outbound' }] },
  { moves: [{ chance: 0.9, to: 'outbound' }] },
]);

function* coin(sender, { outbound, pick, random }) {
  let holder = sender;
  yield holder;
  do {
    holder = pick(outbound(holder));
    yield holder;
  } while (random() < 0.9);
}

test('a function is estimated close to its exact twin, repeatably, and says so', async () => {
  const scheme = { path: coin, runs: 3000 };
  const estimate = await analyze(network, { ...OPTIONS, scheme });
  const exact = await analyze(network, { ...OPTIONS, schemeFile: COIN_AS_RULES });
  expect(estimate).toMatchObject({
    sampled: { samples: 27 * 3000 },
    overall: { simulated: true },
    settings: { scheme: 'code' },
  });
  expect(Math.abs(estimate.intercepted - exact.intercepted)).toBeLessThan(
    2 * estimate.sampled.interceptedMargin,
  );
  expect(Math.abs(estimate.bestGuess - exact.bestGuess)).toBeLessThan(0.01);
  expect(Math.abs(estimate.entropy.mean - exact.entropy.mean)).toBeLessThan(0.03);
  expect(Math.abs(estimate.overall.entropyBits - exact.overall.entropyBits)).toBeLessThan(0.03);
  for (const [figure, margin] of Object.entries(estimate.overall.margins))
    expect(Math.abs(estimate.overall[figure] - exact.overall[figure])).toBeLessThan(margin);
  expect(await analyze(network, { ...OPTIONS, scheme })).toEqual(estimate);
});

test('few runs do not flatter the adversary, even when it learns nothing', async () => {
  const path = (sender, { nodes, pick }) => [sender, '0', pick(nodes)];
  const adversaries = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10'];
  const { bestGuess, entropy } = await analyze(network, {
    ...OPTIONS,
    adversaries,
    scheme: { path, runs: 60 },
  });
  expect(bestGuess).toBeLessThan(1 / 20 + 0.035);
  expect(entropy.mean).toBeGreaterThan(Math.log2(20) - 0.15);
});

test('a sender that hands its transaction straight to an adversary is named', async () => {
  const path = (sender, { peers, pick }) => [sender, pick(peers(sender))];
  expect(await analyze(network, { ...OPTIONS, scheme: { path, runs: 200 } })).toMatchObject({
    identified: 1,
    bestGuess: 1,
  });
});

test('a function can be compared, swept and linked, with its broadcast heard', async () => {
  const scheme = { path: coin, name: 'Coin', runs: 200 };
  const options = { adversaries: 'random:3', scheme };
  const { changed } = await compare(network, {
    ...options,
    broadcast: 'unseen',
    versus: { schemeFile: RULE_EXAMPLES.onion },
  });
  expect(changed).toEqual(['Scheme: Coin → Onion route']);
  const cells = await sweep(network, { ...options, vary: 'count=2,8' });
  expect(cells[1].intercepted).toBeGreaterThan(cells[0].intercepted + 0.2);
  const { steps } = await linked(network, { ...options, linked: 20, trials: 20 });
  expect(steps[19].entropy.mean).toBeLessThan(steps[0].entropy.mean);
  const [heard, unseen] = [
    await analyze(network, options),
    await analyze(network, { ...options, broadcast: 'unseen' }),
  ];
  expect(heard.overall.entropyBits).toBeLessThan(unseen.overall.entropyBits);
});

test.each([
  [() => ['nobody'], 'used "nobody", which is not the id'],
  [(sender, { pick }) => [sender, pick([])], 'Did it pick from an empty list?'],
  [() => [], 'must start each path with its sender'],
  [async (sender) => [sender], 'cannot be async'],
  [
    function* (sender) {
      for (;;) yield sender;
    },
    'over 100,000 hops',
  ],
  [{ path: coin, runs: 1e7 }, 'runs can be 666,666 at most'],
])('a faulty function is refused: case %#', async (scheme, message) => {
  await expect(analyze(network, { ...OPTIONS, scheme })).rejects.toThrow(message);
});

test('the settings of a result can be passed back as options', async () => {
  const first = await analyze(network, {
    ...OPTIONS,
    schemeFile: RULE_EXAMPLES.clover,
    set: { p: 0.6 },
  });
  expect(await analyze(network, { ...OPTIONS, ...first.settings })).toEqual(first);
});
