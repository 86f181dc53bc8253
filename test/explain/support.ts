import fc from 'fast-check';
import { subjectOf } from '../../src/engine/explain/subject';
import { drawTeaching, teachingNetwork } from '../../src/engine/networks/teaching';
import { DEFAULT_SETTINGS } from '../../src/engine/schemes/settings';
import { topologyOf } from '../support/topologies';

export function teaching(name, adversaries, settings = {}) {
  const network = teachingNetwork(name);
  const setup = {
    adversaries,
    settings: { ...DEFAULT_SETTINGS, scheme: network.scheme, ...settings },
  };
  return { topology: drawTeaching(network).topology, setup };
}

export const VARIANTS = [
  { scheme: 'lightning' },
  { scheme: 'lightning', about: 'recipient' },
  { scheme: 'lightning', routes: 3 },
  { scheme: 'lightning', about: 'recipient', timelock: 'seen' },
  { scheme: 'lightning', about: 'recipient', timelock: 'seen', padding: 2, routes: 2 },
  { scheme: 'lightning', timelock: 'seen', padding: 1 },
  { scheme: 'dandelion' },
  { scheme: 'dandelion++' },
  { scheme: 'dandelion++', pf: 0 },
  { scheme: 'dandelion++', loops: 'cut', maxHops: 2 },
  { scheme: 'dandelion++', mappings: 'known' },
  { scheme: 'dandelion++', offline: 0.2 },
  { scheme: 'dandelion++', offline: 0.2, liveness: 'known' },
  { scheme: 'dandelion++', unplaced: 0.3 },
  { scheme: 'bip156', pf: 0.1 },
  { scheme: 'monero' },
  { scheme: 'grin' },
  { scheme: 'crowds' },
  { scheme: 'crowds', pf: 0 },
  { scheme: 'diffusion' },
];

const node = fc.constantFrom(...'abcdefg');

/** Small directed graphs with one or two adversaries. */
export function subjects(variant) {
  return fc
    .record({
      edges: fc.array(fc.tuple(node, node, fc.integer({ min: 1, max: 3 })), {
        minLength: 9,
        maxLength: 20,
      }),
      adversaries: fc.uniqueArray(node, { minLength: 1, maxLength: 2 }),
    })
    .map(({ edges, adversaries }) => {
      const topology = topologyOf(edges);
      topology.fields.timelockBlocks = Float64Array.from(edges, (_, edge) => 1 + (edge % 4));
      return subjectOf(topology, { adversaries, settings: { ...DEFAULT_SETTINGS, ...variant } });
    });
}

export const runsOf = ({ scheme }) => ({ seed: 7, numRuns: scheme === 'diffusion' ? 5 : 40 });
