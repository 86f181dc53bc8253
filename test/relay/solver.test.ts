import { describe, expect, test } from 'vitest';
import { overallOf, sumOverall } from '../../src/engine/analysis/overall';
import { randomNodes } from '../../src/engine/analysis/placement';
import { viewOf } from '../../src/engine/analysis/study';
import { summarize } from '../../src/engine/analysis/tally';
import { derive } from '../../src/engine/explain/derivation';
import { tellStory } from '../../src/engine/explain/story';
import { subjectOf } from '../../src/engine/explain/subject';
import { createRandom } from '../../src/engine/random';
import { RULE_EXAMPLES } from '../../src/engine/rules/examples';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { finish } from '../../src/engine/steps';
import { graphFrom, kOutPairs, ringPairs } from '../stems/support';
import { bothWays } from '../support/topologies';
import { fileOf, keyOf, likelihoodsIn, randomCase, settingsFor } from './support';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

describe('random rule files', () => {
  test('give the likelihoods of the chain with every state spelt out, and the same suspects', () => {
    let compared = 0;
    for (const seed of seeds(400)) {
      const { view, world, honest } = randomCase(seed);
      const found = likelihoodsIn(view);
      for (const sender of honest) {
        const { seen, left } = world.follow(sender);
        const own = [...found].filter(([, { chances }]) => chances.has(sender));
        expect(own.map(([key]) => key).sort(), `seed ${seed}`).toEqual([...seen.keys()].sort());
        for (const [key, { chances, observation }] of own) {
          const error = Math.abs(chances.get(sender) - seen.get(key));
          expect(error, `seed ${seed}`).toBeLessThan(1e-10 + left);
          expect(view.jointWeights(observation)[sender]).toBeCloseTo(chances.get(sender), 10);
          if (left < 1e-10) compared++;
        }
      }
    }
    expect(compared).toBeGreaterThan(2000);
  });

  test('agree with simulated transactions, and so do the transactions that they draw', () => {
    const runs = 2000;
    const expectShare = (count, chance) =>
      expect(Math.abs(count / runs - chance)).toBeLessThan(
        4.5 * Math.sqrt(Math.abs(chance * (1 - chance)) / runs) + 2 / runs,
      );
    for (const seed of seeds(40)) {
      const { view, world, honest, graph } = randomCase(seed);
      const [sender, random] = [honest[0], createRandom(seed, 'lots')];
      const simulated = Array.from({ length: runs }, () => world.simulate(sender, random, 300));
      const drawn = simulated.map(() => view.draw(random, sender).observation);
      for (const [key, { chances }] of likelihoodsIn(view)) {
        const chance = chances.get(sender) ?? 0;
        expectShare(simulated.filter(({ seen }) => seen === key).length, chance);
        expectShare(drawn.filter((seen) => seen && keyOf(seen) === key).length, chance);
      }
      const marks = graph.ids.map((_, node) =>
        Float64Array.from(graph.ids, (_, at) => Number(at === node)),
      );
      Reflect.get(view, 'outcomes')
        .atLastHolder(marks)
        .forEach((chances, node) => {
          expectShare(simulated.filter(({ last }) => last === node).length, chances[sender]);
        });
    }
  });

  test('list the likeliest paths, with their chances', () => {
    for (const seed of seeds(80)) {
      const { view, world, honest } = randomCase(seed);
      const short = world.list(honest[0], 3);
      for (const [key, { observation }] of likelihoodsIn(view)) {
        const paths = view.paths(observation, honest[0], 4);
        const listed = new Map(
          paths.map(({ path, probability }) => [`${key} ${path}`, probability]),
        );
        expect(listed.size).toBe(paths.length);
        for (const { path, probability } of paths.filter(({ path }) => path.length <= 4)) {
          expect(probability).toBeCloseTo(short.get(`${key} ${path}`), 12);
        }
        const least = paths.length < 4 ? 0 : paths[3].probability;
        for (const [way, chance] of short) {
          if (way.startsWith(`${key} `) && !listed.has(way))
            expect(chance, `seed ${seed}`).toBeLessThanOrEqual(least * (1 + 1e-8));
        }
      }
    }
  });

  test('know what each further adversary would intercept', () => {
    let compared = 0;
    for (const seed of seeds(60)) {
      const { view, graph, settings, spies, honest } = randomCase(seed);
      const shares = view.interceptedWith?.();
      for (const node of shares && honest.length > 1 ? honest : []) {
        expect(shares?.[node]).toBeCloseTo(
          summarize(viewOf(graph, settings, [...spies, node])).intercepted,
          9,
        );
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(100);
  });

  test('can be told and worked out', () => {
    for (const seed of seeds(40)) {
      const { graph, settings, spies, honest } = randomCase(seed);
      const subject = subjectOf(graph.topology, {
        settings,
        adversaries: spies.map((node) => graph.ids[node]),
      });
      const random = createRandom(seed, 'story');
      const transaction = subject.view.draw(random, honest[0]);
      const story = tellStory(subject, transaction, random);
      expect(JSON.stringify(story)).not.toMatch(/undefined|NaN|Rule 0/);
      expect(story.frames.filter(({ isNews }) => isNews)).toHaveLength(
        transaction.observation ? 1 : 0,
      );
      if (!transaction.observation) continue;
      const { suspects, ruledOut } = derive(subject, transaction.observation);
      expect(suspects.length + ruledOut.length).toBe(graph.nodeCount);
      for (const { paths, unlisted } of suspects) {
        expect(paths.length).toBeGreaterThan(0);
        expect(unlisted).toBeGreaterThan(-1e-10);
      }
    }
  });
});

describe('the built-in stems agree with their rule file', () => {
  const kOut = graphFrom(kOutPairs(120, 8));
  test.each([
    ['dandelion++', kOut, {}],
    ['dandelion++', kOut, { successors: 'all', pf: 0.5, prior: 'degree' }],
    ['dandelion++', graphFrom(bothWays(kOutPairs(60, 2))), { successors: 3 }],
    ['bip156', kOut, {}],
    ['dandelion', graphFrom(ringPairs(80)), { pf: 0.7 }],
  ])('%s, case %#', (scheme, graph, changes) => {
    const spies = randomNodes(graph.nodeCount, graph.nodeCount / 10, 1);
    const measure = (settings) => {
      const view = viewOf(graph, settings, spies);
      return {
        found: likelihoodsIn(view),
        summary: summarize(view),
        overall: overallOf(finish(sumOverall(view, { effort: 0.25 }))),
      };
    };
    const builtIn = measure({ ...DEFAULT_SETTINGS, scheme, ...changes });
    const asRules = measure(
      settingsFor(RULE_EXAMPLES['dandelion++'], {
        ...changes,
        'set.pf': Reflect.get(changes, 'pf'),
        broadcast: 'diffusion',
      }),
    );
    expect([...asRules.found.keys()].sort()).toEqual([...builtIn.found.keys()].sort());
    for (const [key, { chances }] of builtIn.found) {
      const own = asRules.found.get(key).chances;
      expect(own.size).toBe(chances.size);
      expect(
        Math.max(...[...chances].map(([node, chance]) => Math.abs(own.get(node) - chance))),
      ).toBeLessThan(1e-6);
    }
    for (const name of [
      'intercepted',
      'identified',
      'bestGuess',
      'firstSpyRecall',
      'firstSpyPrecision',
    ]) {
      expect(asRules.summary[name]).toBeCloseTo(builtIn.summary[name], 6);
    }
    expect(asRules.overall?.entropyBits).toBeCloseTo(builtIn.overall?.entropyBits ?? 0, 4);
    expect(asRules.overall?.bestGuess).toBeCloseTo(builtIn.overall?.bestGuess ?? 0, 4);
  });
});

describe('rules that never broadcast', () => {
  const forEver = (to, back = true) => settingsFor(fileOf([{ moves: [{ to, back }] }]));

  test('a transaction that circles for ever is unseen', () => {
    const graph = graphFrom([...ringPairs(3), [3, 0], [3, 4]]);
    const view = viewOf(graph, forEver('outbound'), [4]);
    expect(summarize(view)).toMatchObject({ intercepted: 0.125, identified: 1 });
    expect([...finish(view.unseen()).actual]).toEqual([1, 1, 1, 0.5, 0]);
    expect(view.draw(createRandom(1), 0).observation).toBeNull();
  });

  test('a walk on a ring leaves as a gambler is ruined', () => {
    const nodes = 1000;
    const view = viewOf(graphFrom(ringPairs(nodes)), forEver('peer'), [0]);
    const weights = view.jointWeights({ predecessor: 1, first: 0 });
    for (let node = 1; node < nodes; node++) expect(weights[node]).toBeCloseTo(1 - node / nodes, 6);
  });

  test.each(['peer', 'anyone'])(
    'one adversary among 500 meets every walk to %s in the end',
    (to) => {
      expect(
        summarize(viewOf(graphFrom(kOutPairs(500, 4)), forEver(to, false), [7])).intercepted,
      ).toBeCloseTo(1, 6);
    },
  );
});

test('an onion route of three relays is intercepted as counting says', () => {
  const [nodes, spies] = [400, 40];
  const view = viewOf(
    graphFrom(kOutPairs(nodes, 3)),
    settingsFor(RULE_EXAMPLES.onion),
    randomNodes(nodes, spies, 1),
  );
  const missed = (1 - spies / (nodes - 1)) * (1 - spies / (nodes - 2)) ** 2;
  expect(summarize(view).intercepted).toBeCloseTo(1 - missed, 10);
});
