import type { Scheme } from '../scheme';

export const diffusion: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};
