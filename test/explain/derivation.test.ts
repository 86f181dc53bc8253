import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rankObservations } from '../../src/engine/analysis/observations';
import { sum } from '../../src/engine/arrays';
import { derive, MOST_NODES } from '../../src/engine/explain/derivation';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { derivation } from '../../src/workers/tasks/explain';
import { topologyOf } from '../support/topologies';
import { runsOf, subjects, teaching, VARIANTS } from './support';

function worked(name, adversaries, observation, settings = {}) {
  const { topology, setup } = teaching(name, adversaries, settings);
  return derivation(topology, { ...setup, observation });
}

const reasons = ({ ruledOut }) =>
  Object.fromEntries(ruledOut.map((row) => [row.node, row.reason.kind]));

test('on a ring, each step back costs one coin', () => {
  const result = worked('circle', ['Ada', 'Eli'], { predecessor: 'Dev', first: 'Eli' });
  expect(result.suspects.map(({ node }) => node)).toEqual(['Dev', 'Cleo', 'Ben']);
  const ben = result.suspects[2];
  expect(ben).toMatchObject({ prior: 0.1, remainder: 'none' });
  expect(ben.paths).toMatchObject([{ path: ['Ben', 'Cleo', 'Dev', 'Eli'], coins: 2, choices: 1 }]);
  expect(ben.likelihood).toBeCloseTo(0.81, 12);
  expect(ben.posterior).toBeCloseTo(0.81 / 2.71, 12);
  expect(result.evidence).toBeCloseTo(0.271, 12);
  expect(reasons(result)).toMatchObject({ Ada: 'adversary', Lea: 'blocked', Fay: 'blocked' });
});

test('a tie halves a route, and a cheaper way rules a node out', () => {
  const observation = { predecessor: 'Ben', first: 'Cleo', last: 'Cleo', successor: 'Eli' };
  const result = worked('square', ['Cleo'], observation);
  expect(result.suspects[0].likelihood).toBeCloseTo(0.25, 12);
  expect(result.suspects[0].paths.map(({ choices }) => choices)).toEqual([8, 8]);
  expect(reasons(result)).toEqual({
    Cleo: 'adversary',
    Dev: 'otherWay',
    Eli: 'farSide',
    Fay: 'otherWay',
  });
});

test('the timelock rules out a recipient that the hops would allow', () => {
  const topology = topologyOf(['ab', 'bc', 'cd', 'de'].map((ends) => [...ends, 1]));
  topology.fields.timelockBlocks = Float64Array.of(1, 2, 40, 144);
  const settings = { ...DEFAULT_SETTINGS, about: 'recipient', timelock: 'seen', padding: 50 };
  const observation = { predecessor: 'a', first: 'b', last: 'b', successor: 'c', timelock: 45 };
  const result = derivation(topology, { settings, adversaries: ['b'], observation });
  expect(result.suspects.map(({ node }) => node).sort()).toEqual(['c', 'd']);
  expect(result.pathRule).toContain('51 amounts of padding');
  expect(result.ruledOut.find(({ node }) => node === 'e').reason.text).toContain(
    'shows 184 to 234 blocks, not 45',
  );
});

test('a protocol uses its own forwarding probability, and a mesh has endless walks', () => {
  const observation = { predecessor: 'Eli', first: 'Ada' };
  expect(worked('mesh', ['Ada'], observation, { scheme: 'monero', pf: 0.3 }).pf).toBe(0.8);
  expect(worked('mesh', ['Ada'], observation).suspects[0].remainder).toBe('endless');
});

test('a node of prior zero sends nothing', () => {
  const topology = topologyOf([
    ['a', 'b', 1],
    ['b', 'c', 1],
  ]);
  topology.attributes.set('busy', Float64Array.of(0, 1, 1));
  const settings = { ...DEFAULT_SETTINGS, scheme: 'dandelion', prior: 'busy' };
  const observation = { predecessor: 'b', first: 'c' };
  expect(reasons(derivation(topology, { settings, adversaries: ['c'], observation })).a).toBe(
    'silent',
  );
});

test('a large network is refused with the limit', () => {
  const topology = topologyOf(
    Array.from({ length: MOST_NODES }, (_, i) => [`${i}`, `${i + 1}`, 1]),
  );
  const input = {
    settings: DEFAULT_SETTINGS,
    adversaries: ['1'],
    observation: { predecessor: '0', first: '1' },
  };
  expect(() => derivation(topology, input)).toThrow(/up to 100 nodes, and this one has 101/);
});

