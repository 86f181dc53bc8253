import { indices, sum } from '../arrays';
import { createRandom, type Random, randomIndex, shuffle, weightedIndex } from '../random';
import type { ChannelTable, SyntheticNetwork } from './synthetic';

/** The commonest values with their shares of channel directions, and the range of the rest. */
interface Habits {
  common: [value: number, share: number][];
  others: number[];
}

interface Shape {
  leafShare: number;
  topDegree: number;
  /** The degree of the node at these shares of the ranking. */
  degreeAt: [share: number, degree: number][];
  medianCapacitySat: number;
  baseFeeMsat: Habits;
  feePpm: Habits;
  timelockBlocks: Habits;
}

const BASE_FEES = [2, 10, 50, 100, 200, 250, 500, 750, 800, 900, 999, 1500, 2000, 5000];
const FEE_RATES = [2, 5, 20, 25, 40, 50, 75, 100, 120, 150, 200, 250, 350, 500, 750, 1000, 2500];
const TIMELOCKS = [18, 24, 30, 34, 42, 48, 60, 72, 100, 120];

/**
 * The leaves, median and top degree, capacity and common policies are those of the usable
 * Lightning graph of each year. The degrees in between and the rarer policies are made up.
 */
const SHAPES: Record<SyntheticNetwork['year'], Shape> = {
  2018: {
    leafShare: 0.27,
    topDegree: 359,
    degreeAt: [
      [0.01, 90],
      [0.1, 17],
      [0.5, 4],
    ],
    medianCapacitySat: 50_000,
    baseFeeMsat: { common: [[1000, 0.95]], others: BASE_FEES },
    feePpm: {
      common: [
        [10, 0.6],
        [1, 0.36],
      ],
      others: FEE_RATES,
    },
    timelockBlocks: {
      common: [
        [14, 0.62],
        [144, 0.37],
      ],
      others: TIMELOCKS,
    },
  },
  2021: {
    leafShare: 0.44,
    topDegree: 1087,
    degreeAt: [
      [0.01, 115],
      [0.1, 13],
      [0.5, 2],
    ],
    medianCapacitySat: 870_000,
    baseFeeMsat: {
      common: [
        [1000, 0.55],
        [1, 0.12],
        [0, 0.08],
      ],
      others: BASE_FEES,
    },
    feePpm: { common: [[1, 0.53]], others: FEE_RATES },
    timelockBlocks: {
      common: [
        [40, 0.68],
        [144, 0.15],
      ],
      others: TIMELOCKS,
    },
  },
  2026: {
    leafShare: 0.47,
    topDegree: 1668,
    degreeAt: [
      [0.001, 420],
      [0.01, 75],
      [0.1, 9],
      [0.5, 2],
    ],
    medianCapacitySat: 3_000_000,
    baseFeeMsat: {
      common: [
        [0, 0.45],
        [1000, 0.41],
      ],
      others: BASE_FEES,
    },
    feePpm: {
      common: [
        [1, 0.22],
        [0, 0.07],
      ],
      others: FEE_RATES,
    },
    timelockBlocks: {
      common: [
        [80, 0.38],
        [144, 0.18],
        [40, 0.17],
      ],
      others: TIMELOCKS,
    },
  },
};

const COMMUNITIES = 9;
/** How much less often a channel is opened to another community than to one's own. */
const OUTSIDE_ODDS = 0.12;
const PARTNER_TRIES = 300;
/** The share of a node's channels on which it keeps to its usual policy. */
const HABIT_SHARE = 0.9;

/** A made-up Lightning network, without positions. Nodes are numbered by falling degree. */
export function makeLookalike({ name, nodes, year }: SyntheticNetwork): ChannelTable {
  const shape = SHAPES[year];
  const random = createRandom(1, name);
  const degrees = degreesOf(shape, nodes);
  const ends = openChannels(degrees, random);
  const policies = (habits: Habits) => policiesOf(habits, degrees, ends, random);
  return {
    version: 1,
    aliases: aliasesFor(nodes, random),
    positions: [],
    ends,
    capacitySat: capacitiesOf(shape, degrees, ends, random),
    baseFeeMsat: policies(shape.baseFeeMsat),
    feePpm: policies(shape.feePpm),
    timelockBlocks: policies(shape.timelockBlocks),
  };
}

