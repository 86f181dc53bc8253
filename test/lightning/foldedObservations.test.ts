import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { listObservations } from '../../src/workers/jobs/inspect';
import { createLocalPool } from '../support/localPool';
import { topologyOf } from '../support/topologies';

const links = [
  ['a', 'b', 10],
  ['b', 'c', 20],
  ['c', 'd', 40],
  ['c', 'e', 40],
  ['e', 'f', 30],
  ['a', 'g', 5],
];
const topology = topologyOf(
  links.flatMap(([from, to, timelock]) => [
    [from, to, 1, timelock],
    [to, from, 1, timelock],
  ]),
);

test.each(['recipient', 'sender'])(
  'a folded list for the %s is short, and stands for exactly the whole one',
  async (about) => {
    const settings = { ...DEFAULT_SETTINGS, about, timelock: 'seen', padding: 200 };
    const list = (query) =>
      listObservations(createLocalPool(), { topology, settings, adversaries: ['b'] }, query);
    const line = ({ predecessor, successor, probability, entropy }, timelock) =>
      [predecessor, successor, timelock, probability.toFixed(10), entropy.toFixed(6)].join();
    const whole = await list({ limit: 1e4 });
    const folded = await list({ limit: 50, folded: true });
    const unfolded = folded.flatMap((seen) =>
      Array.from({ length: (seen.alikeUpTo ?? seen.timelock) - seen.timelock + 1 }, (_, pad) =>
        line(seen, seen.timelock + pad),
      ),
    );
    expect(whole.length).toBeGreaterThan(400);
    expect(folded.length).toBeLessThan(10);
    expect(unfolded.sort()).toEqual(whole.map((seen) => line(seen, seen.timelock)).sort());
  },
);