/** Every simple path between two nodes, by brute force. */
function simplePaths(arcs, path, end) {
  if (path.at(-1) === end) return [path];
  const onward = arcs.filter(([tail, head]) => tail === path.at(-1) && !path.includes(head));
  return onward.flatMap(([, head]) => simplePaths(arcs, [...path, head], end));
}

function holds(kind, subject, observation, node) {
  const { graph, view, settings, isAdversary } = subject;
  const [stems, { pf }] = [view.placement, settings];
  const { tails, heads } = stems?.stem.graph ?? graph;
  const arcs = Array.from(tails, (tail, arc) => [tail, heads[arc]]);
  if (settings.scheme === 'diffusion') arcs.push(...arcs.map(([tail, head]) => [head, tail]));
  const isSender = settings.about === 'sender';
  const { predecessor, successor } = observation;
  const paths = isSender
    ? simplePaths(arcs, [node], predecessor)
    : simplePaths(arcs, [successor], node);
  const avoiding = (barred) => paths.filter((path) => path.every((step) => !barred[step]));
  const goesElsewhere = () =>
    avoiding(isAdversary).length > 0 && view.paths(observation, node, 1).length === 0;
  const checks = {
    adversary: () => isAdversary[node] === 1,
    offline: () => settings.liveness === 'known' && view.sent[node] === 0,
    silent: () => view.sent[node] === 0,
    farSide: () => node === (isSender ? successor : predecessor),
    unreachable: () => paths.length === 0,
    blocked: () => paths.length > 0 && avoiding(isAdversary).length === 0,
    blockedOffline: () => avoiding(isAdversary).length > 0 && avoiding(stems.stops).length === 0,
    noRelays: () => pf === 0 && node !== predecessor,
    hopLimit: () => avoiding(stems.stops).every((path) => path.length > settings.maxHops),
    fixedRoute: () => stems.stem.routes !== null && goesElsewhere(),
    otherWay: goesElsewhere,
    timelock: () =>
      goesElsewhere() && view.paths({ ...observation, timelock: undefined }, node, 1).length > 0,
    tooRare: () => false,
  };
  return checks[kind]();
}

describe.each(VARIANTS)('%j', (variant) => {
  test('the working adds up to the analysis, and every reason is true', () => {
    let checked = 0;
    const property = fc.property(
      subjects(variant),
      fc.constantFrom('shannon', 'min'),
      (subject, entropy) => {
        const { graph, view } = subject;
        for (const observation of rankObservations(subject, 0, entropy, { limit: 3 })) {
          const result = derive(
            { ...subject, settings: { ...subject.settings, entropy } },
            observation,
          );
          const { suspects, ruledOut, evidence } = result;
          checked++;
          expect(result.entropyBits).toBeCloseTo(observation.entropy, 6);
          expect(suspects.length + ruledOut.length).toBe(graph.nodeCount);
          expect(sum([...suspects, ...ruledOut].map(({ prior }) => prior))).toBeCloseTo(1, 9);
          const isMistaken = view.samples || variant.unplaced || variant.offline;
          if (!isMistaken) expect(evidence).toBeCloseTo(observation.probability, 6);
          for (const { prior, likelihood, posterior, paths, remainder, unlisted } of suspects) {
            expect((prior * likelihood) / evidence).toBeCloseTo(posterior, 9);
            if (remainder === 'estimate' && (variant.scheme === 'diffusion' || variant.unplaced))
              continue;
            // Whatever is left over must come from paths that the list had no room for.
            if (remainder === 'none') expect(unlisted).toBeCloseTo(0, 6);
            else expect([paths.length, unlisted > 0]).toEqual([6, true]);
            for (const { coins, choices, probability } of paths.filter((term) => term.choices)) {
              expect(result.pf ** coins / choices).toBeCloseTo(probability, 9);
            }
          }
          for (const { node, reason } of ruledOut) {
            const isTrue = holds(reason.kind, subject, observation, graph.indexOfId.get(node));
            expect(isTrue, `${node}: ${reason.text}`).toBe(true);
          }
        }
      },
    );
    fc.assert(property, runsOf(variant));
    expect(checked).toBeGreaterThan(4);
  });
});
