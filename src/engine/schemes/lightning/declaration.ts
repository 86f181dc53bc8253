import type { Scheme } from '../../model/scheme';
import { clientOf } from './assumptions';
import type { LightningSettings } from './parameters';

export const lightning: Scheme<LightningSettings> = {
  label: 'Lightning',
  summary: 'The sender picks the cheapest route. A relay sees the hops beside it, and a timelock.',
  noun: 'payment',
  parameters: ({ about, timelock }) => {
    const maySeeTimelock = timelock === 'auto' ? about === 'recipient' : timelock === 'seen';
    const padding = maySeeTimelock ? (['padding'] as const) : [];
    return [
      'amount',
      'cost',
      'routes',
      'about',
      'timelock',
      ...padding,
      'recipientPrior',
      'wallets',
    ];
  },
  isFeatured: true,
  caveat: ({ cost }) => clientOf(cost)?.caveat,
  capabilities: { sourceRouted: true },
  work: (nodes, { routes }) => (nodes * routes) ** 2,
  mechanics: 'lightning',
};