/** A power law from each given point of the ranking to the next. */
function degreesOf({ leafShare, topDegree, degreeAt }: Shape, nodes: number): number[] {
  const lastRelay = Math.round((1 - leafShare) * nodes);
  const points = [
    [1, topDegree],
    ...degreeAt.map(([share, degree]) => [share * nodes, degree]),
    [lastRelay, 1.8],
  ];
  return Array.from({ length: nodes }, (_, node) => {
    const rank = node + 1;
    if (rank > lastRelay) return 1;
    const next = points.findIndex(([at], i) => i > 0 && at >= rank);
    const [[from, high], [to, low]] = [points[next - 1], points[next]];
    return Math.round(high * (low / high) ** (Math.log(rank / from) / Math.log(to / from)));
  });
}

/** A configuration model in which leaves favour hubs and others their own community. */
function openChannels(degrees: number[], random: Random): number[] {
  const community = degrees.map(() => randomIndex(random, COMMUNITIES));
  // Some hubs serve wallets and others only route.
  const leafAppeal = degrees.map((degree) => random() ** 2 * Math.min(1, Math.sqrt(degree / 400)));
  const slots = degrees.flatMap((degree, node) => (degree > 1 ? Array(degree).fill(node) : []));
  const free = [...degrees];
  const partners = degrees.map((_, node) => new Set([node]));
  const ends: number[] = [];

  const openOne = (node: number, odds: (partner: number) => number) => {
    for (let tries = 0; tries < PARTNER_TRIES; tries++) {
      const partner = slots[randomIndex(random, slots.length)];
      if (partners[node].has(partner)) continue;
      if (random() >= (odds(partner) * free[partner]) / degrees[partner]) continue;
      partners[node].add(partner);
      partners[partner].add(node);
      free[node]--;
      free[partner]--;
      ends.push(node, partner);
      return true;
    }
    return false;
  };
  for (let leaf = degrees.indexOf(1); leaf < degrees.length; leaf++) {
    while (free[leaf] > 0) openOne(leaf, (hub) => leafAppeal[hub]);
  }
  // The two extremes go first, so that what cannot be filled in the end falls on neither.
  const relays = [...indices(degrees.indexOf(1))];
  for (const node of [...relays.slice(0, 10), ...relays.slice(10).reverse()]) {
    const odds = (partner: number) => (community[partner] === community[node] ? 1 : OUTSIDE_ODDS);
    while (free[node] > 0 && (openOne(node, odds) || openOne(node, () => 1)));
  }
  return ends;
}

/** Each node has a habit. Hubs choose first, from what is left of each value's share. */
function policiesOf(habits: Habits, degrees: number[], ends: number[], random: Random): number[] {
  const { common, others } = habits;
  const shares = common.map(([, share]) => share);
  shares.push(1 - sum(shares));
  const policyOf = (kind: number) =>
    common[kind]?.[0] ?? others[randomIndex(random, others.length)];
  const left = shares.map((share) => share * sum(degrees));
  const usual = degrees.map((degree) => {
    const room = left.map((directions) => (directions >= degree ? directions : 0));
    const kind = Math.max(0, weightedIndex(random, room));
    left[kind] -= degree;
    return policyOf(kind);
  });
  return ends.map((node) =>
    random() < HABIT_SHARE ? usual[node] : policyOf(weightedIndex(random, shares)),
  );
}

/** Spread over orders of magnitude, larger between hubs, and rounded as people round. */
function capacitiesOf(shape: Shape, degrees: number[], ends: number[], random: Random): number[] {
  const sizes = Array.from({ length: ends.length / 2 }, (_, channel) => {
    const degree = Math.min(degrees[ends[2 * channel]], degrees[ends[2 * channel + 1]]);
    return degree ** 0.4 * 10 ** (random() + random() + random());
  });
  const scale = shape.medianCapacitySat / sizes.toSorted((a, b) => a - b)[sizes.length >> 1];
  return sizes.map((size) => Number((size * scale).toPrecision(2)));
}

const ONSETS = 'b br d dr f g h j k l m n p qu r s st t tr v z'.split(' ');
const VOWELS = 'a e i o u'.split(' ');
const ENDINGS = 'la lo mi na no ra ri ro sa ta to va vo lin mar nor ren ris van wen'.split(' ');

function aliasesFor(count: number, random: Random): string[] {
  const capital = (word: string) => word[0].toUpperCase() + word.slice(1);
  const all = ONSETS.flatMap((onset) => VOWELS.map((vowel) => capital(onset) + vowel)).flatMap(
    (start) =>
      ['', 'la', 'le', 'li', 'ma', 'ne', 'ra', 'ri', 've'].flatMap((middle) =>
        ENDINGS.map((ending) => start + middle + ending),
      ),
  );
  return shuffle([...new Set(all)], random, count).slice(0, count);
}
