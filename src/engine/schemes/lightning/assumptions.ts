import type { Pruning } from '../../graph/staleness';
import { hasFeePolicies, type Topology } from '../../graph/topology';
import { LIGHTNING_PARAMETERS, type LightningSettings } from './parameters';

/** A cost that no longer depends on the network. */
export type Cost = Exclude<LightningSettings['cost'], 'auto' | 'paper-or-weight'>;

interface Client {
  name: string;
  prunes: Pruning;
  /** The most blocks that it adds to a payment's timelock. */
  paddingBlocks: number;
  /** Whether it keeps to a direct channel when it draws among several routes. */
  paysDirectly?: boolean;
  /** What the model leaves out. */
  caveat: string;
}

const eitherSideIsOld: Pruning = (own, back) => own !== 'fresh' || back !== 'fresh';

export const CLIENTS = {
  lnd: {
    name: 'LND',
    prunes: (own, back) => own !== 'fresh' && back !== 'fresh',
    paddingBlocks: 0,
    caveat:
      "An approximation of LND with no payment history: its penalty for the whole route's chance of failure is spread over the hops.",
  },
  cln: {
    name: 'Core Lightning',
    prunes: (own, back) => own === 'stale' || back === 'stale',
    // It pads by a random walk, which has no steps in half of its payments.
    paddingBlocks: 0,
    caveat:
      "Core Lightning's first search with xpay, without the further searches that it makes when a route breaks its fee budget.",
  },
  eclair: {
    name: 'Eclair',
    prunes: eitherSideIsOld,
    paddingBlocks: 200,
    paysDirectly: true,
    caveat:
      "An approximation of Eclair: its penalty for the whole route's chance of failure is spread over the hops, and its draw among the 5 best routes needs 5 routes to draw from.",
  },
  ldk: {
    name: 'LDK',
    prunes: eitherSideIsOld,
    // A stand-in for its random walk, which stops at this many blocks.
    paddingBlocks: 432,
    caveat:
      'An approximation of LDK 0.2.5 with no payment history, in which fees do not compound and minimum HTLCs add no cost.',
  },
} satisfies Partial<Record<Cost, Client>>;

export function clientOf(cost: LightningSettings['cost']): Client | undefined {
  return (CLIENTS as Partial<Record<string, Client>>)[cost];
}

export function resolveCost(topology: Topology, cost: LightningSettings['cost']): Cost {
  if (cost === 'auto') return isPricedByFees(topology) ? 'lnd' : 'weight';
  if (cost === 'paper-or-weight') return hasFeePolicies(topology) ? 'paper' : 'weight';
  return cost;
}

/** Weights hold until most edges have a fee, so that typing one fee does not void them all. */
export function isPricedByFees(topology: Topology): boolean {
  const { weight, baseFeeMsat, feePpm } = topology.fields;
  if (!weight || !hasFeePolicies(topology)) return hasFeePolicies(topology);
  const own = weight.subarray(0, topology.added?.firstEdge);
  const withFee = own.filter(
    (_, edge) => Number.isFinite(baseFeeMsat?.[edge]) || Number.isFinite(feePpm?.[edge]),
  );
  return 2 * withFee.length > own.length;
}

/** What the settings come to on one network, with every "auto" decided. */
export interface Assumptions {
  cost: Cost;
  /** The most blocks added to the timelock, or null if the adversary does not see it. */
  padding: number | null;
}

export function resolveSettings(
  topology: Topology,
  settings: Pick<LightningSettings, 'cost' | 'about' | 'timelock' | 'padding'>,
): Assumptions {
  const cost = resolveCost(topology, settings.cost);
  const client = clientOf(cost);
  const isSeen =
    settings.timelock === 'auto'
      ? settings.about === 'recipient' && client !== undefined
      : settings.timelock === 'seen';
  const padding = settings.padding === 'auto' ? (client?.paddingBlocks ?? 0) : settings.padding;
  return { cost, padding: isSeen ? padding : null };
}

type WorldSettings = Pick<LightningSettings, 'cost' | 'amount' | 'timelock'>;

const { cost, amount, timelock } = LIGHTNING_PARAMETERS;

/** The two sets of assumptions that one control switches between. */
export const WORLDS = {
  today: {
    label: "Today's network",
    settings: { cost: cost.default, amount: amount.default, timelock: timelock.default },
  },
  paper: {
    label: 'As in the paper',
    settings: { cost: 'paper-or-weight', amount: 1, timelock: 'hidden' },
  },
} satisfies Record<string, { label: string; settings: WorldSettings }>;

export type World = keyof typeof WORLDS;

export function inWorld<Given extends WorldSettings>(settings: Given, world: World): Given {
  return { ...settings, ...WORLDS[world].settings };
}

/** Null once one of the world's settings has been changed. */
export function worldOf(settings: WorldSettings): World | null {
  const fits = (world: World) =>
    Object.entries(WORLDS[world].settings).every(
      ([name, value]) => settings[name as keyof WorldSettings] === value,
    );
  return (['today', 'paper'] as const).find(fits) ?? null;
}
