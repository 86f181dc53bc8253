import { expect, test } from 'vitest';
import { study } from '../../src/engine/analysis/study';
import { summarize } from '../../src/engine/analysis/tally';
import { derive } from '../../src/engine/explain/derivation';
import { drawTransaction } from '../../src/engine/explain/drawTransaction';
import { tellStory } from '../../src/engine/explain/story';
import { subjectOf } from '../../src/engine/explain/subject';
import { successorsOf } from '../../src/engine/graph/digraph';
import { Block } from '../../src/engine/model/block';
import { isSameObservation, observationKey } from '../../src/engine/model/observation';
import { groupSenders } from '../../src/engine/model/senderGroups';
import { createRandom } from '../../src/engine/random';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { topologyOf } from '../support/topologies';

/** Every way that a sender's parcel can go: to a neighbour, and with chance pf one hop more. */
function journeys(graph, pf, isAdversary, sought) {
  const onward = (path, chance) => {
    const peers = [...successorsOf(graph, path.at(-1))];
    return peers.map((peer) => ({ path: [...path, peer], probability: chance / peers.length }));
  };
  return onward([sought], 1)
    .flatMap(({ path, probability }) =>
      isAdversary[path[1]]
        ? { path, probability }
        : [{ path, probability: probability * (1 - pf) }, ...onward(path, probability * pf)],
    )
    .map((journey) => {
      const [predecessor, first] = journey.path.slice(-2);
      return {
        ...journey,
        sought,
        observation: isAdversary[first] ? { predecessor, first } : null,
      };
    });
}

function courierView(graph, prior, pf, isAdversary) {
  const sent = prior.map((weight, node) => (isAdversary[node] ? 0 : weight));
  const all = [...sent.keys()].map((node) =>
    sent[node] ? journeys(graph, pf, isAdversary, node) : [],
  );
  const seen = all.flat().flatMap(({ observation }) => observation ?? []);
  const observations = new Map(seen.map((one) => [observationKey(one), one]));
  const paths = (wanted, node) =>
    all[node].filter(({ observation }) => observation && isSameObservation(observation, wanted));
  const likelihood = (wanted, node) =>
    paths(wanted, node).reduce((total, { probability }) => total + probability, 0);
  return {
    sent,
    parts: 1,
    paths,
    jointWeights: (wanted) => sent.map((weight, node) => weight * likelihood(wanted, node)),
    forEachBlock(_part, visit) {
      for (const observation of observations.values()) {
        const block = new Block(groupSenders(sent));
        const column = block.addColumn(1);
        for (const node of sent.keys()) {
          const chance = likelihood(observation, node);
          if (chance > 0) block.addCell(node, column, chance);
        }
        block.observationsOf = () => [{ observation, scale: 1 }];
        visit(block);
      }
    },
    draw(random, node) {
      let left = random();
      return all[node].find(({ probability }) => {
        left -= probability;
        return left < 0;
      });
    },
  };
}

const courier = {
  label: 'Courier',
  summary: 'A parcel makes one hop, or two.',
  noun: 'parcel',
  parameters: () => ['pf'],
  capabilities: {},
  mechanics: {
    prepare: (graph, prior, { pf }) => ({
      against: (isAdversary) => courierView(graph, prior, pf, isAdversary),
    }),
    explain: ({ nameOf, settings }) => ({
      beats: ({ path, observation }) =>
        path.slice(1).map((to, from) => ({
          text: `${nameOf(path[from])} carries it to ${nameOf(to)}.`,
          reveals: to === observation?.first ? 'entry' : undefined,
        })),
      pathRule: 'A second hop needs the coin.',
      ruleOut: () => () => ({ kind: 'tooFar', text: 'It is over two hops away.' }),
      pf: settings.pf,
    }),
  },
};

// With x as the adversary and pf = 1/2, x hears from b with chance 1/2 if b sent and 1/8 if a did,
// and from a with chance 1/2 if a sent and 1/4 if c did.
const topology = topologyOf(['ab', 'ax', 'bx', 'bc', 'ca'].map((ends) => [...ends]));
const inputWith = (changes = {}) => ({
  adversaries: ['x'],
  settings: { ...DEFAULT_SETTINGS, scheme: 'code', custom: courier, pf: 0.5, ...changes },
});
const bits = (p) => -p * Math.log2(p) - (1 - p) * Math.log2(1 - p);

test('a scheme that the source has never heard of gives the right figures', () => {
  const { intercepted, identified, bestGuess, entropy } = summarize(
    study(topology, inputWith()).view,
  );
  expect(intercepted).toBeCloseTo(11 / 24, 12);
  expect(identified).toBe(0);
  expect(bestGuess).toBeCloseTo(8 / 11, 12);
  expect(entropy.mean).toBeCloseTo((5 * bits(1 / 5) + 6 * bits(1 / 3)) / 11, 12);
});

test('its model follows its parameters, and is not taken for that of another scheme', () => {
  const intercepted = (changes) => summarize(study(topology, inputWith(changes)).view).intercepted;
  expect(intercepted({ pf: 1 })).toBeCloseTo(7 / 12, 12);
  const lazy = { ...courier, constants: () => ({ pf: 0 }) };
  expect(intercepted({ pf: 1, custom: lazy })).toBeCloseTo(1 / 3, 12);
});

test('Bayes’ rule is worked in its own terms', () => {
  const subject = subjectOf(topology, inputWith());
  const [predecessor, first] = ['b', 'x'].map((id) => subject.graph.indexOfId.get(id));
  expect(derive(subject, { predecessor, first })).toMatchObject({
    pathRule: 'A second hop needs the coin.',
    pf: 0.5,
    evidence: expect.closeTo(5 / 24, 12),
    entropyBits: expect.closeTo(bits(1 / 5), 12),
    suspects: [
      {
        node: 'b',
        likelihood: 1 / 2,
        posterior: 0.8,
        remainder: 'none',
        paths: [{ path: ['b', 'x'], coins: 0, choices: 2 }],
      },
      {
        node: 'a',
        likelihood: 1 / 8,
        posterior: 0.2,
        remainder: 'none',
        paths: [{ path: ['a', 'b', 'x'], coins: 1, choices: 4 }],
      },
    ],
    ruledOut: [
      { node: 'c', reason: { text: 'It is over two hops away.' } },
      { node: 'x', reason: { text: 'It is an adversary.' } },
    ],
  });
});

test('a transaction is told in its own words', () => {
  const subject = subjectOf(topology, inputWith());
  const random = createRandom(1, 'toy');
  const parcel = drawTransaction(subject, random, subject.graph.indexOfId.get('c'), true);
  const { frames } = tellStory(subject, parcel, random);
  expect(frames.map(({ happened }) => happened.text)).toEqual([
    'c carries it to a.',
    'a carries it to x.',
    'The adversary has 2 suspects: 0.92 bits. It gives the real sender, c, 33.3%.',
  ]);
  expect(frames[1].seen.text).toBe('Adversary x gets a parcel from a.');
});
