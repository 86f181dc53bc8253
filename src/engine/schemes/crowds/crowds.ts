import type { Scheme } from '../scheme';

export const crowds: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};
