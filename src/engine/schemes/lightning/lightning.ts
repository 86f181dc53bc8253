import type { Scheme } from '../scheme';

export const lightning: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};
