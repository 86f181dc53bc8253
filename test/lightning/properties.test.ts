import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forEachObservation } from '../../src/engine/analysis/everyObservation';
import { exposureSums } from '../../src/engine/analysis/exposure';
import { rankObservations } from '../../src/engine/analysis/observations';
import { summarize } from '../../src/engine/analysis/tally';
import { sum } from '../../src/engine/arrays';
import { nodeSums } from '../../src/engine/questions/nodeReport';
import { createRandom, weightedIndex } from '../../src/engine/random';
import { betweenness } from '../../src/engine/schemes/lightning/lightning';
import { finish } from '../../src/engine/steps';
import { randomModel } from './randomModel';
import { keyOf, slowPayments, slowView } from './slowLightning';

function randomCase(seed) {
  const { graph, settings, prior, isAdversary, model, random } = randomModel(seed);
  // As after a click, so that what is carried over from the view before is checked too.
  if (random() < 0.5) summarize(model.against(isAdversary.with(0, 1 - isAdversary[0])));
  const view = model.against(isAdversary);
  const payments = slowPayments(graph, settings);
  const slow = slowView(payments, prior, isAdversary, settings);
  return { graph, settings, prior, isAdversary, view, payments, slow };
}

const forRandomCases = (numRuns, check) =>
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => check(randomCase(seed))),
    { seed: 1, numRuns },
  );

const expectAllClose = (actual, expected) => {
  const gaps = Array.from(expected, (value: number, i) => Math.abs(actual[i] - value));
  expect(Math.max(...gaps)).toBeLessThan(1e-9);
};

const entropyOf = (weights) =>
  -sum(weights.map((w) => (w > 0 ? (w / sum(weights)) * Math.log2(w / sum(weights)) : 0)));

const interceptedShare = ({ sent, observations }) =>
  sum([...observations.values()].map(({ weights }) => sum(weights))) / sum(sent) || 0;

