import type { Scheme } from '../scheme';

export const dandelion: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};

export const dandelionPlusPlus: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};

export const bip156: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};

export const monero: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};

export const grin: Scheme = {
  summary: '',
  noun: 'transaction',
  parameters: () => [],
  prepare() {
    throw new Error('This scheme is not built yet.');
  },
};
