import type { Scheme } from '../../model/scheme';

export const diffusion: Scheme = {
  label: 'Diffusion',
  summary: 'No stem at all: every node tells all its peers, each after a random delay.',
  caveat: () =>
    "Simulated with Bitcoin Core's delays: a mean of 2 s for each outbound peer, and one timer of 5 s for all inbound peers. The adversary uses only who told it first, and opens no extra connections unless Sybils join. Leaves out network latency and later announcements.",
  noun: 'transaction',
  parameters: () => [],
  capabilities: {},
  mechanics: 'diffusion',
};
