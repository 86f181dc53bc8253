import type { Scheme } from '../../model/scheme';
import type { LightningSettings } from './parameters';

/** How the model of each client differs from the client. */
const CLIENT_CAVEATS: Partial<Record<LightningSettings['cost'], string>> = {
  lnd: "An approximation of LND with no payment history: its penalty for the whole route's chance of failure is spread over the hops.",
  cln: "Core Lightning's first search with xpay, without the further searches that it makes when a route breaks its fee budget.",
  eclair:
    "An approximation of Eclair: its penalty for the whole route's chance of failure is spread over the hops, and its draw among the 3 best routes needs 3 routes to draw from.",
  ldk: 'An approximation of LDK 0.2.5 with no payment history, in which fees do not compound and minimum HTLCs add no cost.',
};

export const lightning: Scheme<LightningSettings> = {
  label: 'Lightning',
  summary: 'The sender picks the cheapest route. Each relay sees only the hop before and after it.',
  noun: 'payment',
  parameters: () => ['amount', 'cost', 'routes', 'about'],
  isFeatured: true,
  caveat: ({ cost }) => CLIENT_CAVEATS[cost],
  capabilities: { sourceRouted: true },
  work: (nodes, { routes }) => (nodes * routes) ** 2,
  mechanics: 'lightning',
};
