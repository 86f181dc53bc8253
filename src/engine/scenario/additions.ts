import { type Growth, grow, ID_PREFIXES, originalOf } from '../graph/growth';
import type { Topology } from '../graph/topology';
import { latestPer } from '../memo';
import { graphOf } from '../schemes/graphOf';
import { schemeOf } from '../schemes/registry';
import type { Settings } from '../schemes/settings';
import { usualTermsIn } from './usualTerms';
import { walletsFor } from './wallets';

/**
 * Something that a scenario adds to its network, stored as the request and not as its result.
 * A channel runs both ways with no limit on the amount, and each end charges its usual price.
 */
export type Addition =
  { kind: 'channel'; between: [string, string] } | { kind: 'wallet'; host: string };

/** The ids of the network's own nodes that it needs. */
export function endsOf(addition: Addition): string[] {
  return addition.kind === 'channel' ? addition.between : [addition.host];
}

/** Under any other scheme a wallet would relay, and change where its host sends. */
export function hasWallets(settings: Settings): boolean {
  return schemeOf(settings).parameters(settings).includes('wallets');
}

/** Enough for a few workspaces, or a few steps of undo, to share one network. */
const KEPT = 4;
const byRequest = latestPer<Topology, Topology>(KEPT);
const byGrowth = latestPer<Topology, Topology>(KEPT);

/**
 * The network with its additions and wallets; `added` tells what is new. Equal input gives the same
 * object, and with nothing to add it is the one given. Sybils join afterwards, in `growNetwork`.
 */
export function growTopology(
  topology: Topology,
  additions: readonly Addition[],
  settings: Settings,
): Topology {
  return byRequest(topology, [additions, settings], () => {
    const growth = growthOf(topology, additions, settings);
    // Most settings leave the growth as it is, and a new topology would have to be routed again.
    return byGrowth(topology, growth, () => grow(topology, growth));
  });
}

/** An export holds its wallets and Sybils as nodes. Settings that carry over must not add them again. */
export function withoutPopulationsIn({ ids }: Topology, settings: Settings): Settings {
  const held = Object.entries(ID_PREFIXES).filter(([, prefix]) => ids.includes(`${prefix}1`));
  const none = Object.fromEntries(held.map(([name]) => [name, 0]));
  return held.length > 0 ? { ...settings, ...none } : settings;
}

/** Those left out: they name a node that is gone or takes no part, or the scheme has no wallets. */
export function idleAdditions(
  topology: Topology,
  additions: readonly Addition[],
  settings: Settings,
): Addition[] {
  const takesPart = (id: string) => graphOf(originalOf(topology), settings).indexOfId.has(id);
  return additions.filter(
    (addition) =>
      (addition.kind === 'wallet' && !hasWallets(settings)) || !endsOf(addition).every(takesPart),
  );
}

export function activeAdditions(
  topology: Topology,
  additions: readonly Addition[],
  settings: Settings,
): Addition[] {
  const idle = idleAdditions(topology, additions, settings);
  return additions.filter((addition) => !idle.includes(addition));
}

/** Each addition is worked out on the original network, so their order does not matter. */
function growthOf(topology: Topology, additions: readonly Addition[], settings: Settings): Growth {
  // A network that has grown before has its population of wallets already.
  const count = !topology.added && hasWallets(settings) ? settings.wallets : 0;
  if (additions.length + count === 0) return { nodes: [], edges: [] };

  const graph = graphOf(originalOf(topology), settings);
  const active = activeAdditions(topology, additions, settings);
  const hosts = active.flatMap((addition) => (addition.kind === 'wallet' ? addition.host : []));
  const wallets = walletsFor(graph, hosts, count, settings.seed);
  const termsOf = usualTermsIn(graph, 'higher');
  const channels = active
    .flatMap((one) => (one.kind === 'channel' ? [one.between, one.between.toReversed()] : []))
    .map(([from, to]) => ({ from, to, ...termsOf(from) }));
  return { nodes: wallets.nodes, edges: [...channels, ...wallets.edges] };
}