describe('the fast engine agrees with listing every path', () => {
  test('on what each node sends unseen', () => {
    forRandomCases(500, ({ view, slow }) => {
      const seen = [...slow.observations.values()].map(({ weights }) => weights);
      const unseen = slow.sent.map(
        (sent, node) => sent - sum(seen.map((weights) => weights[node])),
      );
      expectAllClose(finish(view.unseen()).actual, unseen);
    });
  });

  test('on each observation and its posterior', () => {
    forRandomCases(1000, ({ graph, view, slow }) => {
      expectAllClose(view.sent, slow.sent);
      const listed = rankObservations({ graph, view }, 0, 'shannon', { limit: 1e6 });
      expect(listed.map(keyOf).sort()).toEqual([...slow.observations.keys()].sort());
      for (const found of listed) {
        const { weights } = slow.observations.get(keyOf(found));
        expectAllClose(
          [...view.jointWeights(found), found.probability, found.entropy, found.suspects],
          [
            ...weights,
            sum(weights) / sum(slow.sent),
            entropyOf(weights),
            weights.filter(Boolean).length,
          ],
        );
      }
    });
  });

  test('on the summary, with min-entropy, and on the exposure of each node', () => {
    forRandomCases(300, ({ view, slow }) => {
      const all = [...slow.observations.values()].map(({ weights }) => weights);
      const summary = summarize(view, 'min');
      expect(summary.intercepted).toBeCloseTo(interceptedShare(slow), 9);
      if (all.length === 0) return void expect(summary.entropy).toBeNull();
      const mean = (value) => sum(all.map((w) => sum(w) * value(w))) / sum(all.map(sum));
      const top = (w) => Math.max(...w) / sum(w);
      expectAllClose(
        [summary.bestGuess, summary.identified, summary.entropy.mean],
        [
          mean(top),
          mean((w) => +(w.filter(Boolean).length === 1)),
          mean((w) => -Math.log2(top(w))),
        ],
      );
      const { seen, bits } = exposureSums(view, 0, 'shannon');
      expectAllClose(
        seen,
        slow.sent.map((_, node) => sum(all.map((w) => w[node]))),
      );
      expectAllClose(
        bits,
        slow.sent.map((_, node) => sum(all.map((w) => w[node] * entropyOf(w)))),
      );
    });
  });

  test('on the full listing, and on whom one node is mistaken for', () => {
    forRandomCases(300, ({ view, slow, settings }) => {
      let listed = 0;
      forEachObservation(view, 0, 'shannon', (found, posterior) => {
        const { weights } = slow.observations.get(keyOf(found));
        const chances = weights.map(() => 0);
        for (const { node, probability } of posterior) chances[node] += probability;
        expectAllClose(
          chances,
          weights.map((weight) => weight / sum(weights)),
        );
        listed++;
      });
      expect(listed).toBe(slow.observations.size);

      const me = slow.sent.findIndex((weight) => weight > 0);
      if (me < 0) return;
      const all = [...slow.observations.values()].map(({ weights }) => weights);
      expectAllClose(
        nodeSums(view, 0, me, { ...settings, entropy: 'shannon' }).blamed,
        slow.sent.map((_, node) => sum(all.map((w) => (w[me] * w[node]) / sum(w))) / slow.sent[me]),
      );
    });
  });

  test('on the likeliest few observations that name a node', () => {
    forRandomCases(200, ({ graph, view }) => {
      const rank = (query) => rankObservations({ graph, view }, 0, 'shannon', query).map(keyOf);
      const names = (key) => key.split(',', 4).some((node) => graph.ids[node].includes('n2'));
      expect(rank({ limit: 2, search: 'N2' })).toEqual(
        rank({ limit: 1e6 }).filter(names).slice(0, 2),
      );
    });
  });

  test('on what one more adversary would intercept, and on betweenness', () => {
    forRandomCases(300, ({ graph, settings, prior, isAdversary, view, payments }) => {
      const shares = view.interceptedWith();
      for (const node of [...graph.ids.keys()].filter((node) => !isAdversary[node])) {
        const slow = slowView(payments, prior, isAdversary.with(node, 1), settings);
        expect(shares[node]).toBeCloseTo(interceptedShare(slow), 9);
      }
      const relayed = (_, node) =>
        sum(payments.map(({ path, share }) => (path.slice(1, -1).includes(node) ? share : 0)));
      expectAllClose(betweenness(graph, settings), graph.ids.map(relayed));
    });
  });

  test('on the paths behind a likelihood', () => {
    forRandomCases(100, ({ view, slow }) => {
      for (const { observation, weights } of [...slow.observations.values()].slice(0, 5)) {
        const chances = weights.map((_, node) =>
          sum(view.paths(observation, node, 1000).map(({ probability }) => probability)),
        );
        expectAllClose(
          chances.map((chance, node) => chance * view.sent[node]),
          weights,
        );
      }
    });
  });
});

test('simulated payments come up as often as the posteriors say', () => {
  const draws = 5000;
  forRandomCases(30, ({ view, slow }) => {
    const random = createRandom(1);
    const counts = new Map();
    for (let i = 0; i < draws && sum(view.sent) > 0; i++) {
      const { observation, sought } = view.draw(random, weightedIndex(random, view.sent));
      const key = observation && `${keyOf(observation)}/${sought}`;
      if (observation) expect(slow.observations.has(keyOf(observation))).toBe(true);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    for (const [key, { observation }] of slow.observations) {
      view.jointWeights(observation).forEach((weight, node) => {
        const expected = (draws * weight) / sum(view.sent);
        const gap = Math.abs((counts.get(`${key}/${node}`) ?? 0) - expected);
        expect(gap).toBeLessThanOrEqual(weight > 0 ? 5 * Math.sqrt(expected) + 2 : 0);
      });
    }
  });
});
