import { forEachObservation } from '../../src/engine/analysis/everyObservation';
import { modelOf, viewOf } from '../../src/engine/analysis/study';
import { successorsOf } from '../../src/engine/graph/digraph';
import { createRandom, randomIndex } from '../../src/engine/random';
import { withSchemeFile } from '../../src/engine/schemes/registry';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { graphFrom } from '../stems/support';
import { worldOf } from './reference';

export const fileOf = (rules, others = {}) => ({
  anonscope: 'scheme' as const,
  version: 1,
  name: 'Test',
  rules,
  ...others,
});

export const settingsFor = (file, changes = {}) => ({
  ...withSchemeFile(DEFAULT_SETTINGS, file),
  broadcast: 'unseen' as const,
  ...changes,
});

export const keyOf = ({ predecessor, first, phase = '' }) => [predecessor, first, phase].join();

/** Per observation, the chance that each sender causes it, as the blocks have it. */
export function likelihoodsIn(view) {
  const senders = view.sent.reduce((a, b) => a + b, 0);
  const found = new Map();
  for (let part = 0; part < view.parts; part++) {
    forEachObservation(view, part, 'shannon', (seen, posterior) => {
      const chances = posterior.map(
        ({ node, probability }) => [node, probability * seen.probability * senders] as const,
      );
      found.set(keyOf(seen), { observation: seen, chances: new Map(chances) });
    });
  }
  return found;
}

/** A random rule file on a random connected network of 2 to 8 nodes. */
export function randomCase(seed) {
  const random = createRandom(seed, 'rule file');
  const pick = (items) => items[randomIndex(random, items.length)];
  const some = (least, most, make) =>
    Array.from({ length: least + randomIndex(random, most - least + 1) }, make);
  const nodes = 2 + randomIndex(random, 7);
  const density = pick([0, 0.2, 0.6, 1]);
  const arcs: number[][] = [];
  for (let node = 1; node < nodes; node++) {
    const parent = randomIndex(random, node);
    for (let other = 0; other < node; other++) {
      if (other === parent || random() < density)
        arcs.push(
          pick([
            [node, other],
            [other, node],
          ]),
        );
    }
  }
  const targets = ['outbound', 'inbound', 'peer', 'successor', ...pick([[], ['anyone', 'anyone']])];
  const move = (chance) => ({
    chance,
    to: random() < 0.15 ? 'broadcast' : pick(targets),
    back: pick([undefined, true, false, false]),
    phase: pick([undefined, undefined, 'start', 'a', 'b']),
  });
  const rule = (from, phase) => ({
    from,
    phase,
    moves: [
      ...some(0, 2, () => move(pick([0, 0.125, 0.5, 'p']))),
      ...(random() < 0.8 ? [move(undefined)] : []),
    ],
  });
  const rules = [
    ...some(0, 4, () =>
      rule(pick(['self', 'inbound', 'outbound', undefined]), pick([undefined, 'start', 'a', 'b'])),
    ),
    rule(undefined, pick([undefined, undefined, 'start'])),
  ];
  const file = fileOf(rules, { visible: random() < 0.5, parameters: { p: { default: 0.25 } } });
  const spies = [
    ...new Set<number>(some(1, nodes > 4 ? 2 : 1, () => randomIndex(random, nodes)) as number[]),
  ];
  const [graph, settings] = [graphFrom(arcs), settingsFor(file)];
  const { privacyGraph } = modelOf(graph, settings);
  const all = Array.from({ length: nodes }, (_, node) => node);
  const successors = all.map((node) => (privacyGraph ? [...successorsOf(privacyGraph, node)] : []));
  return {
    graph,
    settings,
    spies,
    honest: all.filter((node) => !spies.includes(node)),
    view: viewOf(graph, settings, spies),
    world: worldOf({ nodes, arcs, file, spies, successors }),
  };
}
