import type { Scheme } from '../../model/scheme';
import { defaultsOf } from '../../parameters';
import { STEM_PARAMETERS, type StemSettings } from './parameters';

interface Design extends Partial<Scheme<StemSettings>> {
  label: string;
  summary: string;
  /** The settings that the user may change. Those of the adversary's knowledge are added. */
  open: (keyof StemSettings)[];
  /** The protocol's constants. Anything neither open nor fixed keeps its default. */
  fixed?: Partial<StemSettings>;
}

function stemScheme({ open, fixed, capabilities, ...own }: Design): Scheme<StemSettings> {
  const parameters = ({ loops, offline }: StemSettings): (keyof StemSettings)[] => [
    ...open.filter((name) => name !== 'maxHops' || (fixed?.loops ?? loops) !== 'forward'),
    'broadcast',
    'unplaced',
    'offline',
    ...(offline > 0 ? (['liveness'] as const) : []),
  ];
  return {
    noun: 'transaction',
    parameters,
    constants(given) {
      const chosen = Object.fromEntries(parameters(given).map((name) => [name, given[name]]));
      return { ...defaultsOf(STEM_PARAMETERS), ...chosen, ...fixed };
    },
    capabilities: { privacyGraph: true, stems: true, ...capabilities },
    mechanics: 'stem',
    ...own,
  };
}

export const dandelion = stemScheme({
  label: 'Dandelion',
  isFeatured: true,
  summary: 'Each transaction passes along a line of relays until one of them broadcasts it.',
  open: ['pf', 'loops', 'maxHops'],
  mechanics: 'line',
  work: (nodes) => nodes,
});

export const dandelionPlusPlus = stemScheme({
  label: 'Dandelion++',
  isFeatured: true,
  summary: 'Each relay passes a transaction to one of its few successors, or broadcasts it.',
  open: ['pf', 'successors', 'loops', 'maxHops', 'mappings'],
});

export const bip156 = stemScheme({
  label: 'BIP 156',
  summary: 'Dandelion++ as proposed for Bitcoin: two successors, and a 10% chance to broadcast.',
  capabilities: { epochs: true },
  caveat: () =>
    'Models one transaction per epoch, with two stem peers and a coin at every hop. Unless the mappings are known, each hop is a fresh choice, even at a node that the stem has passed before. Leaves out embargo timers.',
  open: ['mappings'],
  fixed: { pf: 0.9, successors: 2, loops: 'forward' },
});

export const monero = stemScheme({
  label: 'Monero',
  summary: 'Dandelion++ as Monero runs it: two successors, a 20% chance to broadcast, no loops.',
  capabilities: { epochs: true },
  caveat: () =>
    'Models one transaction per epoch, with two stem peers and a broadcast when a stem loops. The adversary does not know which nodes broadcast in this epoch. Leaves out embargo timers, Tor and I2P.',
  open: ['maxHops', 'mappings'],
  fixed: { pf: 0.8, successors: 2, loops: 'fluff' },
});

export const grin = stemScheme({
  label: 'Grin',
  summary: 'Dandelion as Grin runs it: one random successor, and a 10% chance to broadcast.',
  capabilities: { epochs: true },
  caveat: () =>
    'Models one transaction per epoch, with one random stem peer and a broadcast when a stem loops. The adversary does not know which nodes broadcast in this epoch. Leaves out the merging of transactions and embargo timers.',
  open: [],
  fixed: { pf: 0.9, successors: 1, loops: 'fluff', maxHops: Infinity },
});
